import { z } from 'zod';
import { type Calendar, existsInSomeYear } from '../../calendar/calendar.js';
import { sanitiseText } from '../../input/normalise.js';
import { listOf, nameSchema, recordOf } from '../../input/schema.js';
import { isInCalendarRange } from '../transfer/import-validation.js';

// These are the building blocks of the released formats. They define their own keys and limits, so that a change to the
// live types cannot change what an old file means.

export const longText = z.string().max(10_000).transform(sanitiseText);
export const shortText = z.string().max(1000).transform(sanitiseText);
export const flag = z.boolean();
export const count = z.int().min(0).max(1e9);
export const years = z.int().min(-2e6).max(2e6);
export const day = z.int().min(-2e9).max(2e9);
export const dayOfYear = z.object({ month: count, day: count });
export const characterId = z.string().regex(/^[0-9a-f]{16}$/, 'must be 16 hex digits');
export const clockId = z.string().regex(/^(main|[0-9a-f]{6})$/, 'is not the id of a party');
export const sha256 = z.string().regex(/^[0-9a-f]{64}$/, 'must be 64 hex digits');
export const opening = z.string().regex(/^[\w%+,./=-]{1,4000}$/, 'is not an opening');
export const category = z.enum(['youngAdult', 'mature', 'middleAged', 'old', 'venerable']);
export const scoreKey = z.enum(['str', 'dex', 'con', 'int', 'wis', 'cha', 'exceptional']);
/** Only `exceptional` may be 0, which means that the character has no exceptional Strength (as in 18/50). */
export const scores = z
  .partialRecord(scoreKey, z.int().min(0).max(1000))
  .refine(({ exceptional: _exceptional, ...abilities }) => !Object.values(abilities).includes(0), 'must be at least 1');
export const deathAge = z.int().min(0).max(10_000);
export const checkLine = count.min(1);
export const death = z.object({ day, age: count, cause: longText, ofAge: flag });

export const MAX_STEPS = 1500;

export const dice = z
  .object({
    sides: count,
    faces: listOf(count, 100),
    entered: count.optional(),
    fromTotal: flag.optional(),
  })
  .refine(({ sides, faces }) => faces.every((face) => face >= 1 && face <= sides), 'has a face that the die lacks');

/** The fields of a character that every version has. */
export const characterBasics = z.object({
  id: characterId,
  name: nameSchema,
  player: nameSchema.nullable(),
  hidden: flag,
  race: nameSchema,
  classes: listOf(nameSchema, 13),
  birthYear: years,
  birthday: dayOfYear,
  magicYears: years,
  scores,
  steps: z.partialRecord(scoreKey, listOf(z.int().min(-100).max(100), category.options.length)),
  potions: z.object({ drunk: count, yearsOff: count }),
  death: death.nullable(),
  rolls: recordOf(20, count, 20),
});

export function fateSchema<Steps>(working: z.ZodType<Steps>) {
  const deathDate = z.object({ age: deathAge, day: dayOfYear, working });
  return z.object({ opening, rolled: deathDate, set: deathDate.nullable() });
}

/** Builds the schemas for dates. Each date must exist in the campaign's calendar, which is used to display it. */
export function dateSchemas(calendar: Calendar) {
  const date = day.refine((each) => isInCalendarRange(calendar, each), 'is out of range');
  const on = dayOfYear.refine((each) => existsInSomeYear(calendar, each), 'is a day that the calendar lacks');
  return { date, on, birthDate: on.safeExtend({ year: years }) };
}

export type DateSchemas = ReturnType<typeof dateSchemas>;

type FieldsByType = Readonly<Record<string, z.ZodRawShape>>;

type UnionByType<Types extends FieldsByType, Shared extends z.ZodRawShape> = {
  [Type in keyof Types & string]: z.output<z.ZodObject<{ type: z.ZodLiteral<Type> } & Types[Type] & Shared>>;
}[keyof Types & string];

/** Builds a union that is discriminated by `type`, from each type's own fields and the shared fields. */
export function unionByType<Types extends FieldsByType, Shared extends z.ZodRawShape>(
  types: Types,
  shared: Shared,
): z.ZodType<UnionByType<Types, Shared>> {
  const members = Object.entries(types).map(([type, fields]) =>
    z.object({ type: z.literal(type), ...fields, ...shared }),
  );
  const union: z.ZodType = z.discriminatedUnion('type', members as unknown as [z.ZodObject], 'is not a known type');
  return union as z.ZodType<UnionByType<Types, Shared>>;
}

/** A list whose items are not checked here, because a long history is validated a record and an event at a time. */
export const unvalidatedList = z.custom<unknown[]>(Array.isArray, 'must be a list in [ ]');

/** The schemas that validate one version's export, before its documents are upgraded. */
export interface ExportFormat {
  readonly character: z.ZodType;
  readonly event: z.ZodType;
}
