import { existsSync } from 'node:fs';
import { type Connection, openSqlite, readHeader } from './connection.js';
import type { Database } from './database.js';
import type { CampaignListing } from './listings.js';

export interface HostedCampaign extends CampaignListing {
  /** The id of the application that last served it, if that is known. */
  readonly application: string | null;
}

/** Builds the query for Discord campaigns. The doctor never upgrades, so the `application` column may be missing. */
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

const LOCK_WAIT_MS = 3000;
const FIRST_VERSION_WITH_APPLICATION = 3;

/** Opens a database file without changing or upgrading it. Reading from it throws SQLite's own errors. */
export function openForInspection(path: string): Connection {
  // On closing, a writable connection would merge an existing log, and a read-only one would leave a new log behind.
  return openSqlite(path, { readOnly: existsSync(`${path}-wal`), timeout: LOCK_WAIT_MS });
}

export function inspectCampaigns(connection: Connection): HostedCampaign[] {
  const { version, hasTables } = readHeader(connection);
  const sql = hostedCampaignsSql(version >= FIRST_VERSION_WITH_APPLICATION);
  return hasTables ? (connection.prepare(sql).all() as HostedCampaign[]) : [];
}
