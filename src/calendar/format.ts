import { compact, formatList, formatNumber, LIMITS, pluralise, refuse } from '../common/index.js';
import type { Duration } from './arithmetic.js';
import { type Calendar, type CalendarDate, type Day, type DayOfYear, dateOf, dayOf, monthAt } from './calendar.js';
import type { Era } from './definition.js';
import { weekdayOf } from './weekdays.js';

/** Converts an internal year to the displayed one. In a calendar with no year 0, the year before 1 is -1. */
export function displayYear(calendar: Calendar, year: number): number {
  return year > 0 || calendar.hasYearZero ? year : year - 1;
}

export function displayYearOn(calendar: Calendar, day: Day): number {
  return displayYear(calendar, calendar.yearOn(day).year);
}

export function validateYear(written: number): void {
  if (Math.abs(written) > LIMITS.year) {
    refuse(`That year is out of range. Years run from ${formatNumber(-LIMITS.year)} to ${formatNumber(LIMITS.year)}.`);
  }
}

/** Converts a displayed year to the internal one. This is the reverse of `displayYear`. */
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
  const written = displayYear(calendar, year);
  if (!era) return String(written);
  const { name, short, yearOne, backward } = era;
  if (yearOne !== undefined)
    return `${year - yearOne + 1} ${short ?? `of ${/^the /i.test(name) ? '' : 'the '}${name}`}`;
  // An abbreviation such as BC replaces the minus sign. With a full name the sign stays, because users often leave the
  // name out when they type the date back.
  return short ? `${backward ? -written : written} ${short}` : `${written}, ${name}`;
}

export function formatYearOn(calendar: Calendar, day: Day): string {
  return formatYear(calendar, calendar.yearOn(day).year, eraOn(calendar, day));
}

export function formatYearWithFinalEra(calendar: Calendar, year: number): string {
  return formatYearOn(calendar, calendar.year(year).end - 1);
}

/** Tells the user how a year typed without an era is read. Returns '' unless today's era restarted the year count. */
export function missingEraHint(calendar: Calendar, today: Day): string {
  if ((eraOn(calendar, today)?.yearOne ?? 1) === 1) return '';
  return ` A year typed without its era is counted through all the eras, and by that count it is now ${displayYearOn(calendar, today)}.`;
}

export function formatCalendarDate(calendar: Calendar, date: CalendarDate): string {
  const day = (): Day => dayOf(calendar, date.year, date) ?? calendar.year(date.year).end - 1;
  return `${formatDayOfYear(calendar, date)} ${formatYear(calendar, date.year, calendar.definition.datedEras && eraOn(calendar, day()))}`;
}

export function formatDate(calendar: Calendar, day: Day): string {
  return formatCalendarDate(calendar, dateOf(calendar, day));
}

export function dayOfYearJson(calendar: Calendar, { month, day }: DayOfYear): { month: string; day: number } {
  return { month: monthAt(calendar, month).name, day };
}

export function dateJson(calendar: Calendar, day: Day): { year: number; month: string; day: number } {
  const date = dateOf(calendar, day);
  return { year: displayYear(calendar, date.year), ...dayOfYearJson(calendar, date) };
}

export function formatDuration({ years, months, days }: Duration): string {
  const parts = Object.entries({ year: years, month: months, day: days });
  return formatList(parts.filter(([, count]) => count > 0).map(([unit, count]) => pluralise(count, unit)));
}

export function formatDateWithWeekday(calendar: Calendar, day: Day): string {
  return compact([weekdayOf(calendar, day), formatDate(calendar, day)]).join(', ');
}

/** Lists the internal years that a typed number could mean, in any era or in none. */
export function possibleYears(calendar: Calendar, number: number): number[] {
  const inEras = (calendar.definition.datedEras ?? []).flatMap(({ yearOne }) =>
    yearOne === undefined ? [] : yearOne + number - 1,
  );
  const absolute = [number, -number].map((written) => (written < 0 && !calendar.hasYearZero ? written + 1 : written));
  return [...new Set([...absolute, ...inEras])].filter((year) => Math.abs(year) <= LIMITS.year);
}
