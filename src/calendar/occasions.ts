import { someNames } from '../format.js';
import { fold, keyOf, quoted } from '../input/normalise.js';
import { LIMITS } from '../limits.js';
import { memoizeByObject } from '../memoize.js';
import { groupBy } from '../records.js';
import { isAccepted, refuse } from '../refusal.js';
import { firstOccurrence } from './arithmetic.js';
import { type Calendar, type Day, type DayOfYear, dayOf, hasDay, monthAt, monthsIn } from './calendar.js';
import type { Holiday } from './definition.js';
import { lunationsOf, moonsOf, nextQuarter } from './moons.js';
import { dayWithoutYear, parseComingDate } from './parse-date.js';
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
}

/** A day that a month lacks this many times running is taken never to come. */
const MOST_YEARS_TRIED = 32;

function occasionsOfMoons(calendar: Calendar): Occasion[] {
  const moons = moonsOf(calendar);
  return moons.flatMap((moon, index) =>
    (['full', 'new'] as const).map((quarter): Occasion => {
      const own = `${quarter} ${moon.name}`;
      const name = moons.length > 1 ? own : `${quarter} moon`;
      const others = [
        own,
        `${moon.name} ${quarter}`,
        `${quarter} moon ${moon.name}`,
        `${quarter} moon of ${moon.name}`,
      ];
      return {
        names: [name, ...others, ...(index === 0 ? [`${quarter} moon`, `${quarter} moons`] : [])],
        next: (after) => nextQuarter(moon, quarter, after),
        every: { name, ...lunationsOf(moon, quarter) },
      };
    }),
  );
}

/** The years from one coming of a day to the next: 1, or more for a leap day. */
export function yearsBetweenComings(calendar: Calendar, day: DayOfYear): number {
  const isYearly = calendar.commonYear.runs.some((run) => run.month === day.month && day.day < run.firstDay + run.days);
  const intervals = monthAt(calendar, day.month).leapTerms.map(({ every }) => every);
  return isYearly || intervals.length === 0 ? 1 : Math.min(...intervals, LIMITS.yearsAtOnce);
}

function occasionsOfFeasts(calendar: Calendar): Occasion[] {
  const { definition, months, commonYear } = calendar;
  const festivals = months.flatMap(({ name, festival, firstDay }, month) =>
    festival ? { name, month, day: firstDay } : [],
  );
  const leapDays = definition.spans.flatMap(({ leaps = [] }, index) =>
    leaps.flatMap(({ named }) => (named ? { ...named, month: commonYear.runs[index]?.month ?? 0 } : [])),
  );
  const all = [...festivals, ...leapDays, ...(definition.holidays ?? [])].filter((day) => hasDay(calendar, day));
  return Array.from(groupBy(all, ({ name }) => keyOf(name)).values(), (days): Occasion => {
    const [first] = days as [Holiday];
    const comings = (after: Day): Day[] => days.flatMap((day) => firstOccurrence(calendar, day, after + 1) ?? []);
    return {
      names: [first.name],
      next: (after) => comings(after).sort((a, b) => a - b)[0],
      every: { years: yearsBetweenComings(calendar, first), months: 0, days: 0 },
    };
  });
}

function occasionsOfWeekdays(calendar: Calendar): Occasion[] {
  const { names = [], anchor } = calendar.definition.week ?? {};
  const weekly = { years: 0, months: 0, days: names.length };
  return names.flatMap((name, place): Occasion[] => {
    if (!anchor || !name) return [];
    const next = (after: Day): Day | undefined => {
      const day = nextWeekday(calendar, place, after);
      return placeInWeek(calendar, day) === place ? day : undefined;
    };
    return [
      { names: [name, `${name}s`], next, every: hasUnbrokenWeeks(calendar) ? weekly : { name, placeInWeek: place } },
    ];
  });
}

/** A day's number, in whichever month next has it. A festival is no month. */
function dayOfMonth(calendar: Calendar, day: number): Occasion {
  const next = (after: Day): Day | undefined => {
    const { year } = calendar.yearOn(after);
    for (let tried = year; tried < year + MOST_YEARS_TRIED; tried++) {
      const days = monthsIn(calendar.months, calendar.year(tried)).flatMap(
        (month) => dayOf(calendar, tried, { month, day }) ?? [],
      );
      const found = days.find((each) => each > after);
      if (found !== undefined) return found;
    }
    return undefined;
  };
  return { names: [], next, every: { years: 0, months: 1, days: 0 } };
}

const occasionsOf = memoizeByObject((calendar: Calendar): Occasion[] => [
  ...occasionsOfMoons(calendar),
  { names: ['tomorrow'], next: (after) => after + 1 },
  ...occasionsOfWeekdays(calendar),
  ...occasionsOfFeasts(calendar),
]);

/** The names to suggest. With `repeating`, only those of occasions that come again. */
export function namesOfOccasions(calendar: Calendar, repeating: boolean): string[] {
  return occasionsOf(calendar).flatMap(({ names: [name], every }) => (name && (every || !repeating) ? name : []));
}

const LEADING_WORDS = /^((on|at|the|next|every|each) )+/;
const DAY_OF_MONTH = /^(?:(\d{1,4})(?:st|nd|rd|th)|first)(?: (?:day )?of (?:the|each|every|next) month)?$/;

/** The occasion that some words name. A moon that the calendar lacks is refused. */
export function findOccasion(calendar: Calendar, typed: string): Occasion | undefined {
  const bare = fold(typed).trim().replace(LEADING_WORDS, '');
  const [isDayOfMonth, number = 1] = DAY_OF_MONTH.exec(bare) ?? [];
  if (isDayOfMonth) return dayOfMonth(calendar, Number(number));
  const isMeant = (name: string): boolean =>
    [name, name.replace(/^the /i, '')].some((each) => [typed, bare].map(keyOf).includes(keyOf(each)));
  const found = occasionsOf(calendar).find(({ names }) => names.some(isMeant));
  if (found || !/^full |^new moon/.test(bare)) return found;
  const moons = moonsOf(calendar);
  return refuse(
    moons.length > 0
      ? `${quoted(typed)} names no moon of this calendar, which has ${someNames(moons)}.`
      : 'This calendar has no moon. Give a date.',
  );
}

export function nextComingOf(occasion: Occasion, typed: string, after: Day): Day {
  return occasion.next(after) ?? refuse(`${quoted(typed)} never comes.`);
}

export function isDate(calendar: Calendar, typed: string): boolean {
  return isAccepted(() => dayWithoutYear(calendar, typed));
}

/** A whole date, or the next coming of a day of the year or of an occasion. What reads as a date is a date. */
export function parseComingDay(calendar: Calendar, typed: string, today: Day): Day {
  const occasion = isDate(calendar, typed) ? undefined : findOccasion(calendar, typed);
  return occasion ? nextComingOf(occasion, typed, today) : parseComingDate(calendar, typed, today);
}
