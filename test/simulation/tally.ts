import { commands } from '../../commands/index.js';
import { CALENDARS } from '../../src/calendar/built-in.js';
import { dateSchemas } from '../../src/store/schemas/parts.js';
import { eventsV4 } from '../../src/store/schemas/version-4.js';
import type { Move, Table, Turn } from './table.js';

/** What the run leaves to other tests, and why. */
const LEFT_TO_OTHERS = {
  'event legacy': 'Only version 1 wrote it. store/upgrades/version-1.test.ts reads it.',
  'event legacySecret': 'The same.',
  'event summed': 'It takes megabytes of history. store/limits.test.ts turns the limit down.',
  'event survivedMore': 'It takes thousands of checks. e2e/limits.test.ts rolls them.',
};

function everythingDeclared() {
  const ofCommands = commands.flatMap(({ name, options, buttons = [] }) => [
    `/${name}`,
    ...Object.keys(options).map((option) => `/${name} ${option}:`),
    ...buttons.map((button) => `button ${button.name}`),
  ]);
  const events = Object.keys(eventsV4(dateSchemas(CALENDARS.gregorian)));
  return [...ofCommands, ...events.map((type) => `event ${type}`)];
}

/** Counts what was tried, and what succeeded. */
export class Tally {
  played = 0;
  accepted = 0;
  private readonly declared = everythingDeclared();
  readonly successes = new Map<string, number>();

  /** The take-backs of changes that still stood, and why any were refused. */
  readonly takeBacks = { tried: 0, refusals: [] };

  noteMove(move: Move, { accepted, outcome }: Turn) {
    if (!move.input) return;
    const isTakeBack =
      move.input.id?.startsWith('takeback') || (move.input.name === 'campaign undo' && move.input.raw.change);
    if (
      isTakeBack &&
      !/^(There is no change|Change \d+ has been taken back|Only a GM|That button)/.test(outcome.message)
    ) {
      this.takeBacks.tried++;
      if (outcome.type === 'refusal') this.takeBacks.refusals.push(outcome.message);
    }
    this.played++;
    if (!accepted) return;
    this.accepted++;
    this.noteSuccess(move);
  }

  noteSuccess({ input }: Move) {
    if (input.type === 'button') return this.count(`button ${input.id.split(':')[0]}`);
    this.count(`/${input.name}`);
    for (const option of Object.keys(input.raw)) this.count(`/${input.name} ${option}:`);
  }

  noteEvents({ app }: Table) {
    const sql = "SELECT DISTINCT value ->> 'type' AS type FROM history, json_each(entries)";
    for (const { type } of app.db.all(sql)) this.count(`event ${type}`);
  }

  /** The commands, options, buttons and types of event that have not succeeded once. */
  get neverSucceeded() {
    return this.declared.filter((each) => !this.successes.has(each) && !(each in LEFT_TO_OTHERS));
  }

  private count(what: string) {
    this.successes.set(what, (this.successes.get(what) ?? 0) + 1);
  }
}
