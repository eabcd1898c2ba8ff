import type { REST } from '@discordjs/rest';
import type { APIApplication } from 'discord-api-types/v10';
import { pluralise, shortNameList } from '../common/index.js';
import { createApi } from '../discord/api.js';
import {
  explainConnectionError,
  fetchApplication,
  isBadToken,
  PORTAL_CHECKS,
  RESET_TOKEN_ADVICE,
} from '../discord/portal.js';
import { findCampaignsWithoutBot } from '../discord/servers.js';
import { looksLikeToken, NOT_A_TOKEN, type Settings } from '../settings.js';
import type { HostedCampaign } from '../store/hosted.js';
import { type Finding, failed, passed, skipped } from './report.js';

const SERVERS_CHECK = 'Servers';
const MAX_CAMPAIGNS_NAMED = 10;
const GIVE_TOKEN_ADVICE = 'Start the bot in a terminal, and it asks for one. Or set DISCORD_TOKEN.';

function failTokenAndSkipRest(detail: string, remedy: string): Finding[] {
  const dependent = [...PORTAL_CHECKS.map(({ check }) => check), SERVERS_CHECK];
  return [failed('Token', detail, remedy), ...dependent.map((check) => skipped(check, 'a working token'))];
}

async function checkServers(rest: REST, applicationId: string, campaigns: readonly HostedCampaign[]): Promise<Finding> {
  const orphaned = await findCampaignsWithoutBot(rest, applicationId, campaigns).catch(() => undefined);
  if (!orphaned) return failed(SERVERS_CHECK, 'Discord did not say which servers the bot is in.', 'Try again later.');
  const { left, foreign } = orphaned;
  const describe = (some: readonly HostedCampaign[]): string =>
    `${pluralise(some.length, 'campaign')}: ${shortNameList(some, MAX_CAMPAIGNS_NAMED)}`;
  if (left.length > 0) {
    const remedy = 'Invite the bot there again, or run lifethread prune.';
    return failed(SERVERS_CHECK, `The bot has left the server of ${describe(left)}.`, remedy);
  }
  if (foreign.length > 0) {
    const remedy = 'Check that the token is the one for this database, or invite this bot there.';
    return failed(
      SERVERS_CHECK,
      `The bot is not in the server of ${describe(foreign)}, and may never have been.`,
      remedy,
    );
  }
  if (campaigns.length === 0) return passed(SERVERS_CHECK, 'There is no campaign on Discord yet.');
  return passed(SERVERS_CHECK, 'The bot is in the server of every campaign.');
}

/** Checks the token, the developer portal, and the servers of the `campaigns`, if the database could be read. */
export async function checkDiscord(
  { token, apiUrl }: Settings,
  campaigns?: readonly HostedCampaign[],
): Promise<Finding[]> {
  if (!token) return failTokenAndSkipRest('There is none.', GIVE_TOKEN_ADVICE);
  if (!looksLikeToken(token)) return failTokenAndSkipRest(NOT_A_TOKEN, RESET_TOKEN_ADVICE);
  const rest = createApi(token, apiUrl).bot;
  let application: APIApplication;
  try {
    application = await fetchApplication(rest);
  } catch (error) {
    if (isBadToken(error)) return failTokenAndSkipRest('Discord refused it.', RESET_TOKEN_ADVICE);
    const { detail, remedy } = explainConnectionError(error);
    return failTokenAndSkipRest(detail, remedy);
  }
  const accepted = passed('Token', `Discord accepts it, for the application ${application.name}.`);
  const servers = campaigns
    ? await checkServers(rest, application.id, campaigns)
    : skipped(SERVERS_CHECK, 'the database');
  const portal = PORTAL_CHECKS.map(({ check, isWrong, passMessage, failMessage, remedy }) =>
    isWrong(application) ? failed(check, failMessage, remedy) : passed(check, passMessage),
  );
  return [accepted, ...portal, servers];
}
