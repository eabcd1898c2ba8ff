import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { openDatabase } from '../../src/store/database.js';

let migrated: Buffer | undefined;

function migrateOnce() {
  const folder = mkdtempSync(join(tmpdir(), 'lifethread-'));
  const db = openDatabase(join(folder, 'empty.db'));
  db.run('PRAGMA user_version');
  db.close();
  const bytes = readFileSync(join(folder, 'empty.db'));
  rmSync(folder, { recursive: true });
  return bytes;
}

/** Writes a database with no campaigns. Copying one is much quicker than running every migration for every test. */
export function writeEmptyDatabase(path: string) {
  migrated ??= migrateOnce();
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, migrated, { mode: 0o600 });
}
