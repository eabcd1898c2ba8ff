import { z } from 'zod';
import type { Calendar } from '../../calendar/calendar.js';
import { LIMITS } from '../../common/index.js';
import { listOf, nameSchema } from '../../input/schema.js';
import {
  characterId,
  clockId,
  count,
  type DateSchemas,
  dateSchemas,
  day,
  dayOfYear,
  flag,
  MAX_STEPS,
  shortText,
  unionByType,
} from './parts.js';
import {
  actionsV2,
  characterV2,
  deathV2,
  durationV2,
  eventsV2,
  interludeV2,
  partyV2,
  reminderV2,
  SHARED_EVENT_FIELDS_V2,
  SHARED_STEP_FIELDS_V2,
  stepsV2,
} from './version-2.js';

// Format version 3, as commit 8062f5d released it. It is never edited.

/** The fields of each type of roll step, including those of version 2. */
function stepsV3(dates: DateSchemas) {
  const { date } = dates;
  return {
    ...stepsV2(dates),
    dayWithin: { of: z.enum(['birth', 'death']), first: date, last: date, on: date },
    beats: { beats: count },
    dayOfBeat: { day: count },
    beatsYounger: { beats: count, age: count },
    peril: { risk: count, strikes: flag },
    naming: { isForebears: flag },
    firstName: { name: shortText },
  };
}

export function actionsV3(dates: DateSchemas) {
  const older = actionsV2(dates);
  return {
    ...older,
    back: older.advance,
    house: older.family,
    check: { ...older.check, keyed: flag.optional() },
    move: { ...older.move, who: shortText.optional() },
    quietDays: { ...older.quietDays, daysByClock: z.record(clockId, count).optional() },
  };
}

export function rollStepsV3(dates: DateSchemas) {
  return listOf(unionByType(stepsV3(dates), SHARED_STEP_FIELDS_V2), MAX_STEPS);
}

const perilV3 = z.enum(['none', 'mild', 'historical']);

function familyV3({ date }: DateSchemas) {
  const prospects = z.object({
    partner: characterId.nullable(),
    match: z.union([date, z.literal('missed')]).nullable(),
    child: date.nullable(),
    peril: date.nullable(),
    perilsRolled: listOf(z.enum(['ofAge', 'settled']), 2),
  });
  return {
    weddings: listOf(z.object({ spouse: characterId, day: date, hidden: flag.optional() }), 100),
    house: z.object({ founder: characterId, name: nameSchema, peril: perilV3, isOfBlood: flag }).nullable(),
    prospects: prospects.nullable(),
  };
}

export function eventsV3(dates: DateSchemas) {
  const actions = actionsV3(dates);
  const takeBack = { of: unionByType(actions, {}).optional() };
  const working = rollStepsV3(dates);
  const older = eventsV2(dates, working, unionByType({ ...actions, takeBack }, {}));
  const prospect = z.enum(['match', 'child', 'peril']);
  return {
    ...older,
    rescored: { ...older.rescored, working: working.optional() },
    housed: { name: shortText, peril: perilV3.nullable() },
    married: { name: shortText },
    born: { parents: listOf(shortText, 2) },
    foreseen: { of: prospect, on: dates.date.optional(), working },
    drawn: { working },
    forgone: { of: prospect, why: z.enum(['age', 'hearth', 'limit']) },
  };
}

export function formatV3(calendar: Calendar) {
  const dates = dateSchemas(calendar);
  const older = characterV2(dates, rollStepsV3(dates));
  const mortal = older.shape.mortality;
  const asleep = z.object({ mortality: mortal, lifespan: nameSchema }).nullable();
  const mortalityKinds = [...mortal.options, z.object({ kind: z.literal('never'), asleep })] as const;
  return {
    event: unionByType(eventsV3(dates), SHARED_EVENT_FIELDS_V2),
    character: older.extend({
      ...familyV3(dates),
      mortality: z.discriminatedUnion('kind', mortalityKinds, 'is not a known way of dying'),
      death: deathV2.extend({ hidden: flag.optional() }).nullable(),
      pauseHidden: flag,
      interludes: listOf(interludeV2(dates).extend({ hidden: flag.optional() }), LIMITS.interludes),
    }),
  };
}

const moonRepeatV3 = z.object({
  name: shortText,
  start: z.number().min(-2e10).max(2e10),
  cycle: z.number().min(1).max(1e6),
});
const weekdayRepeatV3 = z.object({ name: shortText, placeInWeek: count });
const monthlyRepeatV3 = z.object({ name: shortText, dayOfMonth: count });
const reminderV3 = reminderV2.extend({
  every: z.union([durationV2, moonRepeatV3, weekdayRepeatV3, monthlyRepeatV3]).nullable(),
});

/** A campaign's settings, except its calendar and rules. An older export has a subset of these keys. */
export const settingsV3 = z.object({
  name: nameSchema,
  today: day,
  locked: flag.default(false),
  together: flag.default(false),
  struck: listOf(dayOfYear, 10_000),
  parties: listOf(partyV2, LIMITS.parties).default([]),
  reminders: listOf(reminderV3, 10 * LIMITS.reminders).default([]),
  pastReminders: listOf(reminderV3, 2 * LIMITS.pastReminders).default([]),
  retired: listOf(characterId, LIMITS.retiredIds),
});
