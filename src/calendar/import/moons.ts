import { z } from 'zod';
import { listOf, recordOf, wholeNumber } from '../../input/schema.js';
import { LIMITS } from '../../limits.js';
import type { Calendar } from '../calendar.js';
import type { MonthSpan, Moon } from '../definition.js';
import { MAX_MOONS, moonSchema } from '../definition-schema.js';
import {
  calendariaName,
  type DateResolver,
  decimal,
  type FileMoon,
  findYear,
  lenientList,
  listAsRecord,
  mapByName,
  optionalIfValid,
  optionalInteger,
  optionalName,
} from './fields.js';

// Converts each program's moons to a cycle length and one new moon. Hidden moons are dropped silently.

const optionalDecimal = optionalIfValid(decimal);
/** Any truthy value counts as set, so that a moon that might be hidden is treated as hidden. */
const truthy = z.unknown().optional().transform(Boolean);

/** A moon is imported only if its full phase starts within this many days of the middle of its cycle. */
const MAX_FULL_MOON_ERROR_DAYS = 1.5;

function isHalfACycle(days: number, cycle: number = 0): boolean {
  return Math.abs(days - cycle / 2) <= MAX_FULL_MOON_ERROR_DAYS;
}

const phasesSchema = optionalIfValid(listOf(z.object({ length: decimal, icon: z.unknown().optional() }), 1000));

/**
 * Returns how many days to shift the new moon so that the middle of the cycle falls in the file's full phase. Returns
 * undefined unless the phases start with a new moon and have exactly one full phase near the middle.
 */
function shiftToFullPhase(phases: z.output<typeof phasesSchema> = [], cycle: number = 0): number | undefined {
  const [full, another] = phases.filter(({ icon }) => icon === 'full');
  if (phases[0]?.icon !== 'new' || !full || another) return undefined;
  const first = phases.slice(0, phases.indexOf(full)).reduce((sum, { length }) => sum + length, 0);
  const last = first + Math.max(0, full.length - 1);
  return isHalfACycle(first, cycle) ? Math.min(last, Math.max(first, cycle / 2)) - cycle / 2 : undefined;
}

function daysIntoSpan(written: number, span: number, days: number): DateResolver {
  return (calendar) => {
    const start = findYear(calendar, written)?.runs[span]?.start;
    return start === undefined ? undefined : start + days;
  };
}

export const fantasyCalendarMoons = lenientList(
  z.object({
    name: optionalName,
    cycle: optionalDecimal,
    shift: optionalDecimal,
    hidden: truthy,
    custom_phase: truthy,
    cycle_rounding: z.unknown().optional(),
  }),
);

/** How many days earlier a phase starts, for each way that Fantasy-Calendar rounds it. */
const ROUNDING_OFFSETS = new Map<unknown, number>(Object.entries({ floor: 0, ceil: 0.999 }));

export function moonsOfFantasyCalendar(moons: z.output<typeof fantasyCalendarMoons>, firstYear: number): FileMoon[] {
  return moons
    .filter(({ hidden }) => !hidden)
    .map(({ name, cycle, shift = 0, custom_phase, cycle_rounding }) => {
      const early = ROUNDING_OFFSETS.get(cycle_rounding) ?? 0.5;
      return custom_phase ? { name } : { name, cycle, newMoon: daysIntoSpan(firstYear, 0, shift - early) };
    });
}

