import { z } from 'zod';
import type { Calendar } from '../../calendar/calendar.js';
import { tidy } from '../../input/normalise.js';
import { listOf, nameSchema, UNNAMED } from '../../input/schema.js';
import {
  category,
  characterBasics,
  characterId,
  checkLine,
  clockId,
  count,
  type Dates,
  datesOf,
  day,
  death,
  deathAge,
  dice,
  fateWith,
  flag,
  MOST_STEPS,
  opening,
  scoreKey,
  scores,
  sentence,
  sha256,
  unionByType,
  words,
  years,
} from './parts.js';

// Format version 2, as commit 6052978 released it. It is never edited. Later versions build on its pieces.

export const partyV2 = z.object({ id: clockId, name: nameSchema, today: day });

export const durationV2 = z.object({ years: count, months: count, days: count });

export const reminderV2 = z.object({
  id: z.string().regex(/^r[0-9a-f]{6}$/, 'is not the id of a reminder'),
  text: z
    .string()
    .min(1)
    .max(200)
    .transform((text) => tidy(text) || UNNAMED),
  by: nameSchema.nullable(),
  party: clockId,
  character: characterId.nullable(),
  first: day,
  every: durationV2.nullable(),
  fired: count,
  secret: flag,
  stops: flag,
});

/** The fields of each type of line in a roll's working. */
export function stepsV2({ on }: Dates) {
  return {
    deathRow: { category, end: z.enum(['lowest', 'highest']), age: years },
    mainDie: { years, yearsPerPip: count.min(1) },
    fineDie: { years },
    baseAge: { age: years, of: words.optional() },
    years: { years, of: words.optional() },
    multiClassYears: { years },
    sum: { start: years, terms: listOf(years, MOST_STEPS) },
    classMaximum: { of: words, formula: words, age: years },
    greatestAge: { age: years },
    enteredAge: { age: years },
    ageWithin: { least: count, most: count, age: count },
    constitution: { con: count },
    deathDay: { day: on },
    enteredDay: { day: on },
    birthday: { day: on },
    check: { con: count, chance: count, survived: flag },
    months: { line: checkLine, months: years },
    days: { days: count },
    backfire: { risk: count, backfired: flag },
    legacy: { meaning: sentence, value: sentence.optional() },
  };
}

/** The fields of each type of action. */
export function actionsV2({ date, on }: Dates) {
  const named = { name: words };
  return {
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
    quietDays: { days: count },
    advanceAll: {},
    running: {},
    magic: { cause: words, names: listOf(words, 3), count },
    advance: { from: date, to: date, party: words.optional() },
    strike: { day: on },
    restore: { day: on },
    rules: {},
    roster: {},
    link: {},
    settings: {},
    appointGm: {},
    removeGm: {},
    legacy: { text: sentence },
  };
}

/** The fields of each type of event. */
export function eventsV2<Working, Action>(
  { date, on, birthDate }: Dates,
  working: z.ZodType<Working>,
  action: z.ZodType<Action>,
) {
  const toldDeath = { age: deathAge, on, working };
  const moved = { before: scores, after: scores };
  const value = z.union([words, years]);
  const legacy = {
    kind: words,
    text: sentence,
    working: working.optional(),
    seal: sha256.optional(),
    opening: opening.optional(),
  };
  return {
    joined: { age: count, category: category.optional(), birthday: on, working },
    scored: {
      given: scores,
      after: scores.optional(),
      byTheBook: z.partialRecord(scoreKey, years),
    },
    aged: { to: category.optional(), age: count, lived: years, ...moved },
    magic: {
      cause: words,
      from: count,
      to: count,
      days: years.optional(),
      years: years.optional(),
      backfired: flag,
      working,
    },
    died: { age: count, cause: words, on: date.optional(), working: working.optional() },
    survival: { roll: z.enum(['shock', 'raising']), survived: flag.optional(), working },
    reincarnated: { race: words, age: count },
    paused: { age: count, reason: words },
    resumed: { age: count, next: date },
    linked: { relation: z.enum(['parents', 'spouses']), name: words, linked: flag },
    diedOfAge: { age: count, overcome: flag.optional(), lineIfRaised: checkLine.optional() },
    raised: { age: years },
    edited: {
      field: z.enum(['name', 'class', 'race', 'age', 'potions', 'kind', 'tags']),
      from: value,
      to: value,
    },
    redated: { from: birthDate, to: birthDate, age: count },
    rescored: moved,
    newPlayer: {},
    moved: { party: words, age: count.optional() },
    auto: { on: flag },
    noted: { note: words },
    left: {},
    imported: {},
    summed: { count },
    shown: { seal: sha256.optional() },
    undone: { action },
    legacy,
    legacySecret: legacy,
    sealed: { seal: sha256, replaces: sha256.optional() },
    opened: { ...toldDeath, opening, altered: flag.optional() },
    altered: toldDeath,
    foretold: { age: deathAge.optional(), on: on.optional() },
    fated: toldDeath,
    refated: toldDeath,
    overdue: { years, until: date.optional() },
    scheduled: {
      line: checkLine,
      due: date,
      reconstructed: flag,
      remark: z.enum(['passed', 'fromRaising']).optional(),
      working,
    },
    checked: { line: checkLine, survived: flag, label: words.optional(), working },
    checkDropped: { line: checkLine, firstAge: count },
    checkDue: { line: checkLine },
    checkSet: { line: checkLine, due: date.nullable() },
    survivedMore: { count },
  };
}

