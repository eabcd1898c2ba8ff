import { counted, formatNumber, listed } from '../format.js';
import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';
import type { Duration } from './arithmetic.js';
import { type Calendar, type CalendarDate, type Day, type DayOfYear, dateOf, dayOf, monthAt } from './calendar.js';
import type { Era } from './definition.js';
import { weekdayOf } from './weekdays.js';

export interface DayOfYearJson {
  readonly month: string;
  readonly day: number;
}

export interface DateJson extends DayOfYearJson {
  readonly year: number;
}

/** The year as people write it: where there is no year 0, the year before 1 is -1. */
export function writtenYear(calendar: Calendar, year: number): number {
  return year > 0 || calendar.hasYearZero ? year : year - 1;
}

export function validateYear(written: number): void {
  if (Math.abs(written) > LIMITS.year) {
    refuse(`That year is out of range. Years run from ${formatNumber(-LIMITS.year)} to ${formatNumber(LIMITS.year)}.`);
  }
}

/** Turns a year as people write it into the year as the calendar counts it. It is the reverse of `writtenYear`. */
export function internalYear(calendar: Calendar, written: number): number {
  validateYear(written);
  if (calendar.hasYearZero) return written;
  if (written === 0) refuse('This calendar has no year 0: the year before 1 is -1.');
  return written < 0 ? written + 1 : written;
}

export function formatDayOfYear(calendar: Calendar, { month, day }: DayOfYear): string {
  const { name, firstDay, lastDay } = monthAt(calendar, month);
  return firstDay === lastDay ? name : `${day} ${name}`;
}

export function eraOn({ definition }: Calendar, day: Day): Era | undefined {
  return definition.datedEras?.findLast(({ from = day, until = day + 1 }) => from <= day && day < until);
}

function formatYear(calendar: Calendar, year: number, era: Era | undefined): string {
  const written = writtenYear(calendar, year);
  if (!era) return String(written);
  const { name, short, yearOne, backward } = era;
  if (yearOne !== undefined)
    return `${year - yearOne + 1} ${short ?? `of ${/^the /i.test(name) ? '' : 'the '}${name}`}`;
  // Only a label such as BC stands for a minus sign. A name is easily left off, and the year would then be another.
  return short ? `${backward ? -written : written} ${short}` : `${written}, ${name}`;
}

/** A day's year, with its era. */
export function formatYearOn(calendar: Calendar, day: Day): string {
  return formatYear(calendar, calendar.yearOn(day).year, eraOn(calendar, day));
}

/** A year, with the era that it ends in. */
export function formatYearWithFinalEra(calendar: Calendar, year: number): string {
  return formatYearOn(calendar, calendar.year(year).end - 1);
}

/**
 * A sentence to add to a refusal, on how a year with no era is read. It is empty unless today's era restarts the years.
 */
export function bareYearHint(calendar: Calendar, today: Day): string {
  const { year } = calendar.yearOn(today);
  if ((eraOn(calendar, today)?.yearOne ?? 1) === 1) return '';
  return ` A year typed without its era is counted through all the eras, and by that count it is now ${writtenYear(calendar, year)}.`;
}

export function formatCalendarDate(calendar: Calendar, date: CalendarDate): string {
  const day = (): Day => dayOf(calendar, date.year, date) ?? calendar.year(date.year).end - 1;
  return `${formatDayOfYear(calendar, date)} ${formatYear(calendar, date.year, calendar.definition.datedEras && eraOn(calendar, day()))}`;
}

export function formatDate(calendar: Calendar, day: Day): string {
  return formatCalendarDate(calendar, dateOf(calendar, day));
}

export function dayOfYearJson(calendar: Calendar, { month, day }: DayOfYear): DayOfYearJson {
  return { month: monthAt(calendar, month).name, day };
}

export function dateJson(calendar: Calendar, day: Day): DateJson {
  const date = dateOf(calendar, day);
  return { year: writtenYear(calendar, date.year), ...dayOfYearJson(calendar, date) };
}

export function formatDuration({ years, months, days }: Duration): string {
  const parts = [
    [years, 'year'],
    [months, 'month'],
    [days, 'day'],
  ] as const;
  return listed(parts.filter(([count]) => count > 0).map(([count, unit]) => counted(count, unit)));
}

/** Today's date comes with its weekday, where that is known. */
export function formatToday(calendar: Calendar, day: Day): string {
  return [weekdayOf(calendar, day) ?? [], formatDate(calendar, day)].flat().join(', ');
}

/** The years that a number might stand for, in any era or in none. */
export function possibleYears(calendar: Calendar, number: number): number[] {
  const inEras = (calendar.definition.datedEras ?? []).flatMap(({ yearOne }) =>
    yearOne === undefined ? [] : yearOne + number - 1,
  );
  const absolute = [number, -number].map((written) => (written < 0 && !calendar.hasYearZero ? written + 1 : written));
  return [...new Set([...absolute, ...inEras])].filter((year) => Math.abs(year) <= LIMITS.year);
}
