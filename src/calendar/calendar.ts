import { memoize, namesOf } from '../common/index.js';
import {
  type CalendarDefinition,
  describeLeaps,
  type Holiday,
  type Leap,
  type LeapTerm,
  layoutFromDefinition,
  longestOrShortestLength,
} from './definition.js';

/** A date, as the number of days since the first day of year 0. */
export type Day = number;

export interface DayOfYear {
  /** An index into the calendar's months, festivals included. */
  readonly month: number;
  readonly day: number;
}

/** Internally every calendar has a year 0. Only parsing and formatting know that some calendars skip it. */
export interface CalendarDate extends DayOfYear {
  readonly year: number;
}

export interface Month {
  readonly name: string;
  readonly aliases: readonly string[];
  readonly festival: boolean;
  readonly firstDay: number;
  /** The last day's number in the years when the month is longest. */
  readonly lastDay: number;
  /** The month's name in the text that a fate's seal hashes. It stays the same if the month is renamed. */
  readonly sealedAs: string;
  /** The terms of this month's leap rules, without those that cancel a leap year. */
  readonly leapTerms: readonly LeapTerm[];
}

/** Consecutive days of one month. A month is one run, unless a festival interrupts it. */
export interface RunOfDays {
  readonly month: number;
  readonly start: Day;
  readonly firstDay: number;
  readonly days: number;
}

export interface Year {
  readonly year: number;
  readonly start: Day;
  /** The first day of the next year. */
  readonly end: Day;
  /** There is one run for each span of the definition, in order. A span that this year lacks has a run of 0 days. */
  readonly runs: readonly RunOfDays[];
}

/** A calendar is stored and exported as either a built-in calendar's id or an imported definition. */
export type CalendarSource = string | CalendarDefinition;

export interface Calendar {
  readonly source: CalendarSource;
  readonly definition: CalendarDefinition;
  readonly name: string;
  readonly hasYearZero: boolean;
  readonly leapRule: string;
  readonly months: readonly Month[];
  /** The indexes of a common year's "true months", which are the months that are not festivals. */
  readonly trueMonths: readonly number[];
  /** A year without leap days, starting on day 0. */
  readonly commonYear: Year;
  readonly maxDaysInYear: number;
  year(year: number): Year;
  yearOn(day: Day): Year;
}

const CACHED_YEARS = 512;

function buildYear(definition: CalendarDefinition, year: number, start: Day, lengths: readonly number[]): Year {
  const runs: RunOfDays[] = [];
  let end = start;
  let nextMonth = 0;
  let lastTrueMonth = 0;
  definition.spans.forEach((span, index) => {
    const month = span.continues ? lastTrueMonth : nextMonth++;
    if (!span.festival) lastTrueMonth = month;
    const days = lengths[index] ?? 0;
    runs.push({ month, start: end, firstDay: span.firstDay ?? 1, days });
    end += days;
  });
  return { year, start, end, runs };
}

export function nonFestivalMonthsIn(months: readonly Month[], { runs }: Year): number[] {
  return [...new Set(runs.filter(({ month, days }) => days > 0 && !months[month]?.festival).map(({ month }) => month))];
}

export function daysInMonth({ runs }: Year, month: number): number {
  return runs.reduce((sum, run) => sum + (run.month === month ? run.days : 0), 0);
}

export function createCalendar(source: CalendarSource, definition: CalendarDefinition): Calendar {
  const layout = layoutFromDefinition(definition);
  const commonLengths = definition.spans.map(({ days }) => days);
  const maxLengths = definition.spans.map((span) => longestOrShortestLength(span, Math.max));
  const commonYear = buildYear(definition, 0, 0, commonLengths);
  const longestYear = buildYear(definition, 0, 0, maxLengths);
  const months = definition.spans
    .filter((span) => !span.continues)
    .map(({ name, aliases = [], festival = false, firstDay = 1, sealedAs = name }, month): Month => {
      const ends = longestYear.runs.filter((run) => run.month === month).map((run) => run.firstDay + run.days - 1);
      const leaps = definition.spans.flatMap(
        (span, index) => (longestYear.runs[index]?.month === month && span.leaps) || [],
      );
      const leapTerms = leaps.flatMap(({ terms }) => terms.filter(({ except }) => !except));
      return { name, sealedAs, aliases, festival, firstDay, lastDay: Math.max(...ends), leapTerms };
    });
  const meanYear = (layout.startOf(40_000) - layout.startOf(0)) / 40_000;

  const year = memoize(CACHED_YEARS, (number: number) =>
    buildYear(definition, number, layout.startOf(number), layout.lengthsIn(number)),
  );
  const yearOn = (day: Day): Year => {
    let found = year(Math.floor(day / meanYear));
    while (day < found.start || day >= found.end) {
      const yearsOff = Math.trunc((day - found.start) / longestYear.end) || (day < found.start ? -1 : 1);
      found = year(found.year + yearsOff);
    }
    return found;
  };

  return {
    source,
    name: definition.name,
    hasYearZero: definition.yearZero,
    definition,
    leapRule: describeLeaps(definition),
    months,
    trueMonths: nonFestivalMonthsIn(months, commonYear),
    commonYear,
    maxDaysInYear: longestYear.end,
    year,
    yearOn,
  };
}

export function dateInYear({ year, runs }: Year, day: Day): CalendarDate {
  const run = runs.find(({ start, days }) => day < start + days);
  if (!run) throw new RangeError('The day is not in the year');
  return { year, month: run.month, day: run.firstDay + day - run.start };
}

export function dateOf(calendar: Calendar, day: Day): CalendarDate {
  return dateInYear(calendar.yearOn(day), day);
}

/** Converts a date to its day number. Returns undefined if that year lacks the day. */
export function dayOf(calendar: Calendar, year: number, { month, day }: DayOfYear): Day | undefined {
  const run = calendar.year(year).runs.find((r) => r.month === month && day >= r.firstDay && day < r.firstDay + r.days);
  return run && run.start + day - run.firstDay;
}

export function dayAfterMonth(calendar: Calendar, year: number, month: number): Day {
  const run = calendar.year(year).runs.findLast((candidate) => candidate.month === month);
  if (!run) throw new RangeError('The calendar has no such month');
  return run.start + run.days;
}

export function monthAt(calendar: Calendar, index: number): Month {
  const month = calendar.months[index];
  if (!month) throw new RangeError('The calendar has no such month');
  return month;
}

/** Checks whether a day exists in at least some years. */
export function existsInSomeYear({ months }: Calendar, { month, day }: DayOfYear): boolean {
  const found = months[month];
  return found !== undefined && day >= found.firstDay && day <= found.lastDay;
}

export function isSameDayOfYear(a: DayOfYear, b: DayOfYear): boolean {
  return a.month === b.month && a.day === b.day;
}

export function isInCommonYear({ commonYear }: Calendar, { month, day }: DayOfYear): boolean {
  return commonYear.runs.some((run) => run.month === month && day < run.firstDay + run.days);
}

export function monthNames({ months }: Calendar): string[] {
  return namesOf(months);
}

/** Lists the leap days that have their own names, each with its leap rule. */
export function namedLeapDays({ definition, commonYear }: Calendar): (Holiday & { readonly leap: Leap })[] {
  return commonYear.runs.flatMap(({ month }, index) =>
    (definition.spans[index]?.leaps ?? []).flatMap((leap) => (leap.named ? { ...leap.named, month, leap } : [])),
  );
}

/** The days from `first` to `last`, both included. */
export interface DayRange {
  readonly first: Day;
  readonly last: Day;
}
