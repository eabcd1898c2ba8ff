import { StoreError } from '../common/index.js';

const BUSY = /^database (table )?is locked/;
const DAMAGED = /^(database disk image is malformed|malformed database schema|file is not a database)/;

const KNOWN_ERRORS: readonly (readonly [cause: RegExp, message: string])[] = [
  [BUSY, 'The database is locked by another program. Try again in a moment.'],
  [
    /^(database or disk is full|disk I\/O error|ENOSPC)/,
    'The database cannot be written: its disk is full or failing. Tell whoever hosts the bot.',
  ],
  [DAMAGED, 'The database is damaged. Whoever hosts the bot should restore a backup.'],
  [
    /^(unable to open|attempt to write a readonly|access permission denied|E(ACCES|EXIST|ISDIR|NOENT|NOTDIR|PERM|ROFS))/,
    'The database cannot be opened for writing. Whoever hosts the bot should check DATABASE_PATH and its permissions.',
  ],
];

/**
 * Returns SQLite's message for a SQLite error, or else the system's error code. We cannot use SQLite's numeric codes,
 * because an error from a query for several rows does not have one.
 */
function causeOf(error: unknown): string {
  if (!(error instanceof Error && 'code' in error)) return '';
  return error.code === 'ERR_SQLITE_ERROR' ? error.message : String(error.code);
}

function messageFor(error: unknown): string | undefined {
  return KNOWN_ERRORS.find(([cause]) => cause.test(causeOf(error)))?.[1];
}

export function isDatabaseBusy(error: unknown): boolean {
  return BUSY.test(causeOf(error instanceof StoreError ? error.cause : error));
}

export function isDatabaseDamaged(error: unknown): boolean {
  return DAMAGED.test(causeOf(error));
}

/** Turns a known database failure into a refusal that explains it. Any other error is returned unchanged. */
export function explainStoreError(error: unknown): unknown {
  const message = messageFor(error);
  return message ? new StoreError(`${message} Nothing was changed.`, { cause: error }) : error;
}

/** Thrown when an older database cannot be upgraded. The file is left unchanged. */
export class UpgradeError extends StoreError {
  constructor(version: number, cause: unknown) {
    const why =
      messageFor(cause) ??
      'It has a damaged row. Whoever hosts the bot should restore a backup, or go back to the older Lifethread.';
    super(`The database could not be upgraded from version ${version}, and is as it was. ${why}`, { cause });
  }
}
