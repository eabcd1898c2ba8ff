import { decodeHTMLStrict } from 'entities/decode';
import { z } from 'zod';
import { hasKey, LIMITS, refuse } from '../../common/index.js';
import { lookupKey, quoted, sanitiseText } from '../../input/normalise.js';
import { listOf, nameSchema, wholeNumber } from '../../input/schema.js';
import type { Calendar, Day, DayOfYear, Year } from '../calendar.js';
import type { CalendarDefinition, Week } from '../definition.js';
import { MAX_WEEKDAYS } from '../definition-schema.js';
import { internalYear } from '../format.js';

/** Converts a file's date to a day number once the calendar is built, or to undefined if there is no such day. */
export type DateResolver = (calendar: Calendar) => Day | undefined;

export interface FileEra {
  readonly name: string;
  readonly short?: string;
  /** The era's first day or, with `endsYear`, the last day before the era. An era with no beginning has no date. */
  readonly date?: DateResolver;
  readonly lastYear?: number;
  readonly endsYear?: boolean;
  readonly restarts?: boolean;
  /** True if the era uses the calendar's own year numbers, even after an era that restarted the count. */
  readonly isAbsolute?: boolean;
  /** True if the GM hides the era from players. It can still end a year early, but its name is not imported. */
  readonly isHidden?: boolean;
}

/** A moon that players may see. `cycle` or `newMoon` is missing if the bot cannot calculate its phases. */
export interface FileMoon {
  readonly name?: string;
  readonly cycle?: number;
  /** The day of one new moon, which may have a fraction. */
  readonly newMoon?: DateResolver;
}

/** A holiday that players may see. `on` is missing if its date is not the same every year. */
export interface FileHoliday {
  readonly name: string;
  readonly on?: (calendar: Calendar) => DayOfYear | undefined;
  readonly days?: number;
}

/** The data that an importer reads from a file. It must not include anything that could be a GM's secret. */
export interface CalendarExport {
  readonly definition: CalendarDefinition;
  readonly eras?: readonly FileEra[];
  readonly moons?: readonly FileMoon[];
  readonly holidays?: readonly FileHoliday[];
  readonly today: DateResolver;
  /** True if the file gives only the current year, in which case `today` is that year's first day. */
  readonly hasOnlyYear?: boolean;
  readonly notes?: readonly string[];
}

export const flag: z.ZodType<boolean | null | undefined> = z.boolean().nullish();

/** Treats an invalid value as missing. Use it for cosmetic fields, and for today's date, which a GM can type. */
export function optionalIfValid<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return schema.optional().catch(undefined);
}

export const anyOptionalValue = z.unknown().optional();

export const optionalInteger: z.ZodType<number | undefined> = optionalIfValid(wholeNumber());

/** Fantasy-Calendar used to write HTML entities in names, and programs that import from it have kept them. */
export function decodeEntities(name: string): string {
  return decodeHTMLStrict(name.slice(0, 1001));
}

/** Converts a record to a map, cleaning its keys in the same way as `importedName` so that the names match. */
export function mapByName<Value>(record: Readonly<Record<string, Value>> | null | undefined): Map<string, Value> {
  return new Map(Object.entries(record ?? {}).map(([key, value]) => [sanitiseText(decodeEntities(key)), value]));
}

/** Accepts a number that may have a fraction, and may be written as a string. */
export const decimal: z.ZodType<number> = z.preprocess(
  (value) => (typeof value === 'string' && value.trim() ? Number(value) : value),
  z.number(),
);

/** Accepts a list and drops its invalid items. Moons and holidays are cosmetic, so they must not fail an import. */
export function lenientList<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  const asList = (value: unknown): unknown[] => (typeof value === 'object' ? Object.values(value ?? {}) : []);
  return z
    .preprocess(asList, listOf(optionalIfValid(item), 10_000))
    .transform((items) => items.filter((each): each is z.output<Item> => each !== undefined))
    .catch([]);
}

export const importedName: z.ZodType<string> = z.preprocess(
  (value) => (typeof value === 'string' ? decodeEntities(value) : value),
  nameSchema,
);

export const optionalName: z.ZodType<string | undefined> = optionalIfValid(importedName);

export const weekdayNames: z.ZodType<(string | undefined)[] | undefined> = optionalIfValid(
  listOf(
    z.object({ name: optionalName }).transform(({ name }) => name),
    MAX_WEEKDAYS,
  ),
);

/** Builds a week. If any weekday is unnamed or only numbered, such as "1st", all the names are left blank. */
export function createWeek(
  names: readonly (string | undefined)[] | undefined,
  anchor: Week['anchor'],
): Week | undefined {
  if (!names?.length) return undefined;
  const areNamed = names.every((name) => name && !/\d/.test(name));
  return { names: names.map((name) => (areNamed && name) || ''), anchor };
}

/** Finds a year by its displayed number. Returns undefined if the calendar cannot have that year. */
export function findYear(calendar: Calendar, displayedYear: number | undefined): Year | undefined {
  const isValid =
    displayedYear !== undefined &&
    Math.abs(displayedYear) <= LIMITS.year &&
    (displayedYear !== 0 || calendar.hasYearZero);
  return isValid ? calendar.year(internalYear(calendar, displayedYear)) : undefined;
}

export function firstDayOfYear(displayedYear: number | undefined): DateResolver {
  return (calendar) => findYear(calendar, displayedYear)?.start;
}

/** Finds the day that is `position` days after the start of span `firstSpan`, if it is within `spanCount` spans. */
export function dayWithinSpans(
  displayedYear: number | undefined,
  firstSpan: number,
  spanCount: number,
  position: number,
): DateResolver {
  return (calendar) => {
    const runs = findYear(calendar, displayedYear)?.runs.slice(firstSpan, firstSpan + spanCount) ?? [];
    const days = runs.reduce((sum, run) => sum + run.days, 0);
    return runs[0] && position >= 0 && position < days ? runs[0].start + position : undefined;
  };
}

/** Turns the first label that is set, such as DR, into an era that covers every year. */
export function eraFromLabel(...labels: (string | undefined)[]): FileEra[] {
  const name = labels.find(Boolean);
  return name ? [{ name, short: name }] : [];
}

/** Picks the calendar named `wanted` from a file that has several, or else the first one. */
export function pickCalendar(calendars: readonly unknown[], wanted: string): { index: number; notes: string[] } {
  if (calendars.length === 0) refuse('That export holds no calendar. Export it again with a calendar ticked.');
  const names = calendars.map((each) =>
    hasKey(each, 'name') && typeof each.name === 'string' ? decodeEntities(each.name) : '',
  );
  const index = names.findIndex((name) => lookupKey(name) === lookupKey(wanted));
  const note = `The file holds ${calendars.length} calendars, and this is the first, ${quoted(names[0] ?? '')}. For another, give its name as name:, or export it alone.`;
  return { index: Math.max(index, 0), notes: index < 0 && calendars.length > 1 ? [note] : [] };
}

/** A name in Calendaria may be a translation key, in which case its last part is used as the name. */
export const calendariaName: z.ZodType<string | undefined> = z.preprocess((value) => {
  if (typeof value !== 'string' || !value.startsWith('CALENDARIA.')) return value;
  return value
    .slice(0, 1000)
    .replace(/.*\./, '')
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
}, optionalName);
