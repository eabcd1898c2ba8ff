import { z } from 'zod';
import type { Calendar } from '../../calendar/calendar.js';
import { listOf, nameSchema } from '../../input/schema.js';
import { checkLine, count, type DateSchemas, dateSchemas, day, fateSchema, flag, unionByType } from './parts.js';
import { SHARED_EVENT_FIELDS_V2 } from './version-2.js';
import { actionsV3, eventsV3, formatV3, rollStepsV3 } from './version-3.js';

// The schemas of format version 4, which this release writes to exports. `agreement.ts` checks them against the live
// types.

const UNKNOWN_WAY = 'is not a known way of dying';

function actionsV4(dates: DateSchemas) {
  const older = actionsV3(dates);
  const plain = { ...older, check: older.add, legacy: { ...older.legacy, isAdvance: flag.optional() } };
  return { ...plain, takeBack: { of: unionByType(plain, {}).optional() } };
}

export function eventsV4(dates: DateSchemas) {
  const older = eventsV3(dates);
  const { kind: _kind, ...sentence } = older.legacy;
  const legacy = { ...sentence, tellsFate: flag, isCheck: flag, priority: z.enum(['routine', 'normal', 'landmark']) };
  return {
    ...older,
    scored: { given: older.scored.given, after: older.scored.after },
    aged: { ...older.aged, isChild: flag.optional() },
    fated: { ...older.fated, passedOver: count.optional() },
    undone: { action: unionByType(actionsV4(dates), {}).optional() },
    legacy,
    legacySecret: legacy,
  };
}

function mortalityV4(dates: DateSchemas) {
  const older = fateSchema(rollStepsV3(dates));
  const deathDate = older.shape.rolled.extend({ passedOver: count.optional() });
  const fate = older.extend({ rolled: deathDate, set: deathDate.nullable() });
  const kept = z.object({ fate, revealed: fate.nullable(), isOutdated: flag.optional() });
  const mortal = [
    kept.extend({ kind: z.literal('deathAge'), shelved: listOf(kept.extend({ lifespan: nameSchema }), 12) }),
    z.object({ kind: z.literal('fateChecks'), line: checkLine, due: day.nullable(), isInPlay: flag.optional() }),
  ] as const;
  const asleep = z.object({ mortality: z.discriminatedUnion('kind', mortal, UNKNOWN_WAY), lifespan: nameSchema });
  return z.discriminatedUnion(
    'kind',
    [...mortal, z.object({ kind: z.literal('never'), asleep: asleep.nullable() })],
    UNKNOWN_WAY,
  );
}

export function formatV4(calendar: Calendar) {
  const dates = dateSchemas(calendar);
  return {
    event: unionByType(eventsV4(dates), SHARED_EVENT_FIELDS_V2),
    character: formatV3(calendar).character.extend({ mortality: mortalityV4(dates) }),
  };
}
