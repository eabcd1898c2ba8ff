import { addYears } from '../calendar/arithmetic.js';
import type { Calendar, Day } from '../calendar/calendar.js';
import type { DayRange } from '../campaign/milestones.js';
import type { AgeRange } from '../rules/age-range.js';

// In a roster, a range holds the days on which something may have happened. An unknown end is infinite.

const ALL_DAYS: DayRange = { first: Number.NEGATIVE_INFINITY, last: Number.POSITIVE_INFINITY };

export function onDay(day: Day): DayRange {
  return { first: day, last: day };
}

export function until(last: Day): DayRange {
  return { ...ALL_DAYS, last };
}

export function since(first: Day): DayRange {
  return { ...ALL_DAYS, first };
}

export function isBounded({ first, last }: DayRange): boolean {
  return Number.isFinite(first) && Number.isFinite(last);
}

export function overlapOf(a: DayRange, b: DayRange): DayRange | undefined {
  const shared = { first: Math.max(a.first, b.first), last: Math.min(a.last, b.last) };
  return shared.first <= shared.last ? shared : undefined;
}

/** A span cut down by each of some others in turn, passing over any that would leave nothing. */
export function narrowRange(range: DayRange, others: readonly DayRange[]): DayRange {
  return others.reduce((remaining, other) => overlapOf(remaining, other) ?? remaining, range);
}

export function yearsAfter(calendar: Calendar, day: Day, years: number): Day {
  return Number.isFinite(day) ? addYears(calendar, day, years) : day;
}

/** When someone was born who had one of some ages on one of some days. */
export function birthRangeForAge(calendar: Calendar, { least, most }: AgeRange, { first, last }: DayRange): DayRange {
  return { first: yearsAfter(calendar, first, -most - 1) + 1, last: yearsAfter(calendar, last, -least) };
}

/** When someone who was born on one of some days has one of some ages. */
export function daysAtAge(calendar: Calendar, { least, most }: AgeRange, { first, last }: DayRange): DayRange {
  return { first: yearsAfter(calendar, first, least), last: yearsAfter(calendar, last, most + 1) - 1 };
}
