import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import type { APIInteraction } from 'discord-api-types/v10';
import type { Logger } from '../log.js';
import { type App, tryOrReport } from '../runtime/app.js';
import { runDueClocks } from '../runtime/running-clocks.js';
import { sqliteVersion } from '../store/sqlite.js';
import { createApi } from './api.js';
import { createGateway } from './gateway.js';
import { createInteractionHandler } from './interaction-handler.js';
import { MessagePoster } from './message-poster.js';
import { OutboxDrainer } from './outbox-drainer.js';
import { createPanelUpdater } from './panel-updater.js';
import { explainFailure } from './portal.js';
import { inviteLink, userInstallLink } from './registration.js';
import { repeatForever } from './repeat.js';
import { createServerCheck } from './servers.js';
import { adoptCampaigns, logPortalProblems, registerCommands } from './start-up.js';

const SHUTDOWN_GRACE_MS = 5000;
const CLOCK_POLL_MS = 2000;
const PANEL_POLL_MS = 250;

/** Runs the bot until SIGTERM or SIGINT. If it cannot go online, it rejects with an explanation for the host. */
export async function runBot(app: App, log: Logger, token: string, apiUrl?: string): Promise<void> {
  log.debug({ sqlite: sqliteVersion() }, 'Starting');
  // Few objects outlive a command, so a larger young generation would cost 25 MiB or more and save no time.
  setFlagsFromString('--semi-space-growth-factor=1');
  // Opening the database now migrates it before anyone is waiting. If that fails, the untracked rolls still work.
  await tryOrReport(app, 'opening the database', () => app.db.read(() => undefined));
  const api = createApi(token, apiUrl);
  let services: { drainer: OutboxDrainer; handle: ReturnType<typeof createInteractionHandler> } | undefined;
  /** Starts the background work once. It needs the application's id, which the first shard or interaction brings. */
  const ensureServices = (applicationId: string): NonNullable<typeof services> => {
    if (services) return services;
    const drainer = new OutboxDrainer(app, log, new MessagePoster(app, api, applicationId), applicationId);
    drainer.start();
    const hasBot = createServerCheck(app, api.bot);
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
      adoptCampaigns(api.bot, app, application.id),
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
