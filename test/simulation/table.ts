import { existsSync, rmSync } from 'node:fs';
import { expect } from 'vitest';
import { commands } from '../../commands/index.js';
import type { Campaign } from '../../src/campaign/campaign.js';
import type { Form } from '../../src/form.js';
import type { Reply } from '../../src/reply.js';
import { type App, createApp } from '../../src/runtime/app.js';
import { dispatch } from '../../src/runtime/dispatch.js';
import type { UserInput } from '../../src/runtime/input.js';
import { runDueClocks } from '../../src/runtime/running-clocks.js';
import { isLatestRevision, loadCampaign } from '../../src/store/campaigns.js';
import { type Database, openDatabase } from '../../src/store/database.js';
import { parseLine } from '../../src/terminal/parse-line.js';
import type { Outcome } from '../../src/toolkit/outcome.js';
import { type FrontEnd, NO_LOOKUPS, type RawOptions } from '../../src/toolkit/request.js';
import { ALICE, BOB, CHANNEL, GM, SERVER } from '../e2e/payloads.js';
import { writeEmptyDatabase } from '../support/empty-database.js';
import { queuedReplies } from '../support/outbox.js';
import { seedRandomBytes } from './stand-ins.js';

/** Alice and Bob are never GMs, and the GM always is. Carol is one at times. */
export const CAROL = '100000000000000004';
export const PLAYERS = [ALICE, BOB];

/** Something that one user does, with all that it leads to. The same move can be played at two tables. */
export interface Move {
  /** Seeds whatever the bot takes for random. */
  seed: string;
  user?: string;
  /** Another channel than the campaign's, or `dm`. */
  place?: string;
  input?: UserInput;
  /** In place of an input: so many real hours pass. */
  hours?: number;
  /** The user leaves a question unanswered. */
  declines?: boolean;
  fillIn?(form: Form): RawOptions;
}

/** How a move came out. */
export interface Turn {
  /** One for the input, and one for each question or form that it led to. */
  outcomes: Outcome[];
  outcome: Outcome;
  queued: { destination: string; reply: Reply }[];
  accepted: boolean;
}

export function typed(user: string, line: string, more = {}): Move {
  const { name, raw } = parseLine(commands, line);
  return { seed: line, user, input: { type: 'command', name, raw: { ...raw, ...more } } };
}

const tableOf = new WeakMap<Campaign, Table>();

/** The number of a campaign's latest change, which only its table knows. */
export function lastChangeOf(campaign: Campaign) {
  return tableOf.get(campaign).lastChange ?? 1;
}

/** One database with a campaign in it, played through the bot's one entrance. */
export class Table {
  readonly app: App;
  /** A second connection, which has none of the bot's caches. */
  readonly witness: Database;
  now = Date.parse('2026-01-01T12:00Z');
  private readonly reported = [];
  private turns = 0;
  private latest: Campaign | undefined;

  constructor(
    readonly path: string,
    readonly frontEnd: FrontEnd,
  ) {
    if (!existsSync(path)) writeEmptyDatabase(path);
    this.app = createApp(openDatabase(path), commands, (error) => this.reported.push(error));
    this.app.now = () => this.now;
    this.app.db.run('PRAGMA synchronous = OFF');
    this.witness = openDatabase(path);
  }

  get campaign(): Campaign {
    if (!this.latest || !isLatestRevision(this.app.db, this.latest)) this.latest = loadCampaign(this.app.db, 1);
    if (this.latest) tableOf.set(this.latest, this);
    return this.latest;
  }

  /** The id of the change that an undo would take back. */
  get lastChange(): number | null {
    return this.app.db.get('SELECT max(id) AS id FROM changes').id;
  }

  requestOf(user: string, place?: string) {
    const inDm = { server: null, channel: `7${user.slice(1)}` };
    const inServer = { server: SERVER, channel: place ?? CHANNEL };
    let where = place === 'dm' ? inDm : inServer;
    if (!this.frontEnd.hasChannels) where = { server: 'terminal', channel: null };
    const caller = { user, frontEnd: this.frontEnd, parent: null, managesServer: false, ...where };
    return { id: null, caller, maxFileBytes: 1e7, ...NO_LOOKUPS };
  }

