import { LIMITS, requireWorker } from '../common/index.js';
import { addDuration, type Duration, monthAdder } from './arithmetic.js';
import type { Calendar, Day } from './calendar.js';
import { formatDuration } from './format.js';
import { dayOfPhase, type MoonPhaseCycle, nextCycleNumber } from './moons.js';
import { nextWeekday } from './weekdays.js';

/** Repeats at every full or new moon. It copies the moon's cycle, so a calendar update does not move its days. */
interface MoonRepeat extends MoonPhaseCycle {
  /** A name for display, such as "full Celene". */
  readonly name: string;
}

/** Repeats on a weekday where festivals interrupt the week or months restart it. Other calendars use a `Duration`. */
interface WeekdayRepeat {
  readonly name: string;
  readonly placeInWeek: number;
}

/** Repeats on a day of the month, such as the 30th. In a month that is too short, it falls on the last day. */
interface MonthlyRepeat {
  readonly name: string;
  readonly dayOfMonth: number;
}

export type Repeat = Duration | MoonRepeat | WeekdayRepeat | MonthlyRepeat;

/**
 * The days on which a one-off or repeating event falls. `fired` is the number of occurrences that have passed. For a
 * `WeekdayRepeat`, which cannot be calculated from a count, it is the number of days from `first` to the next
 * occurrence.
 */
export interface Recurrence {
  readonly first: Day;
  readonly every: Repeat | null;
  readonly fired: number;
}

export function describeRepeat(every: Repeat): string {
  return 'name' in every ? every.name : formatDuration(every).replace(/^1 (\w+)$/, '$1');
}

/** Returns the next occurrence. It is calculated from the first one, so that the 31st does not drift to the 28th. */
export function nextOccurrence(calendar: Calendar, { first, every, fired }: Recurrence): Day {
  if (!every) return fired === 0 ? first : Number.POSITIVE_INFINITY;
  if ('placeInWeek' in every) return first + fired;
  if ('cycle' in every) return dayOfPhase(every, nextCycleNumber(every, first - 1) + fired);
  if ('dayOfMonth' in every) return monthAdder(calendar)(first, every.dayOfMonth)(fired);
  const { years, months, days } = every;
  return addDuration(calendar, first, { years: years * fired, months: months * fired, days: days * fired });
}

/** Returns the value of `fired` once `day` has passed. It uses a binary search, so a long advance stays fast. */
export function firedCountAfter(calendar: Calendar, recurrence: Recurrence, day: Day): number {
  const { first, every } = recurrence;
  const isPast = (count: number): boolean => nextOccurrence(calendar, { ...recurrence, fired: count - 1 }) <= day;
  let count = recurrence.fired;
  if (every && 'placeInWeek' in every)
    return isPast(count + 1) ? nextWeekday(calendar, every.placeInWeek, day) - first : count;
  let jump = 1;
  while (isPast(count + jump)) {
    count += jump;
    jump *= 2;
  }
  while (jump > 1) {
    jump /= 2;
    if (isPast(count + jump)) count += jump;
  }
  return count;
}

export function occurrencesUpTo(
  calendar: Calendar,
  recurrence: Recurrence,
  last: Day,
  maxCount: number = Number.POSITIVE_INFINITY,
): Day[] {
  const days: Day[] = [];
  let rest = recurrence;
  while (days.length < maxCount && nextOccurrence(calendar, rest) <= last) {
    const day = nextOccurrence(calendar, rest);
    days.push(day);
    rest = { ...rest, fired: firedCountAfter(calendar, rest, day) };
  }
  return days;
}

/** Counts the remaining occurrences up to a day, and finds the last of them. There must be at least one. */
export function countOccurrencesUpTo(
  calendar: Calendar,
  recurrence: Recurrence,
  day: Day,
): { count: number; last: Day } {
  if (recurrence.every && 'placeInWeek' in recurrence.every) {
    if (day - nextOccurrence(calendar, recurrence) > LIMITS.lightDays) requireWorker();
    const days = occurrencesUpTo(calendar, recurrence, day);
    return { count: days.length, last: days.at(-1) as Day };
  }
  const fired = firedCountAfter(calendar, recurrence, day);
  return { count: fired - recurrence.fired, last: nextOccurrence(calendar, { ...recurrence, fired: fired - 1 }) };
}
