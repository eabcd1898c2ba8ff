import type { DayRange } from '../calendar/calendar.js';
import { parseDayRange } from '../calendar/part-dates.js';
import type { World } from '../campaign/campaign.js';
import { readField, refuse } from '../refusal.js';
import { dateOption } from './dates.js';
export const PERIOD_OPTIONS = {
  from: dateOption('From this date or year'),
  to: dateOption('Up to this date, or the end of this year'),
} as const;

/** The days that `from:` and `to:` stand for. Either end may be left open. */
export function periodOf(
  { calendar, today }: World,
  args: { readonly from?: string; readonly to?: string },
): Partial<DayRange> {
  const span = (field: 'from' | 'to'): DayRange | undefined =>
    readField(field, args[field], (typed) => parseDayRange(calendar, typed, today));
  const [first, last] = [span('from')?.first, span('to')?.last];
  if (first !== undefined && last !== undefined && first > last) refuse('from: is after to:. Swap them.');
  return { first, last };
}
