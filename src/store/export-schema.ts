import { z } from 'zod';
import { ENTRY_KINDS, type Entry } from '../campaign/campaign.js';
import type { Character } from '../campaign/character.js';
import { tidy } from '../input/normalise.js';
import { listOf, nameSchema } from '../input/schema.js';
import { LIMITS } from '../limits.js';
import { OLDEST_DEATH_AGE } from '../rules/layer-schema.js';
import { CATEGORY_KEYS, RULESET_IDS } from '../rules/ruleset.js';
import { SCORE_KEYS } from '../rules/scores.js';
import { MOST_CLASSES_AT_ONCE } from '../rules/starting-age.js';

export const EXPORT_FORMAT = 'lifethread-campaign';
export const EXPORT_VERSION = 1;

const text = z.string().max(10_000).transform(tidy);
const count = z.int().min(0).max(1e9);
const years = z.int().min(-2e6).max(2e6);
const day = z.int().min(-2e9).max(2e9);
const dayOfYear = z.object({ month: count, day: count });
const id = z.string().regex(/^[0-9a-f]{16}$/, 'must be 16 hex digits');
const hash = z.string().regex(/^[0-9a-f]{64}$/, 'must be 64 hex digits');
const opening = z.string().regex(/^[\w%+,./=-]{1,4000}$/, 'is not an opening');

const dice = z
  .object({ sides: count, faces: listOf(count, LIMITS.dicePerFormula), entered: count.optional() })
  .refine(({ sides, faces }) => faces.every((face) => face >= 1 && face <= sides), 'has a face that the die lacks');
const working = listOf(z.object({ dice: dice.optional(), meaning: text, value: text.optional() }), 1500);
const doom = z.object({ age: z.int().min(0).max(OLDEST_DEATH_AGE), day: dayOfYear, working });
const fate = z.object({ opening, rolled: doom, set: doom.nullable() });

const character: z.ZodType<Character> = z.object({
  id,
  name: nameSchema,
  player: nameSchema.nullable(),
  hidden: z.boolean(),
  race: nameSchema,
  classes: listOf(nameSchema, MOST_CLASSES_AT_ONCE),
  birthYear: years,
  birthday: dayOfYear,
  magicYears: years,
  scores: z.partialRecord(z.enum(SCORE_KEYS), z.int().min(1).max(1000)),
  steps: z.partialRecord(z.enum(SCORE_KEYS), listOf(z.int().min(-100).max(100), CATEGORY_KEYS.length)),
  potions: z.object({ drunk: count, yearsOff: count }),
  death: z.object({ day, age: count, cause: text, ofAge: z.boolean() }).nullable(),
  seal: hash.nullable(),
  revealed: fate.nullable(),
  fate: fate.nullable(),
  rolls: z.record(z.string().max(20), count),
  checks: z.object({ line: count.min(1), due: day.nullable() }).nullable(),
});

export const entrySchema: z.ZodType<Entry> = z.object({
  day,
  kind: z.enum(ENTRY_KINDS),
  text,
  working: working.optional(),
  seal: hash.optional(),
  opening: opening.optional(),
  hidden: z.boolean().optional(),
});

/** A long history is checked a record and an entry at a time, so these leave the inner lists unread. */
const unread = z.custom<unknown[]>(Array.isArray, 'must be a list in [ ]');
export const recordSchema = z.object({ character: id, actor: nameSchema.nullable(), entries: unread });

export const exportSchema = z.object({
  version: z.literal(EXPORT_VERSION),
  name: nameSchema,
  key: hash,
  today: day,
  calendar: z.unknown(),
  rules: z.enum(RULESET_IDS),
  houseRules: z.looseObject({}).nullable(),
  struck: listOf(dayOfYear, 10_000),
  retired: listOf(id, 100_000),
  characters: listOf(character, 2 * LIMITS.characters),
  history: unread,
});
