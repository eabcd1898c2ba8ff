import type { APIApplication, REST } from 'discord.js';
import { createApi } from '../discord/api.js';
import {
  CHECK_NETWORK,
  checkPortal,
  fetchApplication,
  isBadToken,
  NEW_TOKEN,
  PORTAL_CHECKS,
} from '../discord/portal.js';
import { findStranded } from '../discord/stranded.js';
import { type Finding, failed, passed, skipped } from '../finding.js';
import { counted, someNames } from '../format.js';
import type { Settings } from '../settings.js';
import type { HostedCampaign } from '../store/hosted.js';

const SERVERS = 'Servers';
const MOST_NAMED = 10;

/** Checks a token, and gives its application if Discord takes it. */
export async function checkToken(rest: REST): Promise<{ finding: Finding; application?: APIApplication }> {
  try {
    const application = await fetchApplication(rest);
    return { finding: passed('Token', `Discord accepts it, for the application ${application.name}.`), application };
  } catch (error) {
    const finding = isBadToken(error)
      ? failed('Token', 'Discord refused it.', NEW_TOKEN)
      : failed('Token', 'Discord could not be reached.', CHECK_NETWORK);
    return { finding };
  }
}

async function checkServers(rest: REST, applicationId: string, campaigns: readonly HostedCampaign[]): Promise<Finding> {
  const stranded = await findStranded(rest, applicationId, campaigns).catch(() => undefined);
  if (!stranded) return failed(SERVERS, 'Discord did not say which servers the bot is in.', 'Try again later.');
  const { left, foreign } = stranded;
  const named = (some: readonly HostedCampaign[]): string =>
    `${counted(some.length, 'campaign')}: ${someNames(some, MOST_NAMED)}`;
  if (left.length > 0) {
    const cure = 'Invite the bot there again, or erase them with lifethread prune.';
    return failed(SERVERS, `The bot has left the server of ${named(left)}.`, cure);
  }
  if (foreign.length > 0) {
    const cure = 'Check that the token is the one for this database, or invite this bot to those servers.';
    return failed(SERVERS, `This application is not known to have served ${named(foreign)}.`, cure);
  }
  return passed(SERVERS, 'The bot is in the server of every campaign.');
}

/** Checks the token, the developer portal, and the servers of the `campaigns`, if the database could be read. */
export async function checkDiscord(
  { token, apiUrl }: Settings,
  campaigns?: readonly HostedCampaign[],
): Promise<Finding[]> {
  const unchecked = [...PORTAL_CHECKS.map(({ check }) => check), SERVERS].map((check) =>
    skipped(check, 'a working token'),
  );
  if (!token)
    return [
      failed('Token', 'There is none.', 'Start the bot in a terminal, and it asks for one. Or set DISCORD_TOKEN.'),
      ...unchecked,
    ];
  const rest = createApi(token, apiUrl).bot;
  const { finding, application } = await checkToken(rest);
  if (!application) return [finding, ...unchecked];
  const servers = campaigns ? await checkServers(rest, application.id, campaigns) : skipped(SERVERS, 'the database');
  return [finding, ...checkPortal(application), servers];
}
