import { memoize, memoizeByObject } from '../common/index.js';
import {
  type Calendar,
  type Day,
  type DayOfYear,
  dateOf,
  dayAfterMonth,
  dayOf,
  isInCommonYear,
  monthAt,
  nonFestivalMonthsIn,
  type RunOfDays,
  type Year,
} from './calendar.js';
import {
  adjustForTruncatedYears,
  createRunningTotal,
  type MonthSpan,
  modulo,
  type RunningTotal,
} from './definition.js';

export interface Duration {
  readonly years: number;
  readonly months: number;
  readonly days: number;
}

/** Given a date, returns a function that adds months to it. The day of the month is `dayOfMonth`, or else is kept. */
export type MonthAdder = (from: Day, dayOfMonth?: number) => (months: number) => Day;

const CACHED_MONTHS = 2000;
/** A search for a date gives up after this many years, and assumes that the date never occurs. */
export const MAX_YEARS_SEARCHED = 32;

/** Finds the day of a month that has this number, or the month's last day if the month is too short. */
function clampedDayInMonth(month: readonly RunOfDays[], number: number): Day {
  let last = 0;
  for (const { start, firstDay, days } of month) {
    if (number < firstDay + days) return start + Math.max(number - firstDay, 0);
    last = start + days - 1;
  }
  return last;
}

/** Returns a running total of months. It includes months that occur only in leap years, but not festivals. */
function runningMonthTotal(calendar: Calendar): RunningTotal {
  const { definition, months } = calendar;
  const isMonth = ({ festival, continues }: MonthSpan): boolean => !festival && !continues;
  const uncut = createRunningTotal(
    definition,
    (span) => Number(isMonth(span) && span.days > 0),
    (span, leap) => Number(isMonth(span) && span.days === 0 && leap === span.leaps?.[0]),
  );
  return adjustForTruncatedYears(definition, uncut, (year) => nonFestivalMonthsIn(months, calendar.year(year)).length);
}

/**
 * Adds months to a date, skipping festivals and keeping its day of the month. A date in a festival is treated as the
 * day before the festival. Months are cached, because calculating the odds adds millions of them.
 */
export const monthAdder: (calendar: Calendar) => MonthAdder = memoizeByObject((calendar) => {
  const monthsBefore = runningMonthTotal(calendar);
  const monthsInMeanYear = monthsBefore(40_000) / 40_000;
  const runsOfMonth = memoize(CACHED_MONTHS, (index: number) => {
    // A year has at most `calendar.months.length` months, so a jump of this size never passes the year we want.
    const yearsToSkip = (months: number): number => Math.max(1, Math.floor(months / calendar.months.length));
    let yearNumber = Math.floor(index / monthsInMeanYear);
    while (monthsBefore(yearNumber) > index) yearNumber -= yearsToSkip(monthsBefore(yearNumber) - index);
    while (monthsBefore(yearNumber + 1) <= index) yearNumber += yearsToSkip(index - monthsBefore(yearNumber + 1));
    const year = calendar.year(yearNumber);
    const months = nonFestivalMonthsIn(calendar.months, year);
    const month = months[index - monthsBefore(yearNumber)] ?? months.at(-1);
    return year.runs.filter((run) => run.month === month && run.days > 0);
  });
  const trueMonthsOf = memoizeByObject((year: Year) => ({
    first: monthsBefore(year.year),
    months: nonFestivalMonthsIn(calendar.months, year),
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

/** Adds years to a date. If the new year lacks that day (a leap day, say), returns the last day before it. */
export function addYears(calendar: Calendar, from: Day, years: number): Day {
  const date = dateOf(calendar, from);
  return dayOf(calendar, date.year + years, date) ?? dayAfterMonth(calendar, date.year + years, date.month) - 1;
}

export function addDuration(calendar: Calendar, from: Day, { years, months, days }: Duration): Day {
  return monthAdder(calendar)(addYears(calendar, from, years))(months) + days;
}

/** Finds a birthday in a year. If that year lacks the day (a leap day, say), returns the next day that exists. */
export function anniversaryInYear(calendar: Calendar, year: number, day: DayOfYear): Day {
  return dayOf(calendar, year, day) ?? dayAfterMonth(calendar, year, day.month);
}

export function lastAnniversaryYear(calendar: Calendar, day: DayOfYear, on: Day): number {
  const { year } = calendar.yearOn(on);
  return anniversaryInYear(calendar, year, day) <= on ? year : year - 1;
}

/** Returns the first year from `year` on that might have the day. For a leap day, this skips the common years. */
function nextCandidateYear(calendar: Calendar, day: DayOfYear, year: number): number {
  const { leapTerms } = monthAt(calendar, day.month);
  if (isInCommonYear(calendar, day) || leapTerms.length === 0) return year;
  // Under `leapsAsWritten`, leap rules test a year before 1 by its displayed number, which is `year - 1`.
  const isShifted = calendar.definition.leapsAsWritten && year < 1;
  const yearsUntilLeap = leapTerms.map(({ every, offset = 0 }) => modulo(offset - year + (isShifted ? 1 : 0), every));
  return Math.min(year + Math.min(...yearsUntilLeap), isShifted ? 1 : Number.POSITIVE_INFINITY);
}

/** Finds the first occurrence of a day of the year on or after `from`. A leap day may have none. */
export function firstOccurrence(calendar: Calendar, day: DayOfYear, from: Day): Day | undefined {
  let { year } = calendar.yearOn(from);
  for (let tries = 0; tries < MAX_YEARS_SEARCHED; tries++, year++) {
    year = nextCandidateYear(calendar, day, year);
    const found = dayOf(calendar, year, day);
    if (found !== undefined && found >= from) return found;
  }
  return undefined;
}

/** Estimates a duration in years, so that a huge one can be refused before date arithmetic is tried on it. */
export function approximateYears({ trueMonths, maxDaysInYear }: Calendar, { years, months, days }: Duration): number {
  return years + months / trueMonths.length + days / maxDaysInYear;
}

export function subtractDuration(calendar: Calendar, from: Day, { years, months, days }: Duration): Day {
  return addDuration(calendar, from, { years: -years, months: -months, days: -days });
}

export function lastOccurrence(calendar: Calendar, day: DayOfYear, until: Day): Day | undefined {
  const { year } = calendar.yearOn(until);
  for (let back = 0; back < MAX_YEARS_SEARCHED; back++) {
    const found = dayOf(calendar, year - back, day);
    if (found !== undefined && found <= until) return found;
  }
  return undefined;
}
