import { z } from 'zod';
import type { Calendar } from '../../calendar/calendar.js';
import { sanitiseText } from '../../input/normalise.js';
import { listOf, nameSchema, UNNAMED } from '../../input/schema.js';
import {
  category,
  characterBasics,
  characterId,
  checkLine,
  clockId,
  count,
  type DateSchemas,
  dateSchemas,
  day,
  death,
  deathAge,
  dice,
  fateSchema,
  flag,
  longText,
  MAX_STEPS,
  opening,
  scoreKey,
  scores,
  sha256,
  shortText,
  unionByType,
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
    .transform((text) => sanitiseText(text) || UNNAMED),
  by: nameSchema.nullable(),
  party: clockId,
  character: characterId.nullable(),
  first: day,
  every: durationV2.nullable(),
  fired: count,
  secret: flag,
  stops: flag,
});

export function stepsV2({ on }: DateSchemas) {
  return {
    deathRow: { category, end: z.enum(['lowest', 'highest']), age: years },
    mainDie: { years, yearsPerPip: count.min(1) },
    fineDie: { years },
    baseAge: { age: years, of: shortText.optional() },
    years: { years, of: shortText.optional() },
    multiClassYears: { years },
    sum: { start: years, terms: listOf(years, MAX_STEPS) },
    classMaximum: { of: shortText, formula: shortText, age: years },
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
    legacy: { meaning: longText, value: longText.optional() },
  };
}

export function actionsV2({ date, on }: DateSchemas) {
  const named = { name: shortText };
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
    magic: { cause: shortText, names: listOf(shortText, 3), count },
    advance: { from: date, to: date, party: shortText.optional() },
    strike: { day: on },
    restore: { day: on },
    rules: {},
    roster: {},
    link: {},
    settings: {},
    appointGm: {},
    removeGm: {},
    legacy: { text: longText },
  };
}

export function eventsV2<Steps, Action>(
  { date, on, birthDate }: DateSchemas,
  working: z.ZodType<Steps>,
  action: z.ZodType<Action>,
) {
  const deathFields = { age: deathAge, on, working };
  const scoreChange = { before: scores, after: scores };
  const value = z.union([shortText, years]);
  const legacy = {
    kind: shortText,
    text: longText,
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
    aged: { to: category.optional(), age: count, lived: years, ...scoreChange },
    magic: {
      cause: shortText,
      from: count,
      to: count,
      days: years.optional(),
      years: years.optional(),
      backfired: flag,
      working,
    },
    died: { age: count, cause: shortText, on: date.optional(), working: working.optional() },
    survival: { roll: z.enum(['shock', 'raising']), survived: flag.optional(), working },
    reincarnated: { race: shortText, age: count },
    paused: { age: count, reason: shortText },
    resumed: { age: count, next: date },
    linked: { relation: z.enum(['parents', 'spouses']), name: shortText, linked: flag },
    diedOfAge: { age: count, overcome: flag.optional(), lineIfRaised: checkLine.optional() },
    raised: { age: years },
    edited: {
      field: z.enum(['name', 'class', 'race', 'age', 'potions', 'kind', 'tags']),
      from: value,
      to: value,
    },
    redated: { from: birthDate, to: birthDate, age: count },
    rescored: scoreChange,
    newPlayer: {},
    moved: { party: shortText, age: count.optional() },
    auto: { on: flag },
    noted: { note: shortText },
    left: {},
    imported: {},
    summed: { count },
    shown: { seal: sha256.optional() },
    undone: { action },
    legacy,
    legacySecret: legacy,
    sealed: { seal: sha256, replaces: sha256.optional() },
    opened: { ...deathFields, opening, altered: flag.optional() },
    altered: deathFields,
    foretold: { age: deathAge.optional(), on: on.optional() },
    fated: deathFields,
    refated: deathFields,
    overdue: { years, until: date.optional() },
    scheduled: {
      line: checkLine,
      due: date,
      reconstructed: flag,
      remark: z.enum(['passed', 'fromRaising']).optional(),
      working,
    },
    checked: { line: checkLine, survived: flag, label: shortText.optional(), working },
    checkDropped: { line: checkLine, firstAge: count },
    checkDue: { line: checkLine },
    checkSet: { line: checkLine, due: date.nullable() },
    survivedMore: { count },
  };
}

export const SHARED_STEP_FIELDS_V2 = { dice: dice.optional() };
export const SHARED_EVENT_FIELDS_V2 = { day, hidden: z.literal(true).optional() };

export const deathV2 = death.extend({ final: flag.optional() });

export function interludeV2({ date }: DateSchemas) {
  return z.object({
    type: z.enum(['dead', 'reborn', 'paused']),
    from: date,
    to: date,
    cause: shortText,
    body: z.object({ race: shortText, lifespan: shortText }).optional(),
  });
}

function mortalityV2<Steps>(working: z.ZodType<Steps>) {
  const kept = z.object({ fate: fateSchema(working), revealed: fateSchema(working).nullable() });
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

export function characterV2<Steps>(dates: DateSchemas, working: z.ZodType<Steps>) {
  return characterBasics.extend({
    playerLabel: nameSchema.nullable(),
    party: clockId,
    kind: z.enum(['pc', 'henchman', 'npc']),
    tags: listOf(nameSchema, 12),
    note: shortText,
    auto: flag.nullable(),
    livesAs: nameSchema.nullable(),
    ageing: dates.birthDate.safeExtend({ since: dates.date, lived: years }).nullable(),
    pausedOn: dates.date.nullable(),
    pauseReason: shortText,
    death: deathV2.nullable(),
    interludes: listOf(interludeV2(dates), 40),
    parents: listOf(characterId, 2),
    spouses: listOf(characterId, 50),
    mortality: mortalityV2(working),
  });
}

export function formatV2(calendar: Calendar) {
  const dates = dateSchemas(calendar);
  const working = listOf(unionByType(stepsV2(dates), SHARED_STEP_FIELDS_V2), MAX_STEPS);
  const action = unionByType(actionsV2(dates), {});
  const event = unionByType(eventsV2(dates, working, action), SHARED_EVENT_FIELDS_V2);
  return { working, action, event, character: characterV2(dates, working) };
}

type FormatV2 = ReturnType<typeof formatV2>;

export type RollStepsV2 = z.output<FormatV2['working']>;
export type ActionV2 = z.output<FormatV2['action']>;
export type EventV2 = z.output<FormatV2['event']>;
export type CharacterV2 = z.output<FormatV2['character']>;

/** The values that a change replaced. The settings are columns of the campaign's row, and most of them hold JSON. */
export interface ReplacedV2<Character = CharacterV2> {
  readonly settings: Readonly<Record<string, string | number | null>>;
  readonly gms?: readonly string[];
  readonly characters: Readonly<Record<string, Character | null>>;
}
