import { LIMITS } from '../limits.js';
import { requireWorker } from '../workload.js';
import { addDuration, type Duration, monthAdder } from './arithmetic.js';
import type { Calendar, Day } from './calendar.js';
import { formatDuration } from './format.js';
import { dayOfLunation, type Lunations, lunationAfter } from './moons.js';
import { nextWeekday } from './weekdays.js';

/** Every full moon, or every new one. It has the moon's figures, and so keeps its days if the calendar is updated. */
interface MoonRepeat extends Lunations {
  /** Such as "full Celene". */
  readonly name: string;
}

/** Every Starday, in a calendar whose weeks are broken by festivals or start afresh with a month. */
interface WeekdayRepeat {
  readonly name: string;
  readonly placeInWeek: number;
}

/** Every 30th. A month that is too short has it on its last day. */
interface MonthlyRepeat {
  readonly name: string;
  readonly dayOfMonth: number;
}

export type Repeat = Duration | MoonRepeat | WeekdayRepeat | MonthlyRepeat;

/**
 * Days that come once or again and again. `fired` says how far they have got, and is the number that have passed. Weekdays
 * cannot be counted ahead, so for those it is the days from the first to the next.
 */
export interface Series {
  readonly first: Day;
  readonly every: Repeat | null;
  readonly fired: number;
}

export function describeRepeat(every: Repeat): string {
  return 'name' in every ? every.name : formatDuration(every).replace(/^1 (\w+)$/, '$1');
}

/** The next day of a series. Repeats are counted from the first, so that the 31st does not drift to the 28th. */
export function nextDayOf(calendar: Calendar, { first, every, fired }: Series): Day {
  if (!every) return fired === 0 ? first : Number.POSITIVE_INFINITY;
  if ('placeInWeek' in every) return first + fired;
  if ('cycle' in every) return dayOfLunation(every, lunationAfter(every, first - 1) + fired);
  if ('dayOfMonth' in every) return monthAdder(calendar)(first, every.dayOfMonth)(fired);
  const { years, months, days } = every;
  if (years === 0 && months === 0) return first + days * fired;
  return addDuration(calendar, first, { years: years * fired, months: months * fired, days: days * fired });
}

/** How far a series has got once a day has passed. It is a binary search, so a long stride costs little more. */
export function firedBy(calendar: Calendar, recurrence: Series, day: Day): number {
  const { first, every } = recurrence;
  const isPast = (count: number): boolean => nextDayOf(calendar, { ...recurrence, fired: count - 1 }) <= day;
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

/** The days of a series from its next up to a day, but no more than so many. */
export function daysUpTo(
  calendar: Calendar,
  recurrence: Series,
  last: Day,
  maxCount: number = Number.POSITIVE_INFINITY,
): Day[] {
  const days: Day[] = [];
  let rest = recurrence;
  for (let day = nextDayOf(calendar, rest); day <= last && days.length < maxCount; day = nextDayOf(calendar, rest)) {
    days.push(day);
    rest = { ...rest, fired: firedBy(calendar, rest, day) };
  }
  return days;
}

/** How many days of a series there are from its next up to a day, and the last of them. There must be at least one. */
export function tallyUpTo(calendar: Calendar, recurrence: Series, day: Day): { count: number; last: Day } {
  if (recurrence.every && 'placeInWeek' in recurrence.every) {
    if (day - nextDayOf(calendar, recurrence) > LIMITS.lightDays) requireWorker();
    const days = daysUpTo(calendar, recurrence, day);
    return { count: days.length, last: days.at(-1) as Day };
  }
  const fired = firedBy(calendar, recurrence, day);
  return { count: fired - recurrence.fired, last: nextDayOf(calendar, { ...recurrence, fired: fired - 1 }) };
}
