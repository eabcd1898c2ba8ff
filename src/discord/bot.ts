import { setTimeout as sleep } from 'node:timers/promises';
import {
  type APIInteraction,
  Client,
  DefaultRestOptions,
  Events,
  GatewayCloseCodes,
  GatewayDispatchEvents,
  Options,
} from 'discord.js';
import { type Logger, loggable } from '../log.js';
import { Refusal } from '../refusal.js';
import type { App } from '../runtime/app.js';
import { runDueClocks } from '../runtime/running-clocks.js';
import { sqliteVersion } from '../store/sqlite.js';
import { createApi } from './api.js';
import { createCourier } from './courier.js';
import { createHandler } from './handle.js';
import { createPanelKeeper } from './panel-keeper.js';
import { BAD_TOKEN, explainFailure } from './portal.js';
import { inviteLink } from './registration.js';
import { Sender } from './sender.js';
import { createServerCheck } from './servers.js';
import { adoptCampaigns, registerCommands, warnOfPortal } from './start-up.js';
import { sweepForever } from './sweep.js';

const GRACE_MS = 5000;

function explainClose(code: number): Refusal {
  if (code === GatewayCloseCodes.AuthenticationFailed) return new Refusal(BAD_TOKEN);
  return new Refusal(
    `Discord closed the connection for good (${code}, ${GatewayCloseCodes[code]}). See docs/hosting.md.`,
  );
}

/** Interactions need no intent and carry all that the bot uses, so it asks for no other event and caches nothing. */
function createClient(apiUrl: string | undefined): Client {
  return new Client({
    intents: [],
    shards: 'auto',
    makeCache: Options.cacheWithLimits({ UserManager: 0, GuildMemberManager: 0, MessageManager: 0 }),
    rest: { api: apiUrl ?? DefaultRestOptions.api },
  });
}

/** Migrates before anyone is waiting, and tells the host of a bad file at once. The untracked rolls work without one. */
function openDatabaseEarly({ db, report }: App): void {
  try {
    db.read(() => undefined);
  } catch (error) {
    report(error, 'opening the database');
  }
}

const CLOCK_SWEEP_MS = 2000;

const PANEL_SWEEP_MS = 250;

/** Runs until SIGTERM or SIGINT. Rejects, with a plain explanation, if Discord will not have the bot. */
export async function runBot(app: App, log: Logger, token: string, apiUrl?: string): Promise<void> {
  log.debug({ sqlite: sqliteVersion() }, 'Starting');
  openDatabaseEarly(app);
  const client = createClient(apiUrl);
  const api = createApi(token, apiUrl);
  let running: { sender: Sender; handle: ReturnType<typeof createHandler> } | undefined;
  /** The sender needs the application's id, which comes with the first shard or the first interaction. */
  const ready = (applicationId: string): NonNullable<typeof running> => {
    if (running) return running;
    const sender = new Sender(app, log, createCourier(app, api, applicationId), applicationId);
    sender.start();
    const hasBot = createServerCheck(app, api.bot);
    void sweepForever(app, 'running the clocks', CLOCK_SWEEP_MS, () =>
      runDueClocks(app, (destinations) => sender.wake(destinations), hasBot),
    );
    void sweepForever(app, 'keeping the panels', PANEL_SWEEP_MS, createPanelKeeper(app, api.bot));
    running = { sender, handle: createHandler(app, api, sender) };
    return running;
  };
  const underWay = new Set<Promise<void>>();
  // The raw event names a thread's parent channel, which discord.js's own objects know only from a cache.
  const onInteraction = (interaction: APIInteraction): void => {
    const handling = ready(interaction.application_id)
      .handle(interaction)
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
  client.on(Events.ShardReconnecting, (shard) => log.warn({ shard }, 'The gateway connection was lost; reconnecting'));
  client.on(Events.ShardResume, (shard) => log.info({ shard }, 'Resumed'));
  process.on('unhandledRejection', (error) => app.report(error, 'a background task'));

  try {
    await new Promise<void>((stop, fail) => {
      process.once('SIGTERM', stop).once('SIGINT', stop);
      client.on(Events.ShardDisconnect, ({ code }) => fail(explainClose(code)));
      client.once(Events.ClientReady, ({ application, user }) => {
        ready(application.id);
        void warnOfPortal(api.bot, app, log);
        void adoptCampaigns(api.bot, app, application.id);
        registerCommands(api.bot, app, log, application.id).then(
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
    client.removeAllListeners(Events.ShardReconnecting);
    await Promise.race([Promise.all([...underWay, client.destroy()]), sleep(GRACE_MS, undefined, { ref: false })]);
    running?.sender.stop();
    if (underWay.size > 0) log.warn({ interactions: underWay.size }, 'Stopping with answers still under way');
  }
  log.info('Stopped');
}
