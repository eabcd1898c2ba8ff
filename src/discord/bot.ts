import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { DiscordAPIError, type REST } from '@discordjs/rest';
import { type APIApplicationCommand, type APIInteraction, Routes } from 'discord-api-types/v10';
import { type Logger, loggable } from '../log.js';
import { type App, tryOrReport } from '../runtime/app.js';
import { runDueClocks } from '../runtime/running-clocks.js';
import { sqliteVersion } from '../store/connection.js';
import { hostedCampaigns, recordApplication } from '../store/hosted.js';
import { createApi, withRetries } from './api.js';
import { MessagePoster } from './delivery/message-poster.js';
import { OutboxDrainer } from './delivery/outbox-drainer.js';
import { createPanelUpdater } from './delivery/panel-updater.js';
import { createGateway } from './gateway.js';
import { createInteractionHandler } from './interactions/handler.js';
import { rememberCommandIds } from './markdown.js';
import { explainFailure, fetchApplication, PORTAL_CHECKS } from './portal.js';
import { inviteLink, registrationOf, userInstallLink } from './registration.js';
import { repeatForever } from './repeat.js';
import { createBotInServerCheck, listServers } from './servers.js';

const BAD_REQUEST = 400;
const REGISTRATION_RETRY_DELAYS_MS = [500, 2000, 8000, 30_000, 60_000];

/** Registers the commands. If Discord rejects them for user installs, it registers them without, and returns false. */
async function registerCommands(rest: REST, { commands }: App, log: Logger, applicationId: string): Promise<boolean> {
  async function tryToRegister(userInstall: boolean): Promise<void> {
    const body = registrationOf(commands, userInstall);
    try {
      const registered = await rest.put(Routes.applicationCommands(applicationId), { body });
      rememberCommandIds(commands, registered as APIApplicationCommand[]);
    } catch (error) {
      // The request holds only the commands' declarations, so it is safe to log Discord's error message.
      const reason = error instanceof DiscordAPIError ? error.message : undefined;
      log.warn({ error: loggable(error), reason }, 'Registering the commands failed');
      throw error;
    }
  }

  try {
    await withRetries(() => tryToRegister(true), REGISTRATION_RETRY_DELAYS_MS);
    return true;
  } catch (error) {
    if (!(error instanceof DiscordAPIError && error.status === BAD_REQUEST)) throw error;
    await withRetries(() => tryToRegister(false), REGISTRATION_RETRY_DELAYS_MS);
    return false;
  }
}

async function logPortalProblems(rest: REST, log: Logger): Promise<void> {
  const application = await fetchApplication(rest);
  for (const { check, isWrong, failMessage, remedy } of PORTAL_CHECKS) {
    if (isWrong(application)) log.warn(`${check}: ${failMessage} ${remedy}`);
  }
}

/** Records this application's id on the campaigns in the bot's servers. Those from older releases have no such id. */
async function tagCampaignsWithApplication(rest: REST, { db }: App, applicationId: string): Promise<void> {
  const others = hostedCampaigns(db).filter(({ application }) => application !== applicationId);
  if (others.length === 0) return;
  const servers = await listServers(rest);
  const adopted = others.filter(({ server }) => servers.has(server));
  if (adopted.length > 0) await db.write(() => recordApplication(db, adopted, applicationId));
}

const SHUTDOWN_GRACE_MS = 5000;
const CLOCK_POLL_MS = 2000;
const PANEL_POLL_MS = 250;

/** Runs the bot until SIGTERM or SIGINT. If it cannot go online, it rejects with an explanation for the host. */
export async function runBot(app: App, log: Logger, token: string, apiUrl?: string): Promise<void> {
  log.debug({ sqlite: sqliteVersion() }, 'Starting');
  // This keeps V8's heap for new objects small. Few outlive a command, so an extra 25 MiB or more would save no time.
  setFlagsFromString('--semi-space-growth-factor=1');
  // Opening the database now migrates it before anyone is waiting. If that fails, rolls that store nothing still work.
  await tryOrReport(app, 'opening the database', () => app.db.read(() => undefined));
  const api = createApi(token, apiUrl);
  let services: { drainer: OutboxDrainer; handle: ReturnType<typeof createInteractionHandler> } | undefined;
  /** Starts the background work once. It needs the application's id, which the first shard or interaction brings. */
  const ensureServices = (applicationId: string): NonNullable<typeof services> => {
    if (services) return services;
    const drainer = new OutboxDrainer(app, log, new MessagePoster(app, api, applicationId), applicationId);
    drainer.start();
    const hasBot = createBotInServerCheck(app, api.bot);
    void repeatForever(app, 'running the clocks', CLOCK_POLL_MS, () =>
      runDueClocks(app, (destinations) => drainer.wake(destinations), hasBot),
    );
    void repeatForever(app, 'keeping the panels', PANEL_POLL_MS, createPanelUpdater(app, api.bot));
    services = { drainer, handle: createInteractionHandler(app, api, drainer) };
    return services;
  };
  const inFlight = new Set<Promise<void>>();
  const onInteraction = (interaction: APIInteraction): void => {
    const handling = ensureServices(interaction.application_id)
      .handle(interaction)
      .catch((error: unknown) => app.report(error, 'handling an interaction'))
      .finally(() => {
        inFlight.delete(handling);
        log.trace({ interaction: interaction.id }, 'Handled');
      });
    inFlight.add(handling);
  };
  process.on('unhandledRejection', (error) => app.report(error, 'a background task'));

  const gateway = createGateway(token, apiUrl, log, onInteraction);
  async function goOnline(onFatalClose: (error: Error) => void): Promise<void> {
    const { application, user } = await gateway.connect(onFatalClose).catch((error: unknown) => {
      throw explainFailure('reach Discord', error);
    });
    ensureServices(application.id);
    void tryOrReport(app, "reading the application's settings", () => logPortalProblems(api.bot, log));
    void tryOrReport(app, 'recording which campaigns the bot serves', () =>
      tagCampaignsWithApplication(api.bot, app, application.id),
    );
    const hasUserInstall = await registerCommands(api.bot, app, log, application.id).catch((error: unknown) => {
      throw explainFailure('register its commands', error);
    });
    const links = [`Invite it to a server:\n${inviteLink(application.id)}`];
    if (hasUserInstall) links.push(`Or add its rolls to your own account:\n${userInstallLink(application.id)}`);
    console.log(`Lifethread is online as ${user.username}. ${links.join('\n')}`);
  }

  try {
    await new Promise<void>((stop, fail) => {
      process.once('SIGTERM', stop).once('SIGINT', stop);
      goOnline(fail).catch(fail);
    });
  } finally {
    const finished = Promise.all([...inFlight, gateway.close()]);
    await Promise.race([finished, sleep(SHUTDOWN_GRACE_MS, undefined, { ref: false })]);
    services?.drainer.stop();
    if (inFlight.size > 0) log.warn({ interactions: inFlight.size }, 'Stopping with answers still under way');
  }
  log.info('Stopped');
}
