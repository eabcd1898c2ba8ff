import { derived, memoize } from '../memoize.js';
import { type Calendar, type Day, type DayOfYear, dateOf, dayOf, endOfMonth, monthAt, type Run } from './calendar.js';
import { modulo } from './leap-years.js';

export interface Duration {
  readonly years: number;
  readonly months: number;
  readonly days: number;
}

/** Takes a day, then any number of months to add to it. */
export type MonthAdder = (from: Day) => (months: number) => Day;

const REMEMBERED_MONTHS = 2000;
/** A leap day whose rule cancels it this many times running is taken never to come. */
const MOST_YEARS_TRIED = 32;

/** The day with this number, cut to the month's length. */
function dayNumbered(month: readonly Run[], number: number): Day {
  let last = 0;
  for (const { start, firstDay, days } of month) {
    if (number < firstDay + days) return start + Math.max(number - firstDay, 0);
    last = start + days - 1;
  }
  return last;
}

/**
 * Adds true months, keeping the day's number. From a festival, it counts from the last day of the month before. The
 * adder remembers the months that it has seen, which lets the odds add millions.
 */
export const monthAdder: (calendar: Calendar) => MonthAdder = derived((calendar) => {
  const { trueMonths } = calendar;
  const runsOf = memoize(REMEMBERED_MONTHS, (index: number) => {
    const month = trueMonths[modulo(index, trueMonths.length)];
    return calendar.year(Math.floor(index / trueMonths.length)).runs.filter((run) => run.month === month);
  });
  return (from) => {
    let day = from;
    let date = dateOf(calendar, day);
    while (monthAt(calendar, date.month).festival) {
      day -= date.day - monthAt(calendar, date.month).firstDay + 1;
      date = dateOf(calendar, day);
    }
    const index = date.year * trueMonths.length + trueMonths.indexOf(date.month);
    const number = date.day;
    return (months) => (months === 0 ? from : dayNumbered(runsOf(index + months), number));
  };
});

/** Keeps the day of the year; in a year that lacks it, the day before. */
export function addYears(calendar: Calendar, from: Day, years: number): Day {
  const date = dateOf(calendar, from);
  return dayOf(calendar, date.year + years, date) ?? endOfMonth(calendar, date.year + years, date.month) - 1;
}

export function addDuration(calendar: Calendar, from: Day, { years, months, days }: Duration): Day {
  return monthAdder(calendar)(addYears(calendar, from, years))(months) + days;
}

/** A leap-day birthday falls on the next day in years that lack it. */
export function anniversary(calendar: Calendar, year: number, day: DayOfYear): Day {
  return dayOf(calendar, year, day) ?? endOfMonth(calendar, year, day.month);
}

/** The year of the latest anniversary on or before a day. */
export function lastAnniversaryYear(calendar: Calendar, day: DayOfYear, on: Day): number {
  const { year } = calendar.yearOn(on);
  return anniversary(calendar, year, day) <= on ? year : year - 1;
}

/** The first year from this one that might have the day: for a leap day, the next that one of its terms matches. */
function likelyYear(calendar: Calendar, { month, day }: DayOfYear, year: number): number {
  const isCommon = calendar.commonYear.runs.some((run) => run.month === month && day < run.firstDay + run.days);
  const waits = monthAt(calendar, month).leapTerms.map(({ every, offset = 0 }) => modulo(offset - year, every));
  return isCommon || waits.length === 0 ? year : year + Math.min(...waits);
}

/** When a day of the year first comes, on or after a day. A leap day comes only in years that have it, if any do. */
export function firstOccurrence(calendar: Calendar, day: DayOfYear, from: Day): Day | undefined {
  let { year } = calendar.yearOn(from);
  for (let tries = 0; tries < MOST_YEARS_TRIED; tries++, year++) {
    year = likelyYear(calendar, day, year);
    const found = dayOf(calendar, year, day);
    if (found !== undefined && found >= from) return found;
  }
  return undefined;
}

/** Roughly, for checking a length before any arithmetic, which cannot go millions of years. */
export function yearsIn({ trueMonths, mostDaysInYear }: Calendar, { years, months, days }: Duration): number {
  return years + months / trueMonths.length + days / mostDaysInYear;
}