export const EVERY_STEP_V2 = { dice: dice.optional() };
export const EVERY_EVENT_V2 = { day, hidden: z.literal(true).optional() };

export const deathV2 = death.extend({ final: flag.optional() });

export function interludeV2({ date }: Dates) {
  return z.object({
    type: z.enum(['dead', 'reborn', 'paused']),
    from: date,
    to: date,
    cause: words,
    body: z.object({ race: words, lifespan: words }).optional(),
  });
}

function mortalityV2<Working>(working: z.ZodType<Working>) {
  const kept = z.object({ fate: fateWith(working), revealed: fateWith(working).nullable() });
  const shelved = listOf(kept.extend({ lifespan: nameSchema }), 12);
  return z.discriminatedUnion(
    'kind',
    [
      z.object({ kind: z.literal('deathAge'), ...kept.shape, shelved }),
      z.object({ kind: z.literal('fateChecks'), line: checkLine, due: day.nullable() }),
    ],
    'is not a known way of dying',
  );
}

export function characterV2<Working>(dates: Dates, working: z.ZodType<Working>) {
  return characterBasics.extend({
    playerLabel: nameSchema.nullable(),
    party: clockId,
    kind: z.enum(['pc', 'henchman', 'npc']),
    tags: listOf(nameSchema, 12),
    note: words,
    auto: flag.nullable(),
    livesAs: nameSchema.nullable(),
    ageing: dates.birthDate.safeExtend({ since: dates.date, lived: years }).nullable(),
    pausedOn: dates.date.nullable(),
    pauseReason: words,
    death: deathV2.nullable(),
    interludes: listOf(interludeV2(dates), 40),
    parents: listOf(characterId, 2),
    spouses: listOf(characterId, 50),
    mortality: mortalityV2(working),
  });
}

export function formatV2(calendar: Calendar) {
  const dates = datesOf(calendar);
  const working = listOf(unionByType(stepsV2(dates), EVERY_STEP_V2), MOST_STEPS);
  const action = unionByType(actionsV2(dates), {});
  const event = unionByType(eventsV2(dates, working, action), EVERY_EVENT_V2);
  return { working, action, event, character: characterV2(dates, working) };
}

type FormatV2 = ReturnType<typeof formatV2>;

export type WorkingV2 = z.output<FormatV2['working']>;
export type ActionV2 = z.output<FormatV2['action']>;
export type EventV2 = z.output<FormatV2['event']>;
export type CharacterV2 = z.output<FormatV2['character']>;

/** What a change replaced. Its settings are columns of the campaign's row, and most of those hold JSON. */
export interface ReplacedV2<Character = CharacterV2> {
  readonly settings: Readonly<Record<string, string | number | null>>;
  readonly gms?: readonly string[];
  readonly characters: Readonly<Record<string, Character | null>>;
}
