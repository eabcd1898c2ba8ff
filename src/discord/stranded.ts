import type { REST } from '@discordjs/rest';
import type { HostedCampaign } from '../store/hosted.js';
import { withRetries } from './api.js';
import { membershipOf } from './membership.js';
import { listServers } from './servers.js';

/** The campaigns that are in none of the bot's servers. */
export interface Stranded {
  /** The bot served these, and has been removed from their servers. */
  readonly left: readonly HostedCampaign[];
  /** These may belong to another application, which may well still be in their servers. */
  readonly foreign: readonly HostedCampaign[];
}

/** Sorts out the campaigns whose server is without the bot. It rejects if Discord fails, so an outage is no removal. */
export async function findStranded(
  rest: REST,
  applicationId: string,
  campaigns: readonly HostedCampaign[],
): Promise<Stranded> {
  const servers = await listServers(rest);
  // A server that is down may be missing from the list, so Discord must also say outright that the bot is not there.
  for (const server of new Set(campaigns.map(({ server }) => server))) {
    if (servers.has(server)) continue;
    if ((await withRetries(() => membershipOf(rest, server, applicationId))) === 'member') servers.add(server);
  }

  // Releases before format 3 did not record the application. Their campaigns count as ours if the rest of the file is.
  const isOurFile =
    campaigns.some(({ application, server }) => application === applicationId || servers.has(server)) &&
    campaigns.every(({ application }) => application === null || application === applicationId);
  const isOurs = ({ application }: HostedCampaign): boolean =>
    application === null ? isOurFile : application === applicationId;

  const stranded = campaigns.filter(({ server }) => !servers.has(server));
  return { left: stranded.filter(isOurs), foreign: stranded.filter((campaign) => !isOurs(campaign)) };
}
