import { closeSync, existsSync, mkdirSync, openSync, renameSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type * as Sqlite from '@photostructure/sqlite';
import { StoreError } from '../common/index.js';
import { UpgradeError } from './errors.js';

// This package stands in for `node:sqlite`, which Node 20 lacks. Use only the API that they share, so we can switch.

export type Connection = Sqlite.DatabaseSyncInstance;
export type Statement = Sqlite.StatementSyncInstance;

export const REINSTALL_SQLITE = 'Install Lifethread again, on a system that docs/hosting.md lists.';

function loadSqlite(): typeof Sqlite {
  try {
    return createRequire(import.meta.url)('@photostructure/sqlite');
  } catch (error) {
    throw new StoreError(`SQLite could not be loaded. ${REINSTALL_SQLITE}`, { cause: error });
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

/** The application id that marks a SQLite file as ours. It is "LIFE" in ASCII. */
const APPLICATION_ID = 0x4c494645;

/** Creates a file that only its owner can read. SQLite gives its journal files the same mode. */
function createPrivateFile(path: string, flags: 'a' | 'wx'): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  closeSync(openSync(path, flags, 0o600));
}

export function passesIntegrityCheck(connection: Connection): boolean {
  return (
    connection.prepare('PRAGMA integrity_check(1)').get().integrity_check === 'ok' &&
    connection.prepare('PRAGMA foreign_key_check').get() === undefined
  );
}

export function withReadOnlyConnection<Result>(path: string, work: (connection: Connection) => Result): Result {
  const connection = openSqlite(path, { readOnly: true });
  try {
    return work(connection);
  } finally {
    connection.close();
  }
}

/** Makes a consistent copy, even during writes. The copy is renamed to `path` only once it has passed `check`. */
export function copyDatabaseTo(connection: Connection, path: string, check?: (copy: string) => void): void {
  const partial = `${path}.partial`;
  // An interrupted copy leaves these files behind.
  const removePartialFiles = (): void => {
    for (const file of [partial, `${partial}-journal`]) rmSync(file, { force: true });
  };
  removePartialFiles();
  createPrivateFile(partial, 'wx');
  try {
    connection.prepare('VACUUM INTO ?').run(partial);
    check?.(partial);
    renameSync(partial, path);
  } finally {
    removePartialFiles();
  }
}

export interface DatabaseHeader {
  readonly version: number;
  readonly hasTables: boolean;
  /** True if the file belongs to another program. */
  readonly isForeign: boolean;
}

export function readHeader(connection: Connection): DatabaseHeader {
  const { version, owner, tables } = connection
    .prepare(
      `SELECT user_version AS version, application_id AS owner, (SELECT count(*) FROM sqlite_schema) AS tables
       FROM pragma_user_version, pragma_application_id`,
    )
    .get() as { version: number; owner: number; tables: number };
  return { version, hasTables: tables > 0, isForeign: tables > 0 && owner !== APPLICATION_ID };
}

function readSupportedVersion(connection: Connection, latest: number): number {
  const { version, isForeign } = readHeader(connection);
  if (version > latest) {
    throw new StoreError(
      `The database is from a newer Lifethread (version ${version}; this one reads up to ${latest}), ` +
        'and was left untouched. Whoever hosts the bot should upgrade it.',
    );
  }
  if (isForeign) {
    throw new StoreError(
      'The database file belongs to another program. Whoever hosts the bot should check DATABASE_PATH.',
    );
  }
  return version;
}

/**
 * Backs up the database before an upgrade. The copy is named after the file's modification time, so repeated failures
 * make only one. SQLite cannot copy inside a transaction, so a second connection makes the copy while the first holds
 * the lock.
 */
function copyBeforeUpgrade(path: string, version: number): void {
  const copy = `${path}.v${version}-${Math.floor(statSync(path).mtimeMs)}.bak`;
  if (!existsSync(copy)) withReadOnlyConnection(path, (reader) => copyDatabaseTo(reader, copy));
}

function migrate(connection: Connection, path: string, migrations: readonly string[]): void {
  // Move any changes left in the write-ahead log into the file, so that its modification time is up to date.
  connection.exec('PRAGMA wal_checkpoint(PASSIVE)');
  inTransaction(connection, 'IMMEDIATE', () => {
    // Another process may have upgraded the database while this one waited for the lock.
    const version = readSupportedVersion(connection, migrations.length);
    if (version > 0 && version < migrations.length) copyBeforeUpgrade(path, version);
    for (const sql of migrations.slice(version)) connection.exec(sql);
    connection.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${migrations.length}`);
  });
}

export function connect(path: string, migrations: readonly string[], blockMs: number): Connection {
  // Only SQLite may open an existing file. If we opened and closed it, this process would lose all its locks on it.
  if (!existsSync(path)) createPrivateFile(path, 'a');
  const connection = openSqlite(path, { timeout: blockMs, enableForeignKeyConstraints: true });
  let version = 0;
  try {
    version = readSupportedVersion(connection, migrations.length);
    connection.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON');
    // Temporary data is kept in memory, because a sandboxed service may have no temporary folder that it can write to.
    connection.exec('PRAGMA temp_store = MEMORY');
    if (version < migrations.length) migrate(connection, path, migrations);
    return connection;
  } catch (error) {
    connection.close();
    throw version > 0 && version < migrations.length ? new UpgradeError(version, error) : error;
  }
}

/**
 * Closes a connection. SQLite does not finish closing until the garbage collector has freed every prepared statement,
 * so this first empties the write-ahead log, which may hold erased data. It does not wait for other processes.
 */
export function disconnect(connection: Connection): void {
  try {
    connection.exec('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)');
  } catch {
    // The disk is full or failing. What was committed is safe in the log, and the next checkpoint moves it.
  }
  connection.close();
}
