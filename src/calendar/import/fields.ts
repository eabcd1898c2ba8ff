import { decodeHTMLStrict } from 'entities/decode';
import { z } from 'zod';
import { keyOf, quoted, tidy } from '../../input/normalise.js';
import { hasKey, listOf, nameSchema, wholeNumber } from '../../input/schema.js';
import { LIMITS } from '../../limits.js';
import { refuse } from '../../refusal.js';
import type { Calendar, Day, DayOfYear, Year } from '../calendar.js';
import type { CalendarDefinition, Week } from '../definition.js';
import { MAX_WEEKDAYS } from '../definition-schema.js';
import { internalYear } from '../format.js';

/** A date as a file gives it, which only the finished calendar can place. Undefined if that lacks it. */
export type DateResolver = (calendar: Calendar) => Day | undefined;

export interface FileEra {
  readonly name: string;
  readonly short?: string;
  /** The day on which it begins, or after which it begins if it ends that year. None for one that has always been. */
  readonly date?: DateResolver;
  readonly lastYear?: number;
  readonly endsYear?: boolean;
  readonly restarts?: boolean;
  /** Its years are the absolute ones, even after an era that restarts them. */
  readonly isAbsolute?: boolean;
  /** The GM keeps it from the players, so only its cut is taken. */
  readonly isHidden?: boolean;
}

/** A moon that the file shows to players. If the model cannot follow it, it lacks its cycle or its new moon. */
export interface FileMoon {
  readonly name?: string;
  readonly cycle?: number;
  /** The day of one new moon, which may have a fraction. */
  readonly newMoon?: DateResolver;
}

/** A holiday that the file shows to players. It has no day of the year if that is not the same in every year. */
export interface FileHoliday {
  readonly name: string;
  readonly on?: (calendar: Calendar) => DayOfYear | undefined;
  readonly days?: number;
}

/** What an importer takes from a file, which is nothing that may be a GM's secret. */
export interface CalendarExport {
  readonly definition: CalendarDefinition;
  readonly eras?: readonly FileEra[];
  readonly moons?: readonly FileMoon[];
  readonly holidays?: readonly FileHoliday[];
  readonly today: DateResolver;
  /** The file gives only the year, so `today` is its first day. */
  readonly hasOnlyYear?: boolean;
  readonly notes?: readonly string[];
}

export const flag: z.ZodType<boolean | null | undefined> = z.boolean().nullish();

/** A part that only decorates the dates, or that `date:` can stand in for. A mistake in it leaves it out. */
export function optionalIfValid<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return schema.optional().catch(undefined);
}

export const optionalInteger: z.ZodType<number | undefined> = optionalIfValid(wholeNumber());

/** Fantasy-Calendar once wrote HTML entities, and the programs that import from it have kept them. */
export function decodeEntities(name: string): string {
  return decodeHTMLStrict(name.slice(0, 1001));
}

/** An object that is keyed by names, with those as `nameInFile` reads them. */
export function mapByName<Value>(record: Readonly<Record<string, Value>> | null | undefined): Map<string, Value> {
  return new Map(Object.entries(record ?? {}).map(([key, value]) => [tidy(decodeEntities(key)), value]));
}

/** A number that may have a fraction, and may be written as text. */
export const decimal: z.ZodType<number> = z.preprocess(
  (value) => (typeof value === 'string' && value.trim() ? Number(value) : value),
  z.number(),
);

/** Moons and holidays only decorate the dates, so a list of them that cannot be read is empty. */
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

/** Days that are only numbered, as "1st" is, have no name to show. */
export function createWeek(
  names: readonly (string | undefined)[] | undefined,
  anchor: Week['anchor'],
): Week | undefined {
  if (!names?.length) return undefined;
  const areNamed = names.every((name) => name && !/\d/.test(name));
  return { names: names.map((name) => (areNamed && name) || ''), anchor };
}

/** The calendar's own number for a year as a file writes it, or undefined if the calendar cannot have that year. */
export function findYear(calendar: Calendar, written: number | undefined): Year | undefined {
  const isValid = written !== undefined && Math.abs(written) <= LIMITS.year && (written !== 0 || calendar.hasYearZero);
  return isValid ? calendar.year(internalYear(calendar, written)) : undefined;
}

export function firstDayOfYear(written: number | undefined): DateResolver {
  return (calendar) => findYear(calendar, written)?.start;
}

/** The day at a position, from 0, within some of a year's spans. */
export function dayInSpans(
  written: number | undefined,
  firstSpan: number,
  spans: number,
  position: number,
): DateResolver {
  return (calendar) => {
    const runs = findYear(calendar, written)?.runs.slice(firstSpan, firstSpan + spans) ?? [];
    const days = runs.reduce((sum, run) => sum + run.days, 0);
    return runs[0] && position >= 0 && position < days ? runs[0].start + position : undefined;
  };
}

/** A label that goes with every year, such as DR. */
export function eraFromLabel(...labels: (string | undefined)[]): FileEra[] {
  const name = labels.find(Boolean);
  return name ? [{ name, short: name }] : [];
}

/** Of several calendars in a file, the one with the name asked for, or else the first. */
export function pickCalendar(calendars: readonly unknown[], wanted: string): { index: number; notes: string[] } {
  if (calendars.length === 0) refuse('That export holds no calendar. Export it again with a calendar ticked.');
  const names = calendars.map((each) =>
    hasKey(each, 'name') && typeof each.name === 'string' ? decodeEntities(each.name) : '',
  );
  const index = names.findIndex((name) => keyOf(name) === keyOf(wanted));
  const note = `The file holds ${calendars.length} calendars, and this is the first, ${quoted(names[0] ?? '')}. For another, give its name as name:, or export it alone.`;
  return { index: Math.max(index, 0), notes: index < 0 && calendars.length > 1 ? [note] : [] };
}

/** A name in Calendaria may be a translation key, whose last part is the word itself. */
function keyToName(text: string): string {
  return text.startsWith('CALENDARIA.') ? text.replace(/.*\./, '').replace(/(?<=[a-z])(?=[A-Z])/g, ' ') : text;
}

export const calendariaName: z.ZodType<string | undefined> = optionalIfValid(
  z.preprocess((value) => (typeof value === 'string' ? keyToName(value.slice(0, 1000)) : value), importedName),
);

/** donjon writes a record as a list when its keys are 0, 1, 2 and so on. */
export function listAsRecord(value: unknown): unknown {
  return Array.isArray(value) ? { ...value } : value;
}
