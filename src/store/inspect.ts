import { existsSync } from 'node:fs';
import { type Header, passesIntegrityCheck, readHeader } from './connection.js';
import { type HostedCampaign, hostedCampaignsSql } from './hosted.js';
import { openSqlite } from './sqlite.js';

/** A look at a database file that changes nothing in it, and upgrades nothing. Each method throws as SQLite does. */
export interface Inspection {
  header(): Header;
  /** Whether every page, index and reference is in order. */
  isSound(): boolean;
  campaigns(): HostedCampaign[];
  close(): void;
}

const LOCK_WAIT_MS = 3000;
/** The first version of the database that records each campaign's application. */
const FIRST_VERSION_WITH_APPLICATION = 3;

export function inspectDatabase(path: string): Inspection {
  // On closing, a writer would move an existing log into the file, and a reader would leave a new, empty log behind.
  const connection = openSqlite(path, { readOnly: existsSync(`${path}-wal`), timeout: LOCK_WAIT_MS });
  return {
    header: () => readHeader(connection),
    isSound: () => passesIntegrityCheck(connection),
    campaigns: () => {
      const { version, hasTables } = readHeader(connection);
      if (!hasTables) return [];
      const sql = hostedCampaignsSql(version >= FIRST_VERSION_WITH_APPLICATION);
      return connection.prepare(sql).all() as HostedCampaign[];
    },
    close: () => connection.close(),
  };
}
