import { DiscordAPIError, type REST } from '@discordjs/rest';
import { type APIApplicationCommand, Routes } from 'discord-api-types/v10';
import { type Logger, loggable } from '../log.js';
import type { App } from '../runtime/app.js';
import { hostedCampaigns, recordApplication } from '../store/hosted.js';
import { withRetries } from './api.js';
import { rememberCommandIds } from './command-mentions.js';
import { checkPortal, fetchApplication } from './portal.js';
import { registrationOf } from './registration.js';
import { listServers } from './servers.js';

const BAD_REQUEST = 400;
const REGISTRATION_RETRY_DELAYS_MS = [500, 2000, 8000, 30_000, 60_000];

/** Registers the commands. If Discord rejects them for user installs, it registers them without, and returns false. */
export async function registerCommands(
  rest: REST,
  { commands }: App,
  log: Logger,
  applicationId: string,
): Promise<boolean> {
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

/** Logs a warning for each setting in the developer portal that is wrong. */
export async function logPortalProblems(rest: REST, log: Logger): Promise<void> {
  for (const { check, status, detail, cure: remedy } of checkPortal(await fetchApplication(rest))) {
    if (status === 'fail') log.warn(`${check}: ${detail} ${remedy}`);
  }
}

/** Marks the campaigns in the bot's servers as this application's. After an upgrade, they may have none recorded. */
export async function adoptCampaigns(rest: REST, { db }: App, applicationId: string): Promise<void> {
  const others = hostedCampaigns(db).filter(({ application }) => application !== applicationId);
  if (others.length === 0) return;
  const servers = await listServers(rest);
  const adopted = others.filter(({ server }) => servers.has(server));
  if (adopted.length > 0) await db.write(() => recordApplication(db, adopted, applicationId));
}
