import { z } from 'zod';
import { tidy } from '../../input/normalise.js';
import { listOf, nameSchema, recordOf } from '../../input/schema.js';
import { LIMITS } from '../../limits.js';
import { MOST_CLASSES_AT_ONCE } from '../../rules/class-names.js';
import { OLDEST_DEATH_AGE } from '../../rules/layer-schema.js';
import { CATEGORY_KEYS } from '../../rules/ruleset.js';
import { SCORE_KEYS } from '../../rules/scores.js';

/** The pieces that every version of an export is made of. */

export const sentence = z.string().max(10_000).transform(tidy);
export const count = z.int().min(0).max(1e9);
export const years = z.int().min(-2e6).max(2e6);
export const day = z.int().min(-2e9).max(2e9);
export const dayOfYear = z.object({ month: count, day: count });
export const characterId = z.string().regex(/^[0-9a-f]{16}$/, 'must be 16 hex digits');
export const sha256 = z.string().regex(/^[0-9a-f]{64}$/, 'must be 64 hex digits');
export const opening = z.string().regex(/^[\w%+,./=-]{1,4000}$/, 'is not an opening');
/** A plain Strength has an `exceptional` of 0. No ability is ever 0. */
export const scores = z
  .partialRecord(z.enum(SCORE_KEYS), z.int().min(0).max(1000))
  .refine(({ exceptional: _exceptional, ...abilities }) => !Object.values(abilities).includes(0), 'must be at least 1');
export const deathAge = z.int().min(0).max(OLDEST_DEATH_AGE);
export const checkLine = count.min(1);
export const MOST_STEPS = 1500;

export const dice = z
  .object({
    sides: count,
    faces: listOf(count, LIMITS.dicePerFormula),
    entered: count.optional(),
    fromTotal: z.boolean().optional(),
  })
  .refine(({ sides, faces }) => faces.every((face) => face >= 1 && face <= sides), 'has a face that the die lacks');

/** All of a character but the way of dying. */
export const characterBasics = z.object({
  id: characterId,
  name: nameSchema,
  player: nameSchema.nullable(),
  hidden: z.boolean(),
  race: nameSchema,
  classes: listOf(nameSchema, MOST_CLASSES_AT_ONCE),
  birthYear: years,
  birthday: dayOfYear,
  magicYears: years,
  scores,
  steps: z.partialRecord(z.enum(SCORE_KEYS), listOf(z.int().min(-100).max(100), CATEGORY_KEYS.length)),
  potions: z.object({ drunk: count, yearsOff: count }),
  death: z.object({ day, age: count, cause: sentence, ofAge: z.boolean() }).nullable(),
  rolls: recordOf(20, count, 20),
});

/** A fate, given the schema of its dice. */
export function fateWith<Working>(working: z.ZodType<Working>) {
  const deathDate = z.object({ age: deathAge, day: dayOfYear, working });
  return z.object({ opening, rolled: deathDate, set: deathDate.nullable() });
}

/** A long history is validated a record and an event at a time, so a list of this kind is left unread. */
export const unread = z.custom<unknown[]>(Array.isArray, 'must be a list in [ ]');

/** How to validate one version's documents before they are upgraded. */
export interface ExportFormat {
  readonly character: z.ZodType;
  readonly event: z.ZodType;
}
