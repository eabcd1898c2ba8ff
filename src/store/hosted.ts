import { existsSync } from 'node:fs';
import { type Connection, openSqlite, readHeader } from './connection.js';
import type { Database } from './database.js';
import type { CampaignListing } from './listings.js';

export interface HostedCampaign extends CampaignListing {
  /** The id of the Discord application (the bot account) that last served this campaign, if that is known. */
  readonly application: string | null;
}

/** Builds the query for Discord campaigns. The doctor may read an old database that has no `application` column. */
function hostedCampaignsSql(hasApplication: boolean): string {
  const application = hasApplication ? 'application' : 'NULL AS application';
  return `SELECT id, name, server, ${application} FROM campaigns WHERE channel IS NOT NULL ORDER BY id`;
}

export function hostedCampaigns(db: Database): HostedCampaign[] {
  return db.all(hostedCampaignsSql(true));
}

export function recordApplication(db: Database, campaigns: readonly CampaignListing[], application: string): void {
  const ids = JSON.stringify(campaigns.map(({ id }) => id));
  db.run('UPDATE campaigns SET application = ? WHERE id IN (SELECT value FROM json_each(?))', application, ids);
}

const BUSY_TIMEOUT_MS = 3000;
const FIRST_VERSION_WITH_APPLICATION = 3;

/** Opens a database file without changing or upgrading it. Reading from it throws SQLite's own errors. */
export function openForInspection(path: string): Connection {
  // The mode is chosen to leave the files as they are. On closing, a writable connection would merge an existing
  // write-ahead log into the database, and a read-only one would leave a new log behind if there was none.
  return openSqlite(path, { readOnly: existsSync(`${path}-wal`), timeout: BUSY_TIMEOUT_MS });
}

export function inspectCampaigns(connection: Connection): HostedCampaign[] {
  const { version, hasTables } = readHeader(connection);
  const sql = hostedCampaignsSql(version >= FIRST_VERSION_WITH_APPLICATION);
  return hasTables ? (connection.prepare(sql).all() as HostedCampaign[]) : [];
}
