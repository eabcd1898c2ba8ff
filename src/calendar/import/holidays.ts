import { z } from 'zod';
import { listOf, wholeNumber } from '../../input/schema.js';
import { type Calendar, type DayOfYear, dateInYear, daysInMonth, existsInSomeYear } from '../calendar.js';
import type { Holiday } from '../definition.js';
import { MAX_DAYS, MAX_HOLIDAYS } from '../definition-schema.js';
import {
  anyOptionalValue,
  calendariaName,
  type FileHoliday,
  flag,
  importedName,
  lenientList,
  optionalIfValid,
  optionalInteger,
} from './fields.js';

// Only Seasons & Stars and Calendaria mark which holidays players may see. Other programs' events are never read.

/** Events that are hidden from players fail this schema, and so are dropped silently. */
export const seasonsAndStarsEvents = lenientList(
  z.object({
    name: importedName,
    visibility: z.literal('player-visible').optional(),
    recurrence: optionalIfValid(
      z.object({
        type: z.literal('fixed'),
        month: wholeNumber(1),
        day: wholeNumber(1),
        ifDayNotExists: anyOptionalValue,
      }),
    ),
    duration: anyOptionalValue,
    startYear: anyOptionalValue,
    endYear: anyOptionalValue,
    exceptions: lenientList(z.unknown()),
  }),
);

const DAYS_IN_UNIT: Readonly<Record<string, number>> = { s: 1 / 86_400, m: 1 / 1440, h: 1 / 24, d: 1, w: 7 };

/** Counts the days that a duration such as "3d" covers. Returns NaN if the duration cannot be read. */
function daysOfDuration(duration: unknown): number {
  const [, count, unit = ''] = /^(\d+)([smhdw])$/.exec(String(duration ?? '1d')) ?? [];
  return Math.max(1, Math.ceil(Number(count) * (DAYS_IN_UNIT[unit] ?? Number.NaN)));
}

export function holidaysOfSeasonsAndStars(events: z.output<typeof seasonsAndStarsEvents>): FileHoliday[] {
  return events.map(({ name, recurrence, duration, startYear, endYear, exceptions }) => {
    const days = daysOfDuration(duration);
    const isYearly = (startYear ?? endYear ?? null) === null && exceptions.length === 0;
    if (!recurrence || !isYearly || !(days <= MAX_DAYS)) return { name };
    const { day, ifDayNotExists } = recurrence;
    const on = ({ trueMonths, commonYear }: Calendar): DayOfYear | undefined => {
      const month = trueMonths[recurrence.month - 1] ?? -1;
      // The bot cannot move a holiday to another day in years that lack its date, so such a holiday is left out.
      return ifDayNotExists && day > daysInMonth(commonYear, month) ? undefined : { month, day };
    };
    return { name, on, days: days === 1 ? undefined : days };
  });
}

const conditionSchema = z.object({
  field: z.enum(['month', 'day', 'dayOfYear', 'isLeapYear']),
  op: z.literal('=='),
  value: z.union([z.number(), z.literal(true)]),
});
const groupSchema = z.object({ mode: z.literal('and').optional(), children: listOf(z.unknown(), 10) });
const MAX_GROUP_DEPTH = 3;

/** Lists the tests in a festival's `conditionTree`. Returns undefined unless all are "==" tests joined by "and". */
function flattenConditions(tree: unknown, depth: number = 0): z.output<typeof conditionSchema>[] | undefined {
  const { data: condition } = conditionSchema.safeParse(tree);
  if (condition) return [condition];
  const { data: group } = groupSchema.safeParse(tree);
  const parts =
    depth < MAX_GROUP_DEPTH ? group?.children.map((child) => flattenConditions(child, depth + 1)) : undefined;
  return parts?.every((part) => part !== undefined) ? parts.flat() : undefined;
}

/** Only a festival that is marked as visible is imported, because an export may leave a secret one unmarked. */
export const calendariaFestivals = lenientList(
  z.object({
    name: calendariaName,
    visibility: z.literal('visible'),
    month: optionalInteger,
    dayOfMonth: optionalInteger,
    dayOfYear: optionalInteger,
    duration: optionalIfValid(wholeNumber(1, MAX_DAYS)),
    leapYearOnly: optionalIfValid(flag),
    conditionTree: anyOptionalValue,
  }),
);

type CalendariaFestival = z.output<typeof calendariaFestivals>[number];

/** Returns a festival's zero-based date. A `conditionTree`, which counts from 1, overrides the plain date fields. */
function dateOfFestival(
  festival: CalendariaFestival,
): Pick<CalendariaFestival, 'month' | 'dayOfMonth' | 'dayOfYear' | 'leapYearOnly'> {
  const conditions = festival.conditionTree ? flattenConditions(festival.conditionTree) : [];
  if (conditions?.length === 0) return festival;
  const values = new Map(conditions?.map(({ field, value }) => [field, Number(value) - 1]));
  return {
    month: values.get('month'),
    dayOfMonth: values.get('day'),
    dayOfYear: values.get('dayOfYear'),
    leapYearOnly: values.has('isLeapYear') || festival.leapYearOnly,
  };
}

/** Converts a zero-based day of the year to a date. Returns undefined if an earlier leap day would shift it. */
function fixedDateAt({ commonYear, definition }: Calendar, dayIndex: number): DayOfYear | undefined {
  const isMoved = commonYear.runs.some(
    ({ start, days }, index) => start + days <= dayIndex && definition.spans[index]?.leaps?.length,
  );
  return isMoved || dayIndex < 0 || dayIndex >= commonYear.end ? undefined : dateInYear(commonYear, dayIndex);
}

export function holidaysOfCalendaria(festivals: readonly CalendariaFestival[]): FileHoliday[] {
  return festivals.flatMap((festival): FileHoliday[] => {
    const { name, duration } = festival;
    const { month, dayOfMonth, dayOfYear, leapYearOnly } = dateOfFestival(festival);
    const on = (calendar: Calendar): DayOfYear | undefined => {
      if (month === undefined || dayOfMonth === undefined)
        return dayOfYear === undefined || leapYearOnly ? undefined : fixedDateAt(calendar, dayOfYear);
      const isYearly = dayOfMonth < daysInMonth(calendar.commonYear, month);
      return leapYearOnly && isYearly ? undefined : { month, day: dayOfMonth + 1 };
    };
    return name ? [{ name, on, days: duration === 1 ? undefined : duration }] : [];
  });
}

/** Splits a file's holidays into those with a fixed date, and the names of those that are left out. */
export function resolveHolidays(
  calendar: Calendar,
  fileHolidays: readonly FileHoliday[],
): { holidays: Holiday[]; leftOut: string[] } {
  const holidays: Holiday[] = [];
  const leftOut: string[] = [];
  for (const { name, on, days } of fileHolidays) {
    const date = on?.(calendar);
    if (date && existsInSomeYear(calendar, date) && holidays.length < MAX_HOLIDAYS)
      holidays.push({ name, month: date.month, day: date.day, days });
    else leftOut.push(name);
  }
  return { holidays, leftOut };
}
