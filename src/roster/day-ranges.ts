import { addYears } from '../calendar/arithmetic.js';
import type { Calendar, Day, DayRange } from '../calendar/calendar.js';
import type { AgeRange } from '../rules/age-range.js';

// In a roster, a range holds the days on which something may have happened. An unknown end is infinite.

export function singleDayRange(day: Day): DayRange {
  return { first: day, last: day };
}

export function daysUntil(last: Day): DayRange {
  return { first: Number.NEGATIVE_INFINITY, last };
}

export function daysSince(first: Day): DayRange {
  return { first, last: Number.POSITIVE_INFINITY };
}

export function isBounded({ first, last }: DayRange): boolean {
  return Number.isFinite(first) && Number.isFinite(last);
}

export function overlapOf(a: DayRange, b: DayRange): DayRange | undefined {
  const shared = { first: Math.max(a.first, b.first), last: Math.min(a.last, b.last) };
  return shared.first <= shared.last ? shared : undefined;
}

/** Intersects a range with each of `others` in turn, skipping any that would leave it empty. */
export function narrowWherePossible(range: DayRange, others: readonly DayRange[]): DayRange {
  return others.reduce((remaining, other) => overlapOf(remaining, other) ?? remaining, range);
}

export function yearsAfter(calendar: Calendar, day: Day, years: number): Day {
  return Number.isFinite(day) ? addYears(calendar, day, years) : day;
}

/** Returns the days on which someone may have been born, if they are `min` to `max` years old on a day in the range. */
export function birthRangeForAge(calendar: Calendar, { min, max }: AgeRange, { first, last }: DayRange): DayRange {
  return { first: yearsAfter(calendar, first, -max - 1) + 1, last: yearsAfter(calendar, last, -min) };
}

/** Returns the days on which someone born between `first` and `last` may have an age in the given range. */
export function daysAtAge(calendar: Calendar, { min, max }: AgeRange, { first, last }: DayRange): DayRange {
  return { first: yearsAfter(calendar, first, min), last: yearsAfter(calendar, last, max + 1) - 1 };
}
