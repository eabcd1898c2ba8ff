import { existsSync } from 'node:fs';
import { type Connection, openSqlite, readHeader } from './connection.js';
import { type HostedCampaign, hostedCampaignsSql } from './hosted.js';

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
