import type { REST } from '@discordjs/rest';
import { type RESTGetAPICurrentUserGuildsResult, Routes } from 'discord-api-types/v10';
import type { App } from '../runtime/app.js';
import { withRetries } from './api.js';

/** The most servers that Discord lists at once. */
const PAGE = 200;
const REMEMBERED_MS = 600_000;

/** The ids of all the servers that the bot is in. It rejects rather than give a part of the list. */
export async function listServers(rest: REST): Promise<Set<string>> {
  const servers = new Set<string>();
  const query = new URLSearchParams({ limit: String(PAGE) });
  for (;;) {
    const page = (await withRetries(() =>
      rest.get(Routes.userGuilds(), { query }),
    )) as RESTGetAPICurrentUserGuildsResult;
    for (const { id } of page) servers.add(id);
    const last = page[PAGE - 1];
    if (!last) return servers;
    query.set('after', last.id);
  }
}

/**
 * Gives a test of whether a server has the bot, from a list that is at most ten minutes old. While Discord gives no
 * list, every server is taken to have it, because an outage is not a removal.
 */
export function createServerCheck({ report }: App, rest: REST): (server: string) => Promise<boolean> {
  let latest: { readonly until: number; readonly servers: Promise<Set<string> | undefined> } | undefined;
  const ask = (): Promise<Set<string> | undefined> =>
    listServers(rest).catch((error: unknown) => {
      report(error, "listing the bot's servers");
      return undefined;
    });
  return async (server) => {
    if (!latest || performance.now() > latest.until)
      latest = { until: performance.now() + REMEMBERED_MS, servers: ask() };
    return (await latest.servers)?.has(server) ?? true;
  };
}
