import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

export const DAY_MS = 86_400_000;
const BAK_RETENTION_MS = 30 * DAY_MS;
/** A copy in progress is written to constantly, so one that is untouched for this long was interrupted. */
const STALE_PARTIAL_MS = 3_600_000;

const DAILY_BACKUP_PATTERN = /^\.daily-(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)(\d\d)\.db$/;
const UPGRADE_BACKUP_PATTERN = /^\.(v\d+|pruned)-\d+\.bak$/;
const PARTIAL_COPY_PATTERN = /\.partial(-journal)?$/;

interface DailyCopy {
  readonly path: string;
  readonly madeAt: number;
}

function backupFolderOf(databasePath: string): string {
  return join(dirname(databasePath), 'backups');
}

/** Lists the files in a folder whose names start with the database's name, with the rest of each name. */
function filesWithDatabasePrefix(databasePath: string, folder: string): { path: string; suffix: string }[] {
  const stem = basename(databasePath);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names
    .filter((name) => name.startsWith(stem))
    .map((name) => ({ path: join(folder, name), suffix: name.slice(stem.length) }));
}

/** Returns a path such as `backups/lifethread.db.daily-2026-03-01-180500.db`. The time is in UTC. */
export function dailyCopyPath(databasePath: string, now: number): string {
  const time = new Date(now).toISOString().slice(0, 19).replace('T', '-').replaceAll(':', '');
  return join(backupFolderOf(databasePath), `${basename(databasePath)}.daily-${time}.db`);
}

/** Lists the daily copies, newest first. It skips any dated in the future, made when the host's clock was wrong. */
export function dailyCopies(databasePath: string, now: number): DailyCopy[] {
  return filesWithDatabasePrefix(databasePath, backupFolderOf(databasePath))
    .filter(({ suffix }) => DAILY_BACKUP_PATTERN.test(suffix))
    .map(({ path, suffix }) => ({ path, madeAt: Date.parse(suffix.replace(DAILY_BACKUP_PATTERN, '$1T$2:$3:$4Z')) }))
    .filter(({ madeAt }) => madeAt <= now)
    .sort((a, b) => b.madeAt - a.madeAt);
}

/** Deletes interrupted copies. A backup from an upgrade or pruning goes after 30 days, if a daily copy is newer. */
export function deletePartialAndOldBakFiles(databasePath: string, now: number): void {
  const newest = dailyCopies(databasePath, now)[0]?.madeAt ?? 0;
  const files = [dirname(databasePath), backupFolderOf(databasePath)].flatMap((folder) =>
    filesWithDatabasePrefix(databasePath, folder),
  );
  for (const { path, suffix } of files) {
    const finalSuffix = suffix.replace(PARTIAL_COPY_PATTERN, '');
    const isPartial = finalSuffix !== suffix;
    if (!UPGRADE_BACKUP_PATTERN.test(finalSuffix) && !(isPartial && DAILY_BACKUP_PATTERN.test(finalSuffix))) continue;
    const expiry = isPartial ? now - STALE_PARTIAL_MS : Math.min(now - BAK_RETENTION_MS, newest);
    if (statSync(path).mtimeMs < expiry) rmSync(path);
  }
}
