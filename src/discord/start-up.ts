import { DiscordAPIError, type REST } from '@discordjs/rest';
import { type APIApplicationCommand, Routes } from 'discord-api-types/v10';
import { type Logger, loggable } from '../log.js';
import type { App } from '../runtime/app.js';
import { hostedCampaigns, recordApplication } from '../store/hosted.js';
import { withRetries } from './api.js';
import { rememberCommands } from './command-mentions.js';
import { checkPortal, fetchApplication } from './portal.js';
import { registrationOf } from './registration.js';
import { listServers } from './servers.js';

const BAD_REQUEST = 400;
const REGISTRATION_WAITS_MS = [500, 2000, 8000, 30_000, 60_000];

/** Tells Discord the commands. If it will not have them for a user install, they are registered without one, and it returns false. */
export async function registerCommands(
  rest: REST,
  { commands }: App,
  log: Logger,
  applicationId: string,
): Promise<boolean> {
  const put = (userInstall: boolean): Promise<unknown> =>
    withRetries(async () => {
      try {
        return await rest.put(Routes.applicationCommands(applicationId), {
          body: registrationOf(commands, userInstall),
        });
      } catch (error) {
        // The request holds only the commands' declarations, so Discord's words about it can be logged.
        log.warn(
          { error: loggable(error), reason: error instanceof DiscordAPIError ? error.message : undefined },
          'Registering the commands failed',
        );
        throw error;
      }
    }, REGISTRATION_WAITS_MS);
  const remember = (registered: unknown): void => rememberCommands(commands, registered as APIApplicationCommand[]);
  try {
    remember(await put(true));
    return true;
  } catch (error) {
    if (!(error instanceof DiscordAPIError && error.status === BAD_REQUEST)) throw error;
    remember(await put(false));
    return false;
  }
}

/** Logs what the doctor would say of the developer portal. */
export async function warnOfPortal(rest: REST, { report }: App, log: Logger): Promise<void> {
  try {
    for (const { check, status, detail, cure } of checkPortal(await fetchApplication(rest))) {
      if (status === 'fail') log.warn(`${check}: ${detail} ${cure}`);
    }
  } catch (error) {
    report(error, "reading the application's settings");
  }
}

/** Records this application on the campaigns in its servers that have another or none, as after an upgrade. */
export async function adoptCampaigns(rest: REST, { db, report }: App, applicationId: string): Promise<void> {
  try {
    const others = hostedCampaigns(db).filter(({ application }) => application !== applicationId);
    if (others.length === 0) return;
    const servers = await listServers(rest);
    const adopted = others.filter(({ server }) => servers.has(server));
    if (adopted.length > 0) await db.write(() => recordApplication(db, adopted, applicationId));
  } catch (error) {
    report(error, 'recording which campaigns the bot serves');
  }
}
