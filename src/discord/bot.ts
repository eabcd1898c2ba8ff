import { setTimeout as sleep } from 'node:timers/promises';
import {
  type APIInteraction,
  Client,
  DiscordAPIError,
  Events,
  GatewayCloseCodes,
  GatewayDispatchEvents,
  Options,
  Routes,
} from 'discord.js';
import type { App } from '../app/request.js';
import { hasKey } from '../input/schema.js';
import { type Logger, loggable } from '../log.js';
import { Refusal } from '../refusal.js';
import { createHandler } from './handle.js';
import { inviteLink, registrationOf } from './registration.js';

const BAD_REQUEST = 400;
const GRACE_MS = 5000;
const BAD_TOKEN =
  'Discord refused the token. In the developer portal, open your application, choose Bot, then Reset Token, ' +
  'and put the new one in .env as DISCORD_TOKEN.';

function explainClose(code: number): Refusal {
  if (code === GatewayCloseCodes.AuthenticationFailed) return new Refusal(BAD_TOKEN);
  return new Refusal(
    `Discord closed the connection for good (${code}, ${GatewayCloseCodes[code]}). See docs/hosting.md.`,
  );
}

function explainFailure(doing: string, error: unknown): Refusal {
  const code = hasKey(error, 'code') ? error.code : undefined;
  if (code === 'TokenInvalid' || (error instanceof Error && error.message === 'Authentication failed'))
    return new Refusal(BAD_TOKEN);
  return new Refusal(
    `Lifethread could not ${doing}${code ? ` (${code})` : ''}. Check the network and any DISCORD_API_URL, and see docs/hosting.md.`,
  );
}

/** Interactions need no intent and carry all that the bot uses, so it asks for no other event and caches nothing. */
function createClient(apiUrl: string | undefined): Client {
  return new Client({
    intents: [],
    shards: 'auto',
    makeCache: Options.cacheWithLimits({ UserManager: 0, GuildMemberManager: 0, MessageManager: 0 }),
    ...(apiUrl ? { rest: { api: apiUrl } } : {}),
  });
}

async function register({ rest }: Client, { commands }: App, log: Logger, applicationId: string): Promise<void> {
  const put = (userInstall: boolean): Promise<unknown> =>
    rest.put(Routes.applicationCommands(applicationId), { body: registrationOf(commands, userInstall) });
  try {
    await put(true);
  } catch (error) {
    if (!(error instanceof DiscordAPIError && error.status === BAD_REQUEST)) throw error;
    await put(false);
    log.warn(
      'The rolls work only in servers and DMs. To let users install them, tick User Install in the developer portal.',
    );
  }
}

/** Migrates before anyone is waiting, and tells the host of a bad file at once. The untracked rolls work without one. */
function openEarly({ db, report }: App): void {
  try {
    db.read(() => undefined);
  } catch (error) {
    report(error, 'opening the database');
  }
}

/** Runs until SIGTERM or SIGINT. Rejects, with a plain explanation, if Discord will not have the bot. */
export async function runBot(app: App, log: Logger, token: string, apiUrl?: string): Promise<void> {
  openEarly(app);
  const client = createClient(apiUrl);
  const handle = createHandler(app, client.rest);
  const underWay = new Set<Promise<void>>();
  // The raw event names a thread's parent channel, which discord.js's own objects know only from a cache.
  const onInteraction = (interaction: APIInteraction): void => {
    const handling = handle(interaction)
      .catch((error: unknown) => app.report(error, 'handling an interaction'))
      .finally(() => {
        underWay.delete(handling);
        log.trace({ interaction: interaction.id }, 'Handled');
      });
    underWay.add(handling);
  };
  client.ws.on(GatewayDispatchEvents.InteractionCreate, onInteraction);
  client.on(Events.Error, (error) => app.report(error, 'the Discord client'));
  client.on(Events.ShardError, (error, shard) => log.warn({ shard, error: loggable(error) }, 'Gateway error'));
  client.on(Events.ShardResume, (shard) => log.info({ shard }, 'Resumed'));
  process.on('unhandledRejection', (error) => app.report(error, 'a background task'));

  try {
    await new Promise<void>((stop, fail) => {
      process.once('SIGTERM', stop).once('SIGINT', stop);
      client.on(Events.ShardDisconnect, ({ code }) => fail(explainClose(code)));
      client.once(Events.ClientReady, ({ application, user }) => {
        register(client, app, log, application.id).then(
          () =>
            console.log(
              `Lifethread is online as ${user.username}. Invite it to a server:\n${inviteLink(application.id)}`,
            ),
          (error: unknown) => fail(explainFailure('register its commands', error)),
        );
      });
      client.login(token).catch((error: unknown) => fail(explainFailure('reach Discord', error)));
    });
  } finally {
    client.ws.off(GatewayDispatchEvents.InteractionCreate, onInteraction);
    // Destroying the client drops its token, so what is still being sent has to finish first.
    await Promise.race([Promise.all(underWay).then(() => client.destroy()), sleep(GRACE_MS)]);
  }
  log.info('Stopped');
}
