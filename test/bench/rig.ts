import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { commands } from '../../commands/index.js';
import { registrationOf } from '../../src/discord/registration.js';
import { parseLine } from '../../src/terminal/parse-line.js';
import { TOKEN } from '../e2e/gateway.js';
import { commandPayload, type Seat } from '../e2e/payloads.js';
import { launch, untilPrinted } from '../e2e/process.js';
import { startStandIn } from '../e2e/stand-in.js';
import { openScene } from '../support/scene.js';

const root = mkdtempSync(join(tmpdir(), 'lifethread-bench-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));

export const built = (path: string) => fileURLToPath(new URL(path, import.meta.url));
export const MAIN = built('../../src/main.js');
export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** A database of its own, and a GM who runs real commands on it. */
export function openStore() {
  const folder = mkdtempSync(join(root, 'store-'));
  const { app, run, arrange } = openScene(join(folder, 'data', 'lifethread.db'));
  let keys = 0;
  /** New dice, the same in every run, so that a median does not hang on how long one party's lives happen to be. */
  const rekey = () => app.db.run('UPDATE campaigns SET key = ?', String(keys++).padStart(64, '0'));
  return { folder, app, run, arrange, rekey };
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
