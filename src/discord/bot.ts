import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import type { APIInteraction } from 'discord-api-types/v10';
import type { Logger } from '../log.js';
import { type App, tryOrReport } from '../runtime/app.js';
import { runDueClocks } from '../runtime/running-clocks.js';
import { sqliteVersion } from '../store/sqlite.js';
import { createApi } from './api.js';
import { Courier } from './courier.js';
import { createGateway } from './gateway.js';
import { createHandler } from './handle.js';
import { createPanelKeeper } from './panel-keeper.js';
import { explainFailure } from './portal.js';
import { inviteLink, userInstallLink } from './registration.js';
import { Sender } from './sender.js';
import { createServerCheck } from './servers.js';
import { adoptCampaigns, registerCommands, warnOfPortal } from './start-up.js';
import { sweepForever } from './sweep.js';

const GRACE_MS = 5000;
const CLOCK_SWEEP_MS = 2000;
const PANEL_SWEEP_MS = 250;

/** Runs until SIGTERM or SIGINT. Rejects, with a plain explanation, if Discord will not have the bot. */
export async function runBot(app: App, log: Logger, token: string, apiUrl?: string): Promise<void> {
  log.debug({ sqlite: sqliteVersion() }, 'Starting');
  // A command leaves little alive, so a larger space for new objects would cost 25 MiB or more and save no time.
  setFlagsFromString('--semi-space-growth-factor=1');
  // Opening the database now migrates it before anyone is waiting. If that fails, the untracked rolls still work.
  await tryOrReport(app, 'opening the database', () => app.db.read(() => undefined));
  const api = createApi(token, apiUrl);
  let running: { sender: Sender; handle: ReturnType<typeof createHandler> } | undefined;
  /** The sender needs the application's id, which comes with the first shard or the first interaction. */
  const ready = (applicationId: string): NonNullable<typeof running> => {
    if (running) return running;
    const sender = new Sender(app, log, new Courier(app, api, applicationId), applicationId);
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
  process.on('unhandledRejection', (error) => app.report(error, 'a background task'));

  const gateway = createGateway(token, apiUrl, log, onInteraction);
  async function goOnline(onFatalClose: (error: Error) => void): Promise<void> {
    const { application, user } = await gateway.connect(onFatalClose).catch((error: unknown) => {
      throw explainFailure('reach Discord', error);
    });
    ready(application.id);
    void tryOrReport(app, "reading the application's settings", () => warnOfPortal(api.bot, log));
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
    await Promise.race([Promise.all([...underWay, gateway.close()]), sleep(GRACE_MS, undefined, { ref: false })]);
    running?.sender.stop();
    if (underWay.size > 0) log.warn({ interactions: underWay.size }, 'Stopping with answers still under way');
  }
  log.info('Stopped');
}
