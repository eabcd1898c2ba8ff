import { existsSync } from 'node:fs';
import { type DatabaseHeader, openSqlite, passesIntegrityCheck, readHeader } from './connection.js';
import { type HostedCampaign, hostedCampaignsSql } from './hosted.js';

/** Reads a database file without changing or upgrading it. The methods throw SQLite's own errors. */
export interface DatabaseInspection {
  header(): DatabaseHeader;
  /** Checks every page, index and foreign key. */
  passesIntegrityCheck(): boolean;
  campaigns(): HostedCampaign[];
  close(): void;
}

const LOCK_WAIT_MS = 3000;
const FIRST_VERSION_WITH_APPLICATION = 3;

export function inspectDatabase(path: string): DatabaseInspection {
  // On closing, a writable connection would merge an existing log, and a read-only one would leave a new log behind.
  const connection = openSqlite(path, { readOnly: existsSync(`${path}-wal`), timeout: LOCK_WAIT_MS });
  return {
    header: () => readHeader(connection),
    passesIntegrityCheck: () => passesIntegrityCheck(connection),
    campaigns: () => {
      const { version, hasTables } = readHeader(connection);
      if (!hasTables) return [];
      const sql = hostedCampaignsSql(version >= FIRST_VERSION_WITH_APPLICATION);
      return connection.prepare(sql).all() as HostedCampaign[];
    },
    close: () => connection.close(),
  };
}