const anchorSchema = z.object({
  year: wholeNumber(),
  month: wholeNumber(),
  day: wholeNumber(),
  yearReset: z.unknown().optional(),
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

export function moonsOfSimpleCalendar(moons: z.output<typeof foundryMoons>, spans: number): FileMoon[] {
  return moons.map(({ name, cycleLength: cycle, cycleDayAdjust = 0, firstNewMoon: anchor, phases }) => {
    const shift = shiftToFullPhase(phases, cycle);
    if (!anchor || (anchor.yearReset ?? 'none') !== 'none' || shift === undefined) return { name };
    const span = Math.max(0, Math.min(anchor.month, spans - 1));
    return { name, cycle, newMoon: daysIntoSpan(anchor.year, span, anchor.day - cycleDayAdjust + shift) };
  });
}

/** Seasons & Stars numbers its months from 1, and does not count festivals. */
export function moonsOfSeasonsAndStars(moons: z.output<typeof foundryMoons>, spans: readonly MonthSpan[]): FileMoon[] {
  const months = spans.flatMap(({ festival }, index) => (festival ? [] : index));
  return moons.map(({ name, cycleLength: cycle, firstNewMoon: anchor, phases }) => {
    const shift = shiftToFullPhase(phases, cycle);
    if (!anchor || shift === undefined) return { name };
    return { name, cycle, newMoon: daysIntoSpan(anchor.year, months[anchor.month - 1] ?? -1, anchor.day - 1 + shift) };
  });
}

export const calendariumMoons = lenientList(
  z.object({ name: optionalName, cycle: optionalDecimal, offset: optionalDecimal }),
);

/** `daysBefore` is Calendarium's count of the days before `year`. It is missing if that count is irregular. */
export function moonsOfCalendarium(
  moons: z.output<typeof calendariumMoons>,
  year: number,
  daysBefore?: number,
): FileMoon[] {
  return moons.map(({ name, cycle, offset = 0 }) =>
    daysBefore === undefined ? { name } : { name, cycle, newMoon: daysIntoSpan(year, 0, offset - 0.5 - daysBefore) },
  );
}

const CALENDARIA_PHASES = 8;

export const calendariaMoons = lenientList(
  z.object({
    name: calendariaName,
    cycleLength: optionalDecimal,
    cycleDayAdjust: optionalDecimal,
    referenceDate: optionalIfValid(
      z.object({ year: optionalInteger, month: optionalInteger, dayOfMonth: optionalInteger, day: optionalInteger }),
    ),
    referencePhase: optionalInteger,
    phases: lenientList(z.object({ start: optionalDecimal })),
    phaseMode: z.unknown().optional(),
    anchorPhases: lenientList(z.unknown()),
    hidden: truthy,
  }),
);

export function moonsOfCalendaria(moons: z.output<typeof calendariaMoons>): FileMoon[] {
  return moons
    .filter(({ hidden }) => !hidden)
    .map(({ name, cycleLength: cycle = 0, cycleDayAdjust = 0, referenceDate, referencePhase = 0, phases, ...more }) => {
      const startOf = (phase: number): number => (phases[phase]?.start ?? phase / CALENDARIA_PHASES) * cycle;
      const hasRegularPhases =
        [0, CALENDARIA_PHASES].includes(phases.length) &&
        startOf(0) === 0 &&
        isHalfACycle(startOf(CALENDARIA_PHASES / 2), cycle);
      if (!hasRegularPhases || more.phaseMode === 'randomized' || more.anchorPhases.length > 0) return { name };
      const { year = 1, month = 0, day = 1, dayOfMonth = day - 1 } = referenceDate ?? {};
      return { name, cycle, newMoon: daysIntoSpan(year, month, dayOfMonth - cycleDayAdjust - startOf(referencePhase)) };
    });
}

const numbersByName = optionalIfValid(z.preprocess(listAsRecord, recordOf(1000, optionalDecimal, 1000)));

export const donjonMoonFields = {
  n_moons: optionalIfValid(wholeNumber(0, 1000)),
  moons: optionalIfValid(listOf(optionalName, 1000)),
  lunar_cyc: numbersByName,
  lunar_shf: numbersByName,
};

/** `daysBefore` is donjon's own count of the days before the file's year. */
export function moonsOfDonjon(
  file: z.output<z.ZodObject<typeof donjonMoonFields>>,
  year: number | undefined,
  daysBefore: number,
): FileMoon[] {
  const [cycles, shifts] = [mapByName(file.lunar_cyc), mapByName(file.lunar_shf)];
  return Array.from({ length: file.n_moons ?? 0 }, (_, index) => {
    const name = file.moons?.[index];
    const key = name ?? String(index);
    const shift = Math.trunc(shifts.get(key) ?? 0);
    const newMoon = year === undefined ? undefined : daysIntoSpan(year, 0, shift - daysBefore);
    return { name, cycle: cycles.get(key), newMoon };
  });
}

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
