import { createRequire } from 'node:module';
import type * as Sqlite from '@photostructure/sqlite';
import { StoreFault } from '../refusal.js';

// The package has the API of `node:sqlite`, which Node 20 lacks. Keep to that API, so that the package can go one day.

export type Connection = Sqlite.DatabaseSyncInstance;
export type Statement = Sqlite.StatementSyncInstance;

export const REINSTALL_SQLITE = 'Install Lifethread again, on a system that docs/hosting.md lists.';

function loadSqlite(): typeof Sqlite {
  try {
    return createRequire(import.meta.url)('@photostructure/sqlite');
  } catch (error) {
    throw new StoreFault(`SQLite could not be loaded. ${REINSTALL_SQLITE}`, { cause: error });
  }
}

export function openSqlite(path: string, options: Sqlite.DatabaseSyncOptions = {}): Connection {
  const { DatabaseSync } = loadSqlite();
  return new DatabaseSync(path, options);
}

/** Returns SQLite's version, or throws a plain explanation if SQLite cannot be loaded. */
export function sqliteVersion(): string {
  const connection = openSqlite(':memory:');
  const { version } = connection.prepare('SELECT sqlite_version() AS version').get();
  connection.close();
  return version;
}

/** Runs `work` in a transaction, which is rolled back if `work` throws or the commit fails. */
export function inTransaction<Result>(
  connection: Connection,
  mode: 'DEFERRED' | 'IMMEDIATE',
  work: () => Result,
): Result {
  connection.exec(`BEGIN ${mode}`);
  try {
    const result = work();
    connection.exec('COMMIT');
    return result;
  } finally {
    if (connection.isTransaction) connection.exec('ROLLBACK');
  }
}
