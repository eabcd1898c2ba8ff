import { addYears } from '../calendar/arithmetic.js';
import type { Calendar, Day } from '../calendar/calendar.js';
import type { AgeRange } from '../rules/age-range.js';

/** The days on which something may have happened. An end that is not known is infinite. */
export interface Span {
  readonly first: Day;
  readonly last: Day;
}

export const ANY_DAY: Span = { first: Number.NEGATIVE_INFINITY, last: Number.POSITIVE_INFINITY };

export function onDay(day: Day): Span {
  return { first: day, last: day };
}

export function until(last: Day): Span {
  return { ...ANY_DAY, last };
}

export function since(first: Day): Span {
  return { ...ANY_DAY, first };
}

export function isBounded({ first, last }: Span): boolean {
  return Number.isFinite(first) && Number.isFinite(last);
}

export function overlapOf(a: Span, b: Span): Span | undefined {
  const shared = { first: Math.max(a.first, b.first), last: Math.min(a.last, b.last) };
  return shared.first <= shared.last ? shared : undefined;
}

/** A span cut down by each of some others in turn, passing over any that would leave nothing. */
export function narrowed(span: Span, others: readonly Span[]): Span {
  return others.reduce((left, other) => overlapOf(left, other) ?? left, span);
}

export function yearsAfter(calendar: Calendar, day: Day, years: number): Day {
  return Number.isFinite(day) ? addYears(calendar, day, years) : day;
}

/** When someone was born who had one of some ages on one of some days. */
export function bornIfAged(calendar: Calendar, { least, most }: AgeRange, { first, last }: Span): Span {
  return { first: yearsAfter(calendar, first, -most - 1) + 1, last: yearsAfter(calendar, last, -least) };
}

/** When someone who was born on one of some days has one of some ages. */
export function whenAged(calendar: Calendar, { least, most }: AgeRange, { first, last }: Span): Span {
  return { first: yearsAfter(calendar, first, least), last: yearsAfter(calendar, last, most + 1) - 1 };
}
