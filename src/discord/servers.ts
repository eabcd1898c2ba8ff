import type { REST } from '@discordjs/rest';
import { type APIPartialGuild, RESTJSONErrorCodes, Routes } from 'discord-api-types/v10';
import { refuse } from '../common/index.js';
import type { Line } from '../reply.js';
import { type App, tryOrReport } from '../runtime/app.js';
import type { HostedCampaign } from '../store/hosted.js';
import { hasDiscordCode, withRetries } from './api.js';
import { withCommandSpans } from './markdown.js';
import { inviteLink } from './registration.js';

const { UnknownMember, UnknownUser, UnknownGuild, MissingAccess } = RESTJSONErrorCodes;

/** Asks Discord whether a user is in a server. `noBot` means that the bot is not there, so it cannot find out. */
export async function fetchMembership(rest: REST, server: string, user: string): Promise<'member' | 'left' | 'noBot'> {
  try {
    await rest.get(Routes.guildMember(server, user));
    return 'member';
  } catch (error) {
    if (hasDiscordCode(error, UnknownMember, UnknownUser)) return 'left';
    if (hasDiscordCode(error, UnknownGuild, MissingAccess)) return 'noBot';
    throw error;
  }
}

export const BOT_NOT_IN_SERVER =
  "Lifethread's bot user is not in the campaign's server, so it cannot post there, send DMs or tell who is a member. " +
  'A GM can still use /campaign delete. Someone with Manage Server can add the bot with this link:';

/** Formats the command names in a message as code. If it is `BOT_NOT_IN_SERVER`, this also appends the invite link. */
export function botMessageLine(text: string, applicationId: string): Line {
  return text === BOT_NOT_IN_SERVER
    ? [...withCommandSpans(`${text} `), { link: inviteLink(applicationId) }]
    : withCommandSpans(text);
}

/** Retries the lookup, and refuses the command if it keeps failing, because authorisation depends on it. */
function fetchMembershipOrRefuse(rest: REST, server: string, user: string): ReturnType<typeof fetchMembership> {
  return withRetries(() => fetchMembership(rest, server, user)).catch((error: unknown) =>
    refuse(
      "Discord did not say who is in the campaign's server, so nothing was done. Try again, or type it in the server.",
      error,
    ),
  );
}

/** Whether the bot is missing from a server. A bot's user id is the same as its application's id. */
export async function isBotGone(rest: REST, server: string, applicationId: string): Promise<boolean> {
  return (await fetchMembershipOrRefuse(rest, server, applicationId)) !== 'member';
}

export async function hasUserLeftServer(rest: REST, server: string, user: string): Promise<boolean> {
  const membership = await fetchMembershipOrRefuse(rest, server, user);
  return membership === 'noBot' ? refuse(BOT_NOT_IN_SERVER) : membership === 'left';
}

/** The most servers that Discord lists at once. */
const PAGE_SIZE = 200;
const CACHE_MS = 600_000;

/** Fetches the ids of all the servers that the bot is in. It rejects rather than return a partial list. */
export async function listServers(rest: REST): Promise<Set<string>> {
  const servers = new Set<string>();
  const query = new URLSearchParams({ limit: String(PAGE_SIZE) });
  for (;;) {
    const page = (await withRetries(() => rest.get(Routes.userGuilds(), { query }))) as APIPartialGuild[];
    for (const { id } of page) servers.add(id);
    const last = page[PAGE_SIZE - 1];
    if (!last) return servers;
    query.set('after', last.id);
  }
}

/**
 * Returns a function that says whether the bot is in a server, from a list that is cached for ten minutes. If the list
 * cannot be fetched, the answer is yes, so that an outage is not mistaken for a removal.
 */
export function createBotInServerCheck(app: App, rest: REST): (server: string) => Promise<boolean> {
  let cached: { readonly until: number; readonly servers: Promise<Set<string> | undefined> } | undefined;
  return async (server) => {
    if (!cached || performance.now() > cached.until) {
      const servers = tryOrReport(app, "listing the bot's servers", () => listServers(rest));
      cached = { until: performance.now() + CACHE_MS, servers };
    }
    return (await cached.servers)?.has(server) ?? true;
  };
}

/** The campaigns that are in none of the bot's servers. */
export interface CampaignsWithoutBot {
  /** The bot served these, and has been removed from their servers. */
  readonly left: readonly HostedCampaign[];
  /** These campaigns may belong to another bot that has used this database, and that may still be in their servers. */
  readonly foreign: readonly HostedCampaign[];
}

/** Splits the campaigns of servers without the bot into ours and another bot's. It throws if Discord is down. */
export async function findCampaignsWithoutBot(
  rest: REST,
  applicationId: string,
  campaigns: readonly HostedCampaign[],
): Promise<CampaignsWithoutBot> {
  const servers = await listServers(rest);
  // A server that is down may be missing from the list, so Discord must also say outright that the bot is not there.
  for (const server of new Set(campaigns.map(({ server }) => server))) {
    if (servers.has(server)) continue;
    if ((await withRetries(() => fetchMembership(rest, server, applicationId))) === 'member') servers.add(server);
  }

  // Releases before format 3 did not record the application. Such a campaign counts as ours if some campaign in the
  // database is known to be ours, and none is known to be another application's.
  const isOurFile =
    campaigns.some(({ application, server }) => application === applicationId || servers.has(server)) &&
    campaigns.every(({ application }) => application === null || application === applicationId);
  const isOurs = ({ application }: HostedCampaign): boolean =>
    application === null ? isOurFile : application === applicationId;

  const orphaned = campaigns.filter(({ server }) => !servers.has(server));
  return { left: orphaned.filter(isOurs), foreign: orphaned.filter((campaign) => !isOurs(campaign)) };
}
