import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { StoreError } from '../common/index.js';
import { repeatForever } from '../discord/repeat.js';
import type { App } from '../runtime/app.js';
import type { Settings } from '../settings.js';
import { DAY_MS, dailyCopies, dailyCopyPath, deletePartialAndOldBakFiles } from '../store/backups.js';
import { expireQuestions } from '../store/questions.js';

const HOUSEKEEPING_MS = 10 * 60_000;

/** Runs `lifethread backup`. Copying and checking a large database takes seconds, which would block the bot. */
async function backUpInAnotherProcess(databasePath: string, file: string): Promise<void> {
  const child = fork(new URL('main.js', import.meta.url), ['backup', resolve(file)], {
    env: { ...process.env, DATABASE_PATH: databasePath },
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  const [printed, [exitCode]] = await Promise.all([text(child.stderr as Readable), once(child, 'close')]);
  if (exitCode !== 0)
    throw new StoreError(`The daily backup failed, and the earlier copies were kept. ${printed.trim()}`);
}

/** Copies the database if the newest copy is a day old. Once that succeeds, it keeps only the newest `backupCopies`. */
export async function rotateDailyBackups(
  { databasePath, backupCopies }: Settings,
  now: number,
  backUp: typeof backUpInAnotherProcess,
): Promise<void> {
  const [newest] = dailyCopies(databasePath, now);
  if (backupCopies === 0 || !existsSync(databasePath) || (newest && now - newest.madeAt < DAY_MS)) return;
  await backUp(databasePath, dailyCopyPath(databasePath, now));
  for (const { path } of dailyCopies(databasePath, now).slice(backupCopies)) rmSync(path);
}

/** Starts the background jobs that make daily backups and delete expired backups and questions. */
export function startHousekeeping(app: App, settings: Settings): void {
  void repeatForever(app, 'backing up', HOUSEKEEPING_MS, () =>
    rotateDailyBackups(settings, app.now(), backUpInAnotherProcess),
  );
  void repeatForever(app, 'deleting old copies', HOUSEKEEPING_MS, async () => {
    deletePartialAndOldBakFiles(settings.databasePath, app.now());
    await expireQuestions(app.db, app.now() - DAY_MS);
  });
}
