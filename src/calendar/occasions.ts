import { keyOf } from '../input/normalise.js';
import { LIMITS } from '../limits.js';
import { memoizeByObject } from '../memoize.js';
import { groupBy } from '../records.js';
import { firstOccurrence, MAX_YEARS_SEARCHED } from './arithmetic.js';
import {
  type Calendar,
  type Day,
  type DayOfYear,
  dayOf,
  hasDay,
  isInCommonYear,
  monthAt,
  namedLeapDays,
  trueMonthsIn,
} from './calendar.js';
import type { Holiday } from './definition.js';
import { lunationsOf, moonsOf, nextQuarter } from './moons.js';
import { daysWithin } from './part-dates.js';
import type { Repeat } from './repeats.js';
import { hasUnbrokenWeeks, nextWeekday, placeInWeek } from './weekdays.js';
/** A day that people name by what it is: a full moon, a holiday, a weekday, tomorrow, or the 1st. */
export interface Occasion {
  /** The name that is suggested, and then the other ways to type it. */
  readonly names: readonly string[];
  /** Its first coming after a day, if it has one. */
  next(after: Day): Day | undefined;
  /** How it comes again. */
  readonly every?: Repeat;
  /** Its first coming after a day as a repeat, where that can be sooner: every 30th falls in February too. */
  nextRepeat?(after: Day): Day | undefined;
}

function moonDays(calendar: Calendar): Occasion[] {
  const moons = moonsOf(calendar);
  return moons.flatMap((moon, index) =>
    (['full', 'new'] as const).map((quarter): Occasion => {
      const fullName = `${quarter} ${moon.name}`;
      const name = moons.length > 1 ? fullName : `${quarter} moon`;
      const others = [
        fullName,
        `${moon.name} ${quarter}`,
        `${moon.name} is ${quarter}`,
        `${quarter} moon ${moon.name}`,
        `${quarter} moon of ${moon.name}`,
      ];
      return {
        names: [name, ...others, ...(index === 0 ? [`${quarter} moon`, `${quarter} moons`, `moon is ${quarter}`] : [])],
        next: (after) => nextQuarter(moon, quarter, after),
        every: { name, ...lunationsOf(moon, quarter) },
      };
    }),
  );
}

/** The years from one coming of a day to the next: 1, or more for a leap day. */
export function yearsBetweenComings(calendar: Calendar, day: DayOfYear): number {
  const intervals = monthAt(calendar, day.month).leapTerms.map(({ every }) => every);
  return isInCommonYear(calendar, day) || intervals.length === 0 ? 1 : Math.min(...intervals, LIMITS.yearsAtOnce);
}

/** An occasion on one day of the year, or on several. */
export function yearlyNamedDay(calendar: Calendar, names: readonly string[], days: readonly DayOfYear[]): Occasion {
  const occurrences = (after: Day): Day[] => days.flatMap((day) => firstOccurrence(calendar, day, after + 1) ?? []);
  return {
    names,
    next: (after) => occurrences(after).sort((a, b) => a - b)[0],
    every: { years: yearsBetweenComings(calendar, days[0] as DayOfYear), months: 0, days: 0 },
  };
}

export function feastDays(calendar: Calendar): Occasion[] {
  const festivals = calendar.months.flatMap(({ name, festival, firstDay }, month) =>
    festival ? { name, month, day: firstDay } : [],
  );
  const feasts = [...festivals, ...namedLeapDays(calendar), ...(calendar.definition.holidays ?? [])];
  const all = feasts.filter((day) => hasDay(calendar, day));
  return Array.from(groupBy(all, ({ name }) => keyOf(name)).values(), (days) => {
    const [{ name }] = days as [Holiday];
    return yearlyNamedDay(calendar, [name], days);
  });
}

function namedWeekdays(calendar: Calendar): Occasion[] {
  const { names = [], anchor } = calendar.definition.week ?? {};
  const weekly = { years: 0, months: 0, days: names.length };
  return names.flatMap((name, place): Occasion[] => {
    if (!anchor || !name) return [];
    const next = (after: Day): Day | undefined => {
      const day = nextWeekday(calendar, place, after);
      return placeInWeek(calendar, day) === place ? day : undefined;
    };
    const every = hasUnbrokenWeeks(calendar) ? weekly : { name, placeInWeek: place };
    return [{ names: [name, `${name}s`], next, every }];
  });
}

/** The first day after this one that is picked from its month. A festival is no month. */
function nextInAnyMonth(
  calendar: Calendar,
  after: Day,
  pick: (year: number, month: number) => Day | undefined,
): Day | undefined {
  const { year } = calendar.yearOn(after);
  for (let tried = year; tried < year + MAX_YEARS_SEARCHED; tried++) {
    const days = trueMonthsIn(calendar.months, calendar.year(tried)).flatMap((month) => pick(tried, month) ?? []);
    const found = days.find((each) => each > after);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** A day's number, in whichever month next has it. */
export function monthlyNamedDay(calendar: Calendar, name: string, day: number): Occasion {
  const exact = (year: number, month: number): Day | undefined => dayOf(calendar, year, { month, day });
  const exactOrLast = (year: number, month: number): Day | undefined =>
    exact(year, month) ?? daysWithin(calendar, year, month).at(-1);
  const next = (after: Day): Day | undefined => nextInAnyMonth(calendar, after, exact);
  return {
    names: [],
    next,
    every: { name, dayOfMonth: day },
    nextRepeat: (after) => (next(after) === undefined ? undefined : nextInAnyMonth(calendar, after, exactOrLast)),
  };
}

function lastDayOfMonth(calendar: Calendar): Occasion {
  const name = 'last day of the month';
  return {
    names: [name, 'last day of each month', 'last day of every month', 'end of the month', 'end of month'],
    next: (after) => nextInAnyMonth(calendar, after, (year, month) => daysWithin(calendar, year, month).at(-1)),
    every: { name, dayOfMonth: calendar.mostDaysInYear },
  };
}

export const namedDaysOf: (calendar: Calendar) => Occasion[] = memoizeByObject((calendar) => [
  ...moonDays(calendar),
  { names: ['tomorrow'], next: (after) => after + 1 },
  ...namedWeekdays(calendar),
  ...feastDays(calendar),
  lastDayOfMonth(calendar),
]);

/** The names to suggest. With `repeating`, only those of occasions that come again. */
export function namesOfOccasions(calendar: Calendar, repeating: boolean): string[] {
  return namedDaysOf(calendar).flatMap(({ names: [name], every }) => (name && (every || !repeating) ? name : []));
}
