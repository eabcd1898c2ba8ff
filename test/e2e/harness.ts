import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, vi } from 'vitest';
import { commands } from '../../commands/index.js';
import { parseLine } from '../../src/terminal/parse-line.js';
import { keepForNextTest, takeKept } from '../support/kept.js';
import { MAIN } from '../support/program.js';
import { openScene } from '../support/scene.js';
import { execSql, querySql } from '../support/sql.js';
import { TOKEN } from './gateway.js';
import { CHANNEL, clickPayload, commandPayload, formPayload, type Seat } from './payloads.js';
import { launch, untilPrinted } from './process.js';
import { startStandIn } from './stand-in.js';

export const LIFETHREAD = [process.execPath, MAIN];
const CLOCK = fileURLToPath(new URL('clock.cjs', import.meta.url));
const WITH_CLOCK = [process.execPath, '--require', CLOCK, MAIN];

/** All that a message says, without its markdown. */
export function textOf(...messages) {
  const parts = messages.flatMap(({ content, embeds }) => [
    content,
    ...embeds.flatMap((e) => [e.title, e.description, e.footer?.text]),
  ]);
  return parts
    .filter(Boolean)
    .join('\n')
    .replaceAll('\u00a0', ' ')
    .replace(/<(\/[a-z ]+):\d+>/g, '$1')
    .replace(/\\(.)|[*`]|__/g, '$1');
}

export function eventually(check: () => unknown) {
  return vi.waitFor(check, { timeout: 20_000, interval: 20 });
}

/** One terminal command, as its own process. */
export async function terminal(folder: string, args: string[], { input = '', env = {} } = {}) {
  const running = launch([...(env.CLOCK_SPEED ? WITH_CLOCK : LIFETHREAD), ...args], folder, env);
  running.child.stdin.end(input);
  const code = await running.exited;
  return { code, stdout: running.stdout, stderr: running.stderr };
}

/** A stand-in and a folder, with the bots that are started on them. */
async function createRig(standIn: object) {
  const folder = mkdtempSync(join(tmpdir(), 'lifethread-'));
  const discord = await startStandIn(standIn);
  const bots = [];
  async function close() {
    for (const bot of bots) bot.child.kill('SIGKILL');
    await Promise.all(bots.map((bot) => bot.exited));
    discord.stop();
    rmSync(folder, { recursive: true, force: true });
  }
  return { folder, discord, bots, databasePath: join(folder, 'data', 'lifethread.db'), close };
}

/** Whether the first bot is still running with nothing left to do, and Discord was never made to fail it. */
function isReusable({ discord, bots, databasePath }) {
  const isBusy = () =>
    querySql(databasePath, 'SELECT 1 FROM outbox UNION SELECT 1 FROM ticks UNION SELECT 1 FROM panels').length > 0;
  const isRunning = bots.length === 1 && !bots[0].child.killed && bots[0].child.exitCode === null;
  return isRunning && discord.isIdle() && !(existsSync(databasePath) && isBusy());
}

/** Empties the database and the stand-in, and has the bot forget how fast each user has been typing. */
async function resetRig({ discord, bots: [bot], databasePath }) {
  if (existsSync(databasePath)) {
    const tables = querySql(databasePath, "SELECT name FROM sqlite_schema WHERE type = 'table'");
    execSql(databasePath, `BEGIN IMMEDIATE; ${tables.map((name) => `DELETE FROM ${name};`).join(' ')} COMMIT`);
  }
  discord.reset();
  Object.assign(bot, { stdout: '', stderr: '' });
  process.kill(bot.child.pid, 'SIGUSR2');
  await untilPrinted(bot, 'An hour has passed');
}

/**
 * The stand-in, with the built bot connected to it. A test fails if the bot breaks a rule of Discord's or logs a secret.
 * With no options, the test may get the bot of the one before it in its file. `speed` makes the bot's waits shorter.
 */
export async function openDiscord(options = {}) {
  const { start = true, allowRejections = false, speed = 1, ...standIn } = options;
  const mayShare = Object.keys(options).length === 0;
  const kept = mayShare ? takeKept() : undefined;
  const rig = kept ?? (await createRig(standIn));
  const { folder, discord, bots, databasePath } = rig;
  onTestFinished(async ({ task }) => {
    if (mayShare && task.result.state === 'pass' && isReusable(rig)) await keepForNextTest(rig);
    else await rig.close();
    if (!allowRejections) expect(discord.rejections).toEqual([]);
    expect(bots.map((bot) => bot.stdout + bot.stderr).join()).not.toMatch(/stand-in\.token|token-\d|salt=|fated/);
  });

  const launchBot = (env = {}, command = WITH_CLOCK) => {
    bots.push(
      launch(command, folder, {
        DISCORD_TOKEN: TOKEN,
        DISCORD_API_URL: discord.apiUrl,
        LOG_LEVEL: 'trace',
        BACKUP_COPIES: '0',
        CLOCK_SPEED: String(speed),
        ...env,
      }),
    );
    return bots.at(-1);
  };
  const startBot = (command = WITH_CLOCK) => untilPrinted(launchBot({}, command), 'Invite');
  /** Resolves with the messages that followed, once the bot has logged that it is done with the interaction. */
  const deliver = async (payload, how = {}) => {
    const [before, bot] = [discord.messages.length, bots.at(-1)];
    const done = untilPrinted(bot, `"interaction":"${payload.id}"`, 'stderr', bot.stderr.length);
    void discord.interact(payload, how);
    await done;
    return discord.messages.slice(before);
  };
  const payloadOf = (seat: Seat, line: string, more = {}, focused?: string) => {
    const { name, raw } = parseLine(commands, line);
    return commandPayload(discord.commands, seat, name, { ...raw, ...more }, focused);
  };
  if (kept) await resetRig(kept);
  else if (start) await startBot();

  return Object.assign(discord, {
    folder,
    databasePath,
    launchBot,
    startBot,
    deliver,
    payloadOf,
    bot: () => bots.at(-1),
    type: (seat: Seat, line: string, more = {}) => deliver(payloadOf(seat, line, more)),
    click: (seat: Seat, message, label: string) => deliver(clickPayload(seat, message, label)),
    /** Fills in the form that was opened last, and sends it. */
    submit: (seat: Seat, typed: object) => deliver(formPayload(seat, discord.forms.at(-1), typed)),
    /** Presses a button, or picks from a menu, on the latest message that has it live. */
    tap(seat: Seat, label: string) {
      const offers = ({ components = [] }) =>
        components.flatMap((row) => row.components).flatMap((each) => each.options ?? each);
      const seen = discord.messages.filter(({ onlyFor }) => onlyFor === null || onlyFor === seat.user);
      return deliver(
        clickPayload(
          seat,
          seen.findLast((message) => offers(message).some((each) => each.label.startsWith(label) && !each.disabled)),
          label,
        ),
      );
    },
    upload: (bytes: Buffer, { size = bytes.length, delay = 0 } = {}) => ({
      file: { size, url: discord.host(bytes, delay) },
    }),
    async suggestions(seat: Seat, line: string, focused: string, typed = '') {
      return (await discord.interact(payloadOf(seat, line, { [focused]: typed }, focused))).choices.map(
        ({ value }) => value,
      );
    },
    seenBy: (user: string) => discord.messages.filter(({ onlyFor }) => onlyFor === null || onlyFor === user),
    /** Runs a GM's commands straight on the bot's database, to set a scene faster than one user may type. */
    arrange: (lines: string[], place = {}) => openScene(databasePath).arrange(lines, () => place),
    table: (channel = CHANNEL) =>
      discord.messages.filter((message) => message.channel === channel && message.onlyFor === null),
    say: async (seat: Seat, line: string, more = {}) => textOf(...(await deliver(payloadOf(seat, line, more)))),
    /** Types a command that asks a question, and agrees to it. */
    async agree(seat: Seat, line: string, more = {}) {
      const question = (await deliver(payloadOf(seat, line, more))).findLast(({ components }) => components?.length);
      const [{ label }] = question.components.at(-1).components;
      return textOf(...(await deliver(clickPayload(seat, question, label))));
    },
    /** Ends the bot, and starts another on the same database. */
    async restart(signal = 'SIGKILL') {
      bots.at(-1).child.kill(signal);
      await bots.at(-1).exited;
      await startBot();
    },
    /** How many messages the bot has yet to send. */
    waiting: () => querySql(databasePath, 'SELECT count(*) FROM outbox WHERE NOT held')[0],
  });
}

/** The same, after a GM has typed these lines. */
export async function openCampaign(...lines: string[]) {
  const discord = await openDiscord();
  await discord.arrange(lines);
  return discord;
}
