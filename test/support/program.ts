import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';

export const MAIN = fileURLToPath(new URL('../../dist/src/main.js', import.meta.url));
export const KILL_AT = fileURLToPath(new URL('kill-at.cjs', import.meta.url));

/** Runs the built program on a database. With `killAt`, it is killed just before the first SQL that matches. */
export function runProgram(databasePath: string, args: string[], killAt?: RegExp) {
  return spawnSync(process.execPath, [...(killAt ? ['--require', KILL_AT] : []), MAIN, ...args], {
    cwd: dirname(databasePath),
    env: { DATABASE_PATH: databasePath, KILL_AT_SQL: killAt?.source },
    encoding: 'utf8',
  });
}
