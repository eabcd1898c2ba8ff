import { z } from 'zod';
import { LIMITS } from '../../common/index.js';
import { listOf, wholeNumber } from '../../input/schema.js';
import type { Calendar } from '../calendar.js';
import type { Moon } from '../definition.js';
import { MAX_MOONS, moonSchema } from '../definition-schema.js';
import {
  anyOptionalValue,
  type DateResolver,
  decimal,
  type FileMoon,
  findYear,
  lenientList,
  optionalIfValid,
  optionalName,
} from './fields.js';

// These functions help an importer to reduce a moon to a cycle length and one new moon. Importers drop a hidden moon
// without a note, so that its name stays secret.

export const optionalDecimal = optionalIfValid(decimal);
/** Reads any truthy value as true, so that a moon that might be hidden is treated as hidden. */
export const truthyFlag = anyOptionalValue.transform(Boolean);

/** A moon is imported only if its full phase starts within this many days of the middle of its cycle. */
const MAX_FULL_MOON_ERROR_DAYS = 1.5;

export function isHalfACycle(days: number, cycle: number): boolean {
  return Math.abs(days - cycle / 2) <= MAX_FULL_MOON_ERROR_DAYS;
}

const phasesSchema = optionalIfValid(listOf(z.object({ length: decimal, icon: anyOptionalValue }), 1000));

/**
 * Returns how many days to shift the new moon so that the middle of the cycle falls in the file's full phase. Returns
 * undefined unless the phases start with a new moon and have exactly one full phase near the middle.
 */
export function shiftToFullPhase(phases: z.output<typeof phasesSchema> = [], cycle: number = 0): number | undefined {
  const [full, another] = phases.filter(({ icon }) => icon === 'full');
  if (phases[0]?.icon !== 'new' || !full || another) return undefined;
  const first = phases.slice(0, phases.indexOf(full)).reduce((sum, { length }) => sum + length, 0);
  const last = first + Math.max(0, full.length - 1);
  return isHalfACycle(first, cycle) ? Math.min(last, Math.max(first, cycle / 2)) - cycle / 2 : undefined;
}

export function offsetFromSpanStart(displayedYear: number, span: number, days: number): DateResolver {
  return (calendar) => {
    const start = findYear(calendar, displayedYear)?.runs[span]?.start;
    return start === undefined ? undefined : start + days;
  };
}

const anchorSchema = z.object({
  year: wholeNumber(),
  month: wholeNumber(),
  day: wholeNumber(),
  yearReset: anyOptionalValue,
});

/** Simple Calendar and Seasons & Stars, which are both Foundry modules, use the same format for moons. */
export const foundryMoons = lenientList(
  z.object({
    name: optionalName,
    cycleLength: optionalDecimal,
    cycleDayAdjust: optionalDecimal,
    firstNewMoon: optionalIfValid(anchorSchema),
    phases: phasesSchema,
  }),
);

/** Splits a file's moons into those whose phases the bot can calculate, and the names of those that are left out. */
export function resolveMoons(calendar: Calendar, fileMoons: readonly FileMoon[]): { moons: Moon[]; leftOut: string[] } {
  const moons: Moon[] = [];
  const leftOut: string[] = [];
  for (const [index, { name = `Moon ${index + 1}`, cycle, newMoon }] of fileMoons.entries()) {
    const { data } = moonSchema.safeParse({ name, cycle, newMoon: newMoon?.(calendar) });
    if (data && data.cycle <= LIMITS.yearsAtOnce * calendar.commonYear.end && moons.length < MAX_MOONS)
      moons.push(data);
    else leftOut.push(name);
  }
  return { moons, leftOut };
}
