import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasKey, refuse } from '../common/index.js';
import {
  type Connection,
  connect,
  copyDatabaseTo,
  disconnect,
  inTransaction,
  passesIntegrityCheck,
  type Statement,
  withReadOnlyConnection,
} from './connection.js';
import { explainStoreError, isDatabaseBusy, UpgradeError } from './errors.js';
import { MIGRATIONS } from './migrations.js';

/** The database. Its file is opened on first use, and reading never creates it. */
export interface Database {
  all<Row>(sql: string, ...parameters: unknown[]): Row[];
  get<Row>(sql: string, ...parameters: unknown[]): Row | undefined;
  /** Returns the first column of every row. */
  column<Value>(sql: string, ...parameters: unknown[]): Value[];
  /** Returns the first column of the first row, or undefined if there is no row. */
  value<Value>(sql: string, ...parameters: unknown[]): Value | undefined;
  /** Runs a statement, and returns the id of the last row inserted. Use it only inside `write`. */
  run(sql: string, ...parameters: unknown[]): number;
  /** Gives several queries one view of the data, whatever another process commits meanwhile. */
  read<Result>(work: () => Result): Result;
  /** Runs `work` in a transaction that is on disk before this resolves. Retries if the database is locked. */
  write<Result>(work: () => Result): Promise<Result>;
  /** Empties the write-ahead log, which may still hold erased data, unless another process is using the log. */
  truncateWal(report: (error: unknown, doing: string) => void): void;
  backUp(path: string): void;
  close(): void;
}

/** How long `write` keeps retrying while the database is locked. It is longer than the worker's longest transaction. */
const LOCK_WAIT_MS = 6000;
const RETRY_MS = 10;
/** How long to wait before trying a failed upgrade again, because each attempt reads the whole file. */
const UPGRADE_PAUSE_MS = 5000;

interface DatabaseOptions {
  /** SQLite's busy timeout, during which the whole process is blocked. The bot uses 0, so as not to hold up others. */
  readonly blockMs?: number;
  readonly migrations?: readonly string[];
}

export function openDatabase(path: string, { blockMs = 0, migrations = MIGRATIONS }: DatabaseOptions = {}): Database {
  let connection: Connection | undefined;
  const statements = new Map<string, Statement>();
  let failedUpgrade: { readonly failure: UpgradeError; readonly retryAt: number } | undefined;
  const exists = (): boolean => connection !== undefined || existsSync(path);
  /** While an upgrade keeps failing in the same way, this throws the same error object, so it is logged once. */
  const connectUnlessPaused = (): Connection => {
    if (failedUpgrade && performance.now() < failedUpgrade.retryAt) throw failedUpgrade.failure;
    try {
      return connect(path, migrations, blockMs);
    } catch (error) {
      if (!(error instanceof UpgradeError)) throw error;
      const failure = error.message === failedUpgrade?.failure.message ? failedUpgrade.failure : error;
      failedUpgrade = { failure, retryAt: performance.now() + UPGRADE_PAUSE_MS };
      throw failure;
    }
  };
  const withConnection = <Result>(work: (opened: Connection) => Result): Result => {
    try {
      connection ??= connectUnlessPaused();
      return work(connection);
    } catch (error) {
      throw explainStoreError(error);
    }
  };
  const query = <Result>(sql: string, work: (statement: Statement) => Result): Result =>
    withConnection((opened) => {
      const statement = statements.get(sql) ?? opened.prepare(sql);
      statements.set(sql, statement);
      return work(statement);
    });

  const db: Database = {
    all: (sql, ...parameters) => (exists() ? query(sql, (statement) => statement.all(...parameters)) : []),
    get: (sql, ...parameters) => (exists() ? query(sql, (statement) => statement.get(...parameters)) : undefined),
    column: (...args) => db.all<object>(...args).map((row) => Object.values(row)[0]),
    value: (...args) => Object.values(db.get<object>(...args) ?? {})[0],
    run: (sql, ...parameters) => query(sql, (statement) => Number(statement.run(...parameters).lastInsertRowid)),
    read: (work) => {
      if (!exists() || connection?.isTransaction) return work();
      return withConnection((opened) => inTransaction(opened, 'DEFERRED', work));
    },
    write: async (work) => {
      const deadline = Date.now() + LOCK_WAIT_MS;
      for (;;) {
        try {
          return withConnection((opened) => inTransaction(opened, 'IMMEDIATE', work));
        } catch (error) {
          if (!isDatabaseBusy(error) || Date.now() > deadline) throw error;
          await sleep(RETRY_MS);
        }
      }
    },
    truncateWal: (report) => {
      try {
        connection?.exec('PRAGMA wal_checkpoint(TRUNCATE)');
      } catch (error) {
        // The deletion has already been committed, and a later checkpoint will clear the log, so this is only reported.
        report(error, "clearing the database's log");
      }
    },
    backUp: (destination) => {
      if (!exists()) refuse(`There is no database at ${path} to back up. Check DATABASE_PATH.`);
      if (existsSync(destination)) refuse(`${destination} already exists. Name a new file.`);
      withConnection((opened) => {
        try {
          copyDatabaseTo(opened, destination, (copy) => {
            if (!withReadOnlyConnection(copy, passesIntegrityCheck))
              refuse('The copy failed its integrity check, and was not kept. Run lifethread doctor.');
          });
        } catch (error) {
          if (hasKey(error, 'syscall'))
            refuse(`${destination} cannot be written. Name a file in a folder that you can write to.`);
          throw error;
        }
      });
    },
    close: () => {
      if (connection) disconnect(connection);
      connection = undefined;
      statements.clear();
    },
  };
  return db;
}
