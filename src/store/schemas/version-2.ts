import { z } from 'zod';
import { type Calendar, hasDay } from '../../calendar/calendar.js';
import type { Character } from '../../campaign/character.js';
import { KINDS } from '../../campaign/character.js';
import type { Party } from '../../campaign/clocks.js';
import type { Action, Fact } from '../../campaign/events.js';
import type { Reminder } from '../../campaign/reminders.js';
import { tidy } from '../../input/normalise.js';
import { listOf, nameSchema } from '../../input/schema.js';
import { LIMITS } from '../../limits.js';
import { CATEGORY_KEYS } from '../../rules/ruleset.js';
import { SCORE_KEYS } from '../../rules/scores.js';
import type { Step } from '../../rules/step.js';
import { isCountable } from '../import-validation.js';
import {
  characterBasics,
  characterId,
  checkLine,
  count,
  day,
  dayOfYear,
  deathAge,
  dice,
  type ExportFormat,
  fateWith,
  MOST_STEPS,
  opening,
  scores,
  sentence,
  sha256,
  years,
} from './parts.js';

type Tagged = { readonly type: string };
type OfType<Union, Type> = Union extends Tagged ? (Type extends Union['type'] ? Omit<Union, 'type'> : never) : never;

/** A schema for a tagged union, from the fields of each type. Leaving out a type or a field does not compile. */
function tagged<Union extends Tagged>(
  types: { readonly [Type in Union['type']]: z.ZodType<OfType<Union, Type>> & Pick<z.ZodObject, 'shape'> },
  shared: z.ZodRawShape = {},
): z.ZodType<Union> {
  const options: z.ZodObject[] = Object.entries<Pick<z.ZodObject, 'shape'>>(types).map(([type, { shape }]) =>
    z.object({ type: z.literal(type), ...shape, ...shared }),
  );
  return z.discriminatedUnion('type', options as [z.ZodObject], 'is not a known type') as z.ZodType as z.ZodType<Union>;
}

const { object } = z;
const words = z.string().max(1000).transform(tidy);
const category = z.enum(CATEGORY_KEYS);
const flag = z.boolean();

const clockId = z.string().regex(/^(main|[0-9a-f]{6})$/, 'is not the id of a party');

/** A party's channel stays behind, since an import may be in another server. */
export const partySchema: z.ZodType<Party> = object({ id: clockId, name: nameSchema, today: day }).transform(
  (party) => ({ ...party, channel: null, claim: 0 }),
);

export const reminderSchema: z.ZodType<Reminder> = object({
  id: z.string().regex(/^r[0-9a-f]{6}$/, 'is not the id of a reminder'),
  text: z.string().min(1).max(200).transform(tidy),
  by: nameSchema.nullable(),
  party: clockId,
  character: characterId.nullable(),
  first: day,
  every: object({ years: count, months: count, days: count }).nullable(),
  fired: count,
  secret: flag,
  stops: flag,
});

