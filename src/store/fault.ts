import { Refusal } from '../refusal.js';

/** A refusal that is the host's to mend, so it is logged as well as shown. */
export class StoreFault extends Refusal {
  override readonly name: string = 'StoreFault';
}

const BUSY = /^SQLITE_(BUSY|LOCKED)/;
const DAMAGED = /^SQLITE_(CORRUPT|NOTADB)/;

const FAULTS: readonly (readonly [code: RegExp, message: string])[] = [
  [BUSY, 'The database is locked by another program. Try again in a moment.'],
  [
    /^(SQLITE_FULL|SQLITE_IOERR|ENOSPC)/,
    'The database cannot be written: its disk is full or failing. Tell whoever hosts the bot.',
  ],
  [DAMAGED, 'The database is damaged. Whoever hosts the bot should restore a backup.'],
  [
    /^(SQLITE_(CANTOPEN|READONLY|PERM)|EACCES|EEXIST|EISDIR|ENOENT|ENOTDIR|EPERM|EROFS)/,
    'The database cannot be opened for writing. Whoever hosts the bot should check DATABASE_PATH and its permissions.',
  ],
];

function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

function messageFor(error: unknown): string | undefined {
  return FAULTS.find(([code]) => code.test(codeOf(error)))?.[1];
}

export function isDatabaseBusy(error: unknown): boolean {
  return BUSY.test(codeOf(error instanceof StoreFault ? error.cause : error));
}

export function isDatabaseDamaged(error: unknown): boolean {
  return DAMAGED.test(codeOf(error));
}

/** A known failure of the file as a clear refusal; anything else as it is. */
export function explainStoreError(error: unknown): unknown {
  const message = messageFor(error);
  return message ? new StoreFault(`${message} Nothing was changed.`, { cause: error }) : error;
}

/** An older database could not be brought up to date, and is as it was. */
export class UpgradeFault extends StoreFault {
  constructor(version: number, cause: unknown) {
    const why =
      messageFor(cause) ??
      `It has a damaged row (${codeOf(cause)}). Whoever hosts the bot should restore a backup, or go back to the older Lifethread.`;
    super(`The database could not be upgraded from version ${version}, and is as it was. ${why}`, { cause });
  }
}
