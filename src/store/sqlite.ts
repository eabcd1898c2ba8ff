import { createRequire } from 'node:module';
import type Sqlite from 'better-sqlite3';
import { StoreFault } from './fault.js';

/**
 * No one version of better-sqlite3 serves every Node. Version 13 crashes on Node 20, and version 12 can abort when it is
 * compiled on Node 24.19 or later (nodejs/node issue 65446). So package.json installs both.
 */
const PACKAGE = Number.parseInt(process.versions.node, 10) >= 24 ? 'better-sqlite3-13' : 'better-sqlite3';

export const REINSTALL_SQLITE =
  'npm install -g --allow-scripts=better-sqlite3 ./lifethread-*.tgz, or in a checkout run npm ci.';

export function openSqlite(path: string, options?: Sqlite.Options): Sqlite.Database {
  const Connection: typeof Sqlite = createRequire(import.meta.url)(PACKAGE);
  return new Connection(path, options);
}

/**
 * SQLite's version. It throws a plain explanation if the binary will not load, as when a newer npm has not been told to
 * run the script that installs it.
 */
export function ensureSqliteInstalled(): string {
  try {
    const connection = openSqlite(':memory:');
    const version = connection.prepare('SELECT sqlite_version()').pluck().get();
    connection.close();
    return String(version);
  } catch (error) {
    throw new StoreFault(
      `SQLite's binary is missing, or was built for another Node. Whoever hosts the bot should install it again with ${REINSTALL_SQLITE}`,
      { cause: error },
    );
  }
}