  /** Plays a move through its questions and its form. Nothing may fail inside, and a refusal may write nothing. */
  async play(move: Move): Promise<Turn> {
    const outcomes = [];
    if (move.hours) {
      seedRandomBytes(move.seed);
      this.now += move.hours * 3_600_000;
      await runDueClocks(this.app, () => undefined);
      outcomes.push({ type: 'done', messages: [] });
    }
    let next = move.input && { input: move.input };
    while (next) {
      if (outcomes.length > 4) throw new Error('It keeps asking');
      outcomes.push(await this.send(move, outcomes.length, next));
      next = this.sequelOf(move, outcomes.at(-1), next.input);
    }
    expect(this.reported, 'what failed inside the bot').toEqual([]);
    const queued = queuedReplies(this.app.db).map(({ destination, reply }) => ({ destination, reply }));
    this.app.db.run('DELETE FROM outbox');
    const outcome = outcomes.at(-1);
    return { outcomes, outcome, queued, accepted: outcome.type === 'done' };
  }

  /** Plays a line that must be accepted. */
  async run(line: string, user = GM, more = {}): Promise<Turn> {
    const turn = await this.play({ ...typed(user, line, more), seed: `${line}/${this.turns++}` });
    if (!turn.accepted) throw new Error(`${line} was refused: ${turn.outcome.message}`);
    return turn;
  }

  /** Another table beside this one, which is closed when `work` is done. It is a copy, unless it is to be `empty`. */
  async withOther<Result>(kind: 'copy' | 'empty', work: (other: Table) => Promise<Result>): Promise<Result> {
    const path = `${this.path}.${this.turns++}`;
    if (kind === 'copy') this.app.db.run('VACUUM INTO ?', path);
    const other = Object.assign(new Table(path, this.frontEnd), { now: this.now, turns: this.turns });
    try {
      return await work(other);
    } finally {
      other.close();
    }
  }

  close() {
    this.witness.close();
    this.app.db.close();
    rmSync(this.path);
  }

  private async send({ seed, user, place }: Move, step: number, { input, confirmed = false }) {
    const writes = () => this.witness.get('PRAGMA data_version').data_version;
    const before = { writes: writes(), revision: this.campaign?.revision };
    seedRandomBytes(`${seed}/${step}`);
    const outcome = await dispatch(this.app, { ...this.requestOf(user, place), confirmed }, input);
    if (outcome.type === 'refusal' && writes() !== before.writes) throw new Error('A refusal wrote to the database');
    if (outcome.type === 'question' && this.campaign?.revision !== before.revision)
      throw new Error('A question changed the campaign');
    return outcome;
  }

  private sequelOf(move: Move, outcome: Outcome, input: UserInput) {
    if (outcome.type === 'done' && outcome.form) return { input: { ...input, values: move.fillIn(outcome.form) } };
    if (outcome.type !== 'question' || move.declines) return undefined;
    if (!outcome.buttons) return { input, confirmed: true };
    const [button] = outcome.buttons;
    return {
      input: button
        ? { type: 'button', id: button.id }
        : { type: 'button', id: outcome.menus[0].id, values: { choice: '1' } },
    };
  }
}

export function describeMove({ user, place, input, hours }: Move) {
  if (hours) return `${hours} hours pass`;
  const who = { [GM]: 'GM', [ALICE]: 'Alice', [BOB]: 'Bob', [CAROL]: 'Carol' }[user];
  const values = Object.entries(input.raw ?? input.values ?? {}).map(([name, value]) => `${name}:${value}`);
  const what = input.type === 'button' ? `[${input.id}]` : `/${input.name}`;
  return `${who}${place === 'dm' ? ' (DM)' : ''}> ${what} ${values.join(' ')}`;
}
