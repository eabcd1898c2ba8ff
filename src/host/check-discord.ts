import type { REST } from '@discordjs/rest';
import type { APIApplication } from 'discord-api-types/v10';
import { createApi } from '../discord/api.js';
import {
  checkPortal,
  fetchApplication,
  isBadToken,
  NEW_TOKEN,
  PORTAL_CHECKS,
  whyUnreached,
} from '../discord/portal.js';
import { findStranded } from '../discord/stranded.js';
import { type Finding, failed, passed, skipped } from '../finding.js';
import { counted, someNames } from '../format.js';
import { looksLikeToken, NOT_A_TOKEN, type Settings } from '../settings.js';
import type { HostedCampaign } from '../store/hosted.js';

const SERVERS = 'Servers';
const MOST_NAMED = 10;

/** Checks a token, and gives its application if Discord takes it. */
async function checkToken(rest: REST): Promise<{ finding: Finding; application?: APIApplication }> {
  try {
    const application = await fetchApplication(rest);
    return { finding: passed('Token', `Discord accepts it, for the application ${application.name}.`), application };
  } catch (error) {
    if (isBadToken(error)) return { finding: failed('Token', 'Discord refused it.', NEW_TOKEN) };
    const { detail, cure } = whyUnreached(error);
    return { finding: failed('Token', detail, cure) };
  }
}

async function checkServers(rest: REST, applicationId: string, campaigns: readonly HostedCampaign[]): Promise<Finding> {
  const stranded = await findStranded(rest, applicationId, campaigns).catch(() => undefined);
  if (!stranded) return failed(SERVERS, 'Discord did not say which servers the bot is in.', 'Try again later.');
  const { left, foreign } = stranded;
  const named = (some: readonly HostedCampaign[]): string =>
    `${counted(some.length, 'campaign')}: ${someNames(some, MOST_NAMED)}`;
  if (left.length > 0) {
    const cure = 'Invite the bot there again, or run lifethread prune.';
    return failed(SERVERS, `The bot has left the server of ${named(left)}.`, cure);
  }
  if (foreign.length > 0) {
    const cure = 'Check that the token is the one for this database, or invite this bot there.';
    return failed(SERVERS, `The bot is not in the server of ${named(foreign)}, and may never have been.`, cure);
  }
  return passed(
    SERVERS,
    campaigns.length > 0 ? 'The bot is in the server of every campaign.' : 'There is no campaign on Discord yet.',
  );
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
  if (!looksLikeToken(token)) return [failed('Token', NOT_A_TOKEN, NEW_TOKEN), ...unchecked];
  const rest = createApi(token, apiUrl).bot;
  const { finding, application } = await checkToken(rest);
  if (!application) return [finding, ...unchecked];
  const servers = campaigns ? await checkServers(rest, application.id, campaigns) : skipped(SERVERS, 'the database');
  return [finding, ...checkPortal(application), servers];
}
