import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { commands } from '../../commands/index.js';
import { panelReply } from '../../src/announce/panel.js';
import { tableView } from '../../src/campaign/table-view.js';
import { LIMITS } from '../../src/common/limits.js';
import type { Reply } from '../../src/reply.js';
import { DISCORD, TERMINAL } from '../../src/toolkit/request.js';
import { GM } from '../e2e/payloads.js';
import { wordsOf } from '../support/on-discord.js';
import { times } from '../support/times.js';
import { CHECKS, checkUndoAndRedo } from './checks.js';
import { dynastyOpening } from './dynasty.js';
import { drawCommand, drawMissing, drawMove, type Offer, press } from './moves.js';
import { type Random, randomFrom } from './random.js';
import { describeMove, type Move, Table } from './table.js';
import type { Tally } from './tally.js';
import { readable, repliesIn, Watchman } from './watchman.js';

/** A series of games. */
interface Run {
  tally: Tally;
  /** Its games are short, and aim at what has not succeeded yet. So each depends on those before it. */
  isSteered?: boolean;
  /** The game is played only to reach what has not succeeded yet, so it skips the checks that take moves of their own. */
  isHurried?: boolean;
}

const MOVES_BETWEEN_CHECKS = 16;
const CHANCE_OF_UNDO_CHECK = 0.08;
const CHANCE_OF_DYNASTY = 0.3;

/** The newest button or menu of each kind that anyone has been shown. */
class Offers {
  private readonly byKind = new Map<string, Offer>();

  private readonly tries = new Map<string, number>();

  notePress(id: string) {
    const [kind] = id.split(':');
    this.tries.set(kind, (this.tries.get(kind) ?? 0) + 1);
  }

  note(replies: readonly Reply[], user?: string) {
    for (const offer of replies.flatMap(({ buttons = [], menu = [] }) => [buttons, menu].flat())) {
      const kind = offer.id.split(':')[0] + (offer.options ? ' menu' : '');
      this.byKind.delete(kind);
      this.byKind.set(kind, { ...offer, user });
    }
  }

  /** The least pressed come last, and of those the newest. A campaign is started only at the start of a game. */
  get all() {
    const triesOf = ({ id }: Offer) => this.tries.get(id.split(':')[0]) ?? 0;
    const offers = [...this.byKind.values()].filter(({ id }) => !id.startsWith('start:'));
    return offers.sort((a, b) => triesOf(b) - triesOf(a));
  }
}

/** With TRANSCRIPT set to a file, every reply and every stored row goes there, so that two builds can be compared. */
function transcribe(entry: unknown) {
  if (!process.env.TRANSCRIPT) return;
  const withoutRealTimes = JSON.stringify(readable(entry)).replace(/"time":\d+/g, '"time":0');
  appendFileSync(process.env.TRANSCRIPT, `${withoutRealTimes}\n`);
}

function storedRows({ app }: Table) {
  const rows = ['campaigns', 'characters', 'history', 'changes', 'ticks', 'members'].flatMap((name) =>
    app.db.all(`SELECT * FROM ${name}`),
  );
  return rows.map(({ made_at: _realTime, ...row }) => row);
}

async function playAt(table: Table, random: Random, { tally, isSteered, isHurried }: Run, log: string[]) {
  const watchman = new Watchman(table);
  const offers = new Offers();
  const draw = (name: string) =>
    drawCommand(
      random,
      table.campaign,
      commands.find((command) => command.name === name),
    );
  async function play(move: Move) {
    log.push(describeMove(move));
    if (move.input && table.campaign && !isHurried && random.chance(CHANCE_OF_UNDO_CHECK))
      await checkUndoAndRedo(table, move);
    const turn = await watchman.watch(move);
    if (!turn.accepted) log.push(`  ${wordsOf(turn.outcome)}`);
    tally.noteMove(move, turn);
    if (move.input?.id) offers.notePress(move.input.id);
    const refusals = turn.outcome.type === 'refusal' && turn.outcome.buttons ? [{ buttons: turn.outcome.buttons }] : [];
    if (table.frontEnd.hasButtons) offers.note([...repliesIn(turn), ...refusals], move.user);
    transcribe([describeMove(move), turn.outcomes, turn.queued]);
  }

  while (!table.campaign) {
    const isByForm = table.frontEnd.hasButtons && random.chance(0.2);
    await play(isByForm ? { ...press(random, undefined, { id: 'start:0' }), user: GM } : await draw('campaign start'));
  }
  if (random.chance(CHANCE_OF_DYNASTY)) for await (const move of dynastyOpening(random, table)) await play(move);
  // Each table has its own ways, which take it where an even mix would not: to pages of reminders, say.
  const favourites = times(4, () => random.pick(commands));
  const length = isSteered ? 80 : random.pick([80, 160, 320]);
  for (let count = 1; count <= length; count++) {
    const steered =
      isSteered &&
      random.chance(isHurried ? 0.5 : 0.3) &&
      drawMissing(random, table.campaign, offers.all, tally.neverSucceeded);
    await play(await (steered || drawMove(random, table.campaign, offers.all, favourites)));
    if (count % MOVES_BETWEEN_CHECKS > 0) continue;
    if (table.frontEnd.hasButtons) offers.note([panelReply(tableView(table.campaign))]);
    if (isHurried) continue;
    const check = CHECKS[(count / MOVES_BETWEEN_CHECKS) % CHECKS.length];
    log.push(`(${check.name})`);
    await check(table, random, tally);
  }
  tally.noteEvents(table);
  transcribe(storedRows(table));
  while (table.campaign) await play(await draw('campaign delete'));
}

/** Plays one campaign from its start to its deletion. A failure names the seed and the last moves. */
export async function playGame(seed: string, run: Run) {
  // Short pages give a small cast buttons to turn them.
  Object.assign(LIMITS, { pageLines: 3 });
  const random = randomFrom(seed);
  const folder = mkdtempSync(join(tmpdir(), 'lifethread-'));
  const table = new Table(join(folder, 'lifethread.db'), random.chance(0.8) ? DISCORD : TERMINAL);
  const log = [];
  try {
    await playAt(table, random, run, log);
  } catch (error) {
    const again = run.isSteered ? '' : `To play this game again: GAME=${seed} npm run soak\n`;
    error.message += `\n\n${again}Its last moves:\n${log.slice(-12).join('\n')}`;
    throw error;
  } finally {
    table.close();
    rmSync(folder, { recursive: true });
  }
}
