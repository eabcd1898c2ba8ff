import { memoize, memoizeByObject } from '../memoize.js';
import {
  type Calendar,
  type Day,
  type DayOfYear,
  dateOf,
  dayAfterMonth,
  dayOf,
  isInCommonYear,
  monthAt,
  type RunOfDays,
  trueMonthsIn,
  type Year,
} from './calendar.js';
import { type MonthSpan, withTruncation, yearlyTotalCounter } from './definition.js';
import { modulo } from './leap-years.js';

export interface Duration {
  readonly years: number;
  readonly months: number;
  readonly days: number;
}

/** Takes a day, and returns a function that adds any number of months to it. The sums have its number, or the one given. */
export type MonthAdder = (from: Day, dayOfMonth?: number) => (months: number) => Day;

const CACHED_MONTHS = 2000;
/** A leap day whose rule cancels it this many times running is taken never to come. */
export const MAX_YEARS_SEARCHED = 32;

/** The day with this number, cut to the month's length. */
function clampedDayInMonth(month: readonly RunOfDays[], number: number): Day {
  let last = 0;
  for (const { start, firstDay, days } of month) {
    if (number < firstDay + days) return start + Math.max(number - firstDay, 0);
    last = start + days - 1;
  }
  return last;
}

/** How many true months there are from year 0 up to a year. A leap month counts in the years that have it. */
function monthCounter(calendar: Calendar): (before: number) => number {
  const { definition, months } = calendar;
  const isMonth = ({ festival, continues }: MonthSpan): boolean => !festival && !continues;
  const uncut = yearlyTotalCounter(
    definition,
    (span) => Number(isMonth(span) && span.days > 0),
    (span, leap) => Number(isMonth(span) && span.days === 0 && leap === span.leaps?.[0]),
  );
  return withTruncation(definition.cuts ?? [], uncut, ({ year }) => trueMonthsIn(months, calendar.year(year)).length);
}

/**
 * Adds true months, keeping the day's number. From a festival, it counts from the last day of the month before.
 * The adder remembers the months that it has seen, which lets the odds add millions.
 */
export const monthAdder: (calendar: Calendar) => MonthAdder = memoizeByObject((calendar) => {
  const monthsBefore = monthCounter(calendar);
  const monthsInMeanYear = monthsBefore(40_000) / 40_000;
  const runsOfMonth = memoize(CACHED_MONTHS, (index: number) => {
    // No year has more months than the definition, so these steps never overshoot.
    const yearsToSkip = (months: number): number => Math.max(1, Math.floor(months / calendar.months.length));
    let number = Math.floor(index / monthsInMeanYear);
    while (monthsBefore(number) > index) number -= yearsToSkip(monthsBefore(number) - index);
    while (monthsBefore(number + 1) <= index) number += yearsToSkip(index - monthsBefore(number + 1));
    const year = calendar.year(number);
    const months = trueMonthsIn(calendar.months, year);
    const month = months[index - monthsBefore(number)] ?? months.at(-1);
    return year.runs.filter((run) => run.month === month && run.days > 0);
  });
  const trueMonthsOf = memoizeByObject((year: Year) => ({
    first: monthsBefore(year.year),
    months: trueMonthsIn(calendar.months, year),
  }));
  return (from, dayOfMonth) => {
    let day = from;
    let date = dateOf(calendar, day);
    while (monthAt(calendar, date.month).festival) {
      day -= date.day - monthAt(calendar, date.month).firstDay + 1;
      date = dateOf(calendar, day);
    }
    const { first, months: monthsOfYear } = trueMonthsOf(calendar.year(date.year));
    const index = first + monthsOfYear.indexOf(date.month);
    const number = dayOfMonth ?? date.day;
    return (months) => (months === 0 ? from : clampedDayInMonth(runsOfMonth(index + months), number));
  };
});

/** Adds years to a date and keeps its day of the year. If the new year lacks that day, the day before stands for it. */
export function addYears(calendar: Calendar, from: Day, years: number): Day {
  const date = dateOf(calendar, from);
  return dayOf(calendar, date.year + years, date) ?? dayAfterMonth(calendar, date.year + years, date.month) - 1;
}

export function addDuration(calendar: Calendar, from: Day, { years, months, days }: Duration): Day {
  return monthAdder(calendar)(addYears(calendar, from, years))(months) + days;
}

/** A birthday that a year lacks, in a leap day or month or past a cut, falls on the next day that there is. */
export function anniversary(calendar: Calendar, year: number, day: DayOfYear): Day {
  return dayOf(calendar, year, day) ?? dayAfterMonth(calendar, year, day.month);
}

/** The year of the latest anniversary on or before a day. */
export function lastAnniversaryYear(calendar: Calendar, day: DayOfYear, on: Day): number {
  const { year } = calendar.yearOn(on);
  return anniversary(calendar, year, day) <= on ? year : year - 1;
}

/** The first year from this one that might have the day: for a leap day, the next that one of its terms matches. */
function nextCandidateYear(calendar: Calendar, { month, day }: DayOfYear, year: number): number {
  const isShifted = calendar.definition.leapsAsWritten && year < 1;
  const yearsUntilLeap = monthAt(calendar, month).leapTerms.map(({ every, offset = 0 }) =>
    modulo(offset - year + Number(isShifted === true), every),
  );
  if (isInCommonYear(calendar, { month, day }) || yearsUntilLeap.length === 0) return year;
  return Math.min(year + Math.min(...yearsUntilLeap), isShifted ? 1 : Number.POSITIVE_INFINITY);
}

/** When a day of the year first comes, on or after a day. A leap day comes only in years that have it, if any do. */
export function firstOccurrence(calendar: Calendar, day: DayOfYear, from: Day): Day | undefined {
  let { year } = calendar.yearOn(from);
  for (let tries = 0; tries < MAX_YEARS_SEARCHED; tries++, year++) {
    year = nextCandidateYear(calendar, day, year);
    const found = dayOf(calendar, year, day);
    if (found !== undefined && found >= from) return found;
  }
  return undefined;
}

/** Roughly, for checking a length before any arithmetic, which cannot go millions of years. */
export function yearsIn({ trueMonths, mostDaysInYear }: Calendar, { years, months, days }: Duration): number {
  return years + months / trueMonths.length + days / mostDaysInYear;
}

export function subtractDuration(calendar: Calendar, from: Day, { years, months, days }: Duration): Day {
  return addDuration(calendar, from, { years: -years, months: -months, days: -days });
}

/** When a day of the year last came, on or before a day. */
export function lastOccurrence(calendar: Calendar, day: DayOfYear, until: Day): Day | undefined {
  const { year } = calendar.yearOn(until);
  for (let back = 0; back < MAX_YEARS_SEARCHED; back++) {
    const found = dayOf(calendar, year - back, day);
    if (found !== undefined && found <= until) return found;
  }
  return undefined;
}