/** The dates in an event are put into words in the campaign's calendar, so each must be one of its own. */
export function formatV2(calendar: Calendar): ExportFormat {
  const date = day.refine((each) => isCountable(calendar, each), 'is out of range');
  const on = dayOfYear.refine((each) => hasDay(calendar, each), 'is a day that the calendar lacks');
  const birthDate = on.safeExtend({ year: years });
  const [ofAge, ofDay, ofYears] = [object({ age: years }), object({ day: on }), object({ years })];

  const step = tagged<Step>(
    {
      deathRow: object({ category, end: z.enum(['lowest', 'highest']), age: years }),
      mainDie: object({ years, yearsPerPip: count.min(1) }),
      fineDie: ofYears,
      baseAge: object({ age: years, of: words.optional() }),
      years: object({ years, of: words.optional() }),
      multiClassYears: ofYears,
      sum: object({ start: years, terms: listOf(years, MOST_STEPS) }),
      classMaximum: object({ of: words, formula: words, age: years }),
      greatestAge: ofAge,
      enteredAge: ofAge,
      ageWithin: object({ least: count, most: count, age: count }),
      constitution: object({ con: count }),
      deathDay: ofDay,
      enteredDay: ofDay,
      birthday: ofDay,
      check: object({ con: count, chance: count, survived: flag }),
      months: object({ line: checkLine, months: years }),
      days: object({ days: count }),
      backfire: object({ risk: count, backfired: flag }),
      legacy: object({ meaning: sentence, value: sentence.optional() }),
    },
    { dice: dice.optional() },
  );
  const working = listOf(step, MOST_STEPS);

  const [named, bare] = [object({ name: words }), object({})];
  const action = tagged<Action>({
    add: named,
    edit: named,
    remove: named,
    death: named,
    raise: named,
    check: named,
    setCheck: named,
    setFate: named,
    reveal: named,
    tellAge: named,
    tellDay: named,
    pause: named,
    resume: named,
    reincarnate: named,
    birth: named,
    family: named,
    move: named,
    addParty: named,
    editParty: named,
    removeParty: named,
    remind: named,
    unremind: named,
    quietDays: object({ days: count }),
    advanceAll: bare,
    running: bare,
    magic: object({ cause: words, names: listOf(words, 3), count }),
    advance: object({ from: date, to: date, party: words.optional() }),
    strike: ofDay,
    restore: ofDay,
    rules: bare,
    roster: bare,
    link: bare,
    settings: bare,
    appointGm: bare,
    removeGm: bare,
    legacy: object({ text: sentence }),
  });

  const death = object({ age: deathAge, on, working });
  const moved = { before: scores, after: scores };
  const value = z.union([words, years]);
  const legacy = object({
    kind: words,
    text: sentence,
    working: working.optional(),
    seal: sha256.optional(),
    opening: opening.optional(),
  });
  const event = tagged<Fact>(
    {
      joined: object({ age: count, category: category.optional(), birthday: on, working }),
      scored: object({
        given: scores,
        after: scores.optional(),
        byTheBook: z.partialRecord(z.enum(SCORE_KEYS), years),
      }),
      aged: object({ to: category.optional(), age: count, lived: years, ...moved }),
      magic: object({
        cause: words,
        from: count,
        to: count,
        days: years.optional(),
        years: years.optional(),
        backfired: flag,
        working,
      }),
      died: object({ age: count, cause: words, on: date.optional(), working: working.optional() }),
      survival: object({ roll: z.enum(['shock', 'raising']), survived: flag.optional(), working }),
      reincarnated: object({ race: words, age: count }),
      paused: object({ age: count, reason: words }),
      resumed: object({ age: count, next: date }),
      linked: object({ relation: z.enum(['parents', 'spouses']), name: words, linked: flag }),
      diedOfAge: object({ age: count, overcome: flag.optional(), lineIfRaised: checkLine.optional() }),
      raised: ofAge,
      edited: object({
        field: z.enum(['name', 'class', 'race', 'age', 'potions', 'kind', 'tags']),
        from: value,
        to: value,
      }),
      redated: object({ from: birthDate, to: birthDate, age: count }),
      rescored: object(moved),
      newPlayer: bare,
      moved: object({ party: words, age: count.optional() }),
      auto: object({ on: flag }),
      noted: object({ note: words }),
      left: bare,
      imported: bare,
      summed: object({ count }),
      shown: object({ seal: sha256.optional() }),
      undone: object({ action }),
      legacy,
      legacySecret: legacy,
      sealed: object({ seal: sha256, replaces: sha256.optional() }),
      opened: death.extend({ opening, altered: flag.optional() }),
      altered: death,
      foretold: object({ age: deathAge.optional(), on: on.optional() }),
      fated: death,
      refated: death,
      overdue: object({ years, until: date.optional() }),
      scheduled: object({
        line: checkLine,
        due: date,
        reconstructed: flag,
        remark: z.enum(['passed', 'fromRaising']).optional(),
        working,
      }),
      checked: object({ line: checkLine, survived: flag, label: words.optional(), working }),
      checkDropped: object({ line: checkLine, firstAge: count }),
      checkDue: object({ line: checkLine }),
      checkSet: object({ line: checkLine, due: date.nullable() }),
      survivedMore: object({ count }),
    },
    { day, hidden: z.literal(true).optional() },
  );

  const kept = object({ fate: fateWith(working), revealed: fateWith(working).nullable() });
  const shelved = listOf(kept.extend({ lifespan: nameSchema }), LIMITS.shelvedFates);
  const mortality = z.discriminatedUnion(
    'kind',
    [
      object({ kind: z.literal('deathAge'), ...kept.shape, shelved }),
      object({ kind: z.literal('fateChecks'), line: checkLine, due: day.nullable() }),
    ],
    'is not a known way of dying',
  );
  const character = characterBasics.extend({
    playerLabel: nameSchema.nullable(),
    party: clockId,
    kind: z.enum(KINDS),
    tags: listOf(nameSchema, LIMITS.tags),
    note: words,
    auto: flag.nullable(),
    livesAs: nameSchema.nullable(),
    ageing: birthDate.safeExtend({ since: date, lived: years }).nullable(),
    pausedOn: date.nullable(),
    pauseReason: words,
    death: characterBasics.shape.death.unwrap().extend({ final: flag.optional() }).nullable(),
    interludes: listOf(
      object({
        type: z.enum(['dead', 'reborn', 'paused']),
        from: date,
        to: date,
        cause: words,
        body: object({ race: words, lifespan: words }).optional(),
      }),
      LIMITS.interludes,
    ),
    parents: listOf(characterId, 2),
    spouses: listOf(characterId, 50),
    mortality,
  });
  return { character: character satisfies z.ZodType<Character>, event };
}
