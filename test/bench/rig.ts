import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { commands } from '../../commands/index.js';
import { registrationOf } from '../../src/discord/registration.js';
import { parseLine } from '../../src/terminal/parse-line.js';
import { TOKEN } from '../e2e/gateway.js';
import { commandPayload, inChannel, type Seat } from '../e2e/payloads.js';
import { launch, untilPrinted } from '../e2e/process.js';
import { startStandIn } from '../e2e/stand-in.js';
import { fixKey } from '../support/campaign-key.js';
import { openScene } from '../support/scene.js';

const root = mkdtempSync(join(tmpdir(), 'lifethread-bench-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));

export const built = (path: string) => fileURLToPath(new URL(path, import.meta.url));
export const MAIN = resolve('dist/src/main.js');
export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const scratchFolder = () => mkdtempSync(join(root, 'scratch-'));

/** A database of its own, and a GM who runs real commands on it. */
export function openStore() {
  const folder = scratchFolder();
  const { app, type, run, arrange, requestOf } = openScene(join(folder, 'data', 'lifethread.db'));
  let keys = 0;
  /** New dice, the same in every run, so that a median does not hang on how long one party's lives happen to be. */
  const rekey = () => fixKey(app, String(keys++));
  return { folder, app, requestOf, type, run, arrange, rekey };
}

const registered = registrationOf(commands);

export function payloadOf(seat: Seat, line: string, more = {}) {
  const { name, raw } = parseLine(commands, line);
  return commandPayload(registered, seat, name, { ...raw, ...more });
}

/** A bot as its own process, on a stand-in of its own. */
export async function startBot(folder: string, ...args: string[]) {
  const discord = await startStandIn();
  const bot = launch([process.execPath, ...args], folder, { DISCORD_TOKEN: TOKEN, DISCORD_API_URL: discord.apiUrl });
  process.on('exit', () => bot.child.kill());
  await untilPrinted(bot, 'Invite');
  const stop = async () => {
    bot.child.kill();
    await bot.exited;
    discord.stop();
  };
  return { discord, bot, stop };
}

/** The median milliseconds of each contender. They take turns, so that a busy moment costs both alike. */
export async function sideBySide(rounds: number, contenders: (() => unknown)[], between?: (index: number) => unknown) {
  const samples = contenders.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, contender] of contenders.entries()) {
      const start = performance.now();
      await contender();
      samples[index].push(performance.now() - start);
      await between?.(index);
    }
  }
  return samples.map(median);
}

export interface Comparison {
  measure: string;
  beside: string;
  figures: number[];
  unit: string;
  most: number;
}

/** The resident size of a process and its children. */
async function mebibytesOf(pid: number) {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
  const rows = stdout.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  return rows.reduce((sum, [own, parent, size]) => (own === pid || parent === pid ? sum + size / 1024 : sum), 0);
}

let rollers = 0n;

/** Has other users roll, one every 50 ms, until some work is done. Gives their longest wait, and the most memory. */
export async function whileOthersRoll({ discord, bot }, work: Promise<unknown>) {
  let [done, longest, largest] = [false, 0, 0];
  const finished = work.finally(() => {
    done = true;
  });
  while (!done) {
    const start = performance.now();
    await discord.interact(payloadOf(inChannel(String(10n ** 17n + 1000n + rollers++)), '/deathage race:gray elf'));
    longest = Math.max(longest, performance.now() - start);
    largest = Math.max(largest, (await Promise.all([mebibytesOf(bot.child.pid), sleep(50)]))[0]);
  }
  await finished;
  return [Math.round(longest), Math.round(largest)];
}
