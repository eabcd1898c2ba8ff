import type { REST } from '@discordjs/rest';
import { type APIPartialGuild, Routes } from 'discord-api-types/v10';
import { type App, tryOrReport } from '../runtime/app.js';
import type { HostedCampaign } from '../store/hosted.js';
import { withRetries } from './api.js';
import { fetchMembership } from './membership.js';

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
export function createServerCheck(app: App, rest: REST): (server: string) => Promise<boolean> {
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
export interface OrphanedCampaigns {
  /** The bot served these, and has been removed from their servers. */
  readonly left: readonly HostedCampaign[];
  /** These may belong to another application, which may well still be in their servers. */
  readonly foreign: readonly HostedCampaign[];
}

/** Finds the campaigns in servers that lack the bot. It rejects on an outage, which must not look like a removal. */
export async function findOrphanedCampaigns(
  rest: REST,
  applicationId: string,
  campaigns: readonly HostedCampaign[],
): Promise<OrphanedCampaigns> {
  const servers = await listServers(rest);
  // A server that is down may be missing from the list, so Discord must also say outright that the bot is not there.
  for (const server of new Set(campaigns.map(({ server }) => server))) {
    if (servers.has(server)) continue;
    if ((await withRetries(() => fetchMembership(rest, server, applicationId))) === 'member') servers.add(server);
  }

  // Releases before format 3 did not record the application. Their campaigns count as ours if the rest of the file is.
  const isOurFile =
    campaigns.some(({ application, server }) => application === applicationId || servers.has(server)) &&
    campaigns.every(({ application }) => application === null || application === applicationId);
  const isOurs = ({ application }: HostedCampaign): boolean =>
    application === null ? isOurFile : application === applicationId;

  const orphaned = campaigns.filter(({ server }) => !servers.has(server));
  return { left: orphaned.filter(isOurs), foreign: orphaned.filter((campaign) => !isOurs(campaign)) };
}
