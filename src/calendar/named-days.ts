import { groupBy, isAccepted, LIMITS, memoizeByObject, refuse, shortNameList } from '../common/index.js';
import { nearestNames, nearestNamesHint } from '../input/name-lookup.js';
import { foldText, lookupKey, quoted } from '../input/normalise.js';
import { firstOccurrence, MAX_YEARS_SEARCHED } from './arithmetic.js';
import {
  type Calendar,
  type Day,
  type DayOfYear,
  dayOf,
  existsInSomeYear,
  isInCommonYear,
  monthAt,
  monthNames,
  namedLeapDays,
  nonFestivalMonthsIn,
} from './calendar.js';
import type { Holiday } from './definition.js';
import { moonsOf, nextQuarter, phaseCycleOf } from './moons.js';
import { parseDateIfYearless, parseFutureDate } from './parse-date.js';
import { daysWithin, parseDayRange } from './partial-dates.js';
import type { Repeat } from './repeats.js';
import { hasUnbrokenWeeks, nextWeekday, weekdayIndex } from './weekdays.js';

/** A day that users refer to by name instead of by date: a full moon, a holiday, a weekday, tomorrow, or the 1st. */
export interface NamedDay {
  /** The first name is the one that autocomplete suggests, and the rest are other accepted spellings. */
  readonly names: readonly string[];
  next(after: Day): Day | undefined;
  readonly every?: Repeat;
  /** Replaces `next` when a reminder repeats, because "every 30th" fires at the end of February, which `next` skips. */
  nextRepeat?(after: Day): Day | undefined;
}

function moonDays(calendar: Calendar): NamedDay[] {
  const moons = moonsOf(calendar);
  return moons.flatMap((moon, index) =>
    (['full', 'new'] as const).map((quarter): NamedDay => {
      const fullName = `${quarter} ${moon.name}`;
      const name = moons.length > 1 ? fullName : `${quarter} moon`;
      const nameFirst = [`${moon.name} ${quarter}`, `${moon.name} is ${quarter}`];
      const others = [fullName, ...nameFirst, `${quarter} moon ${moon.name}`, `${quarter} moon of ${moon.name}`];
      return {
        names: [name, ...others, ...(index === 0 ? [`${quarter} moon`, `${quarter} moons`, `moon is ${quarter}`] : [])],
        next: (after) => nextQuarter(moon, quarter, after),
        every: { name, ...phaseCycleOf(moon, quarter) },
      };
    }),
  );
}

/** Returns the usual number of years between two occurrences of a day: 1, or more for a leap day. */
export function yearsBetweenOccurrences(calendar: Calendar, day: DayOfYear): number {
  const intervals = monthAt(calendar, day.month).leapTerms.map(({ every }) => every);
  return isInCommonYear(calendar, day) || intervals.length === 0 ? 1 : Math.min(...intervals, LIMITS.yearsAtOnce);
}

function yearlyNamedDay(calendar: Calendar, names: readonly string[], days: readonly DayOfYear[]): NamedDay {
  const occurrences = (after: Day): Day[] => days.flatMap((day) => firstOccurrence(calendar, day, after + 1) ?? []);
  return {
    names,
    next: (after) => occurrences(after).sort((a, b) => a - b)[0],
    every: { years: yearsBetweenOccurrences(calendar, days[0] as DayOfYear), months: 0, days: 0 },
  };
}

function holidaysAsNamedDays(calendar: Calendar): NamedDay[] {
  const festivals = calendar.months.flatMap(({ name, festival, firstDay }, month) =>
    festival ? { name, month, day: firstDay } : [],
  );
  const holidays = [...festivals, ...namedLeapDays(calendar), ...(calendar.definition.holidays ?? [])];
  const all = holidays.filter((day) => existsInSomeYear(calendar, day));
  return Array.from(groupBy(all, ({ name }) => lookupKey(name)).values(), (days) => {
    const [{ name }] = days as [Holiday];
    return yearlyNamedDay(calendar, [name], days);
  });
}

function namedWeekdays(calendar: Calendar): NamedDay[] {
  const { names = [], anchor } = calendar.definition.week ?? {};
  const weekly = { years: 0, months: 0, days: names.length };
  return names.flatMap((name, place): NamedDay[] => {
    if (!anchor || !name) return [];
    const next = (after: Day): Day | undefined => {
      const day = nextWeekday(calendar, place, after);
      return weekdayIndex(calendar, day) === place ? day : undefined;
    };
    const every = hasUnbrokenWeeks(calendar) ? weekly : { name, placeInWeek: place };
    return [{ names: [name, `${name}s`], next, every }];
  });
}

/** Calls `pick` for each month in turn, skipping festivals, and returns the first result that is later than `after`. */
function nextInAnyMonth(
  calendar: Calendar,
  after: Day,
  pick: (year: number, month: number) => Day | undefined,
): Day | undefined {
  const { year } = calendar.yearOn(after);
  for (let tried = year; tried < year + MAX_YEARS_SEARCHED; tried++) {
    const days = nonFestivalMonthsIn(calendar.months, calendar.year(tried)).flatMap(
      (month) => pick(tried, month) ?? [],
    );
    const found = days.find((each) => each > after);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** Builds a named day such as "the 15th", which falls in whichever month next has that day. */
function monthlyNamedDay(calendar: Calendar, name: string, day: number): NamedDay {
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

function lastDayOfMonth(calendar: Calendar): NamedDay {
  const name = 'last day of the month';
  return {
    names: [name, 'last day of each month', 'last day of every month', 'end of the month', 'end of month'],
    next: (after) => nextInAnyMonth(calendar, after, (year, month) => daysWithin(calendar, year, month).at(-1)),
    every: { name, dayOfMonth: calendar.maxDaysInYear },
  };
}

const namedDaysOf: (calendar: Calendar) => NamedDay[] = memoizeByObject((calendar) => [
  ...moonDays(calendar),
  { names: ['tomorrow'], next: (after) => after + 1 },
  ...namedWeekdays(calendar),
  ...holidaysAsNamedDays(calendar),
  lastDayOfMonth(calendar),
]);

/** Lists the named days for autocomplete. With `repeating`, it lists only those that repeat. */
export function namedDaySuggestions(calendar: Calendar, repeating: boolean): string[] {
  return namedDaysOf(calendar).flatMap(({ names: [name], every }) => (name && (every || !repeating) ? name : []));
}

const LEADING_WORDS = /^((on|at|when|the|this|next|coming|every|each) )+/;
const DAY_OF_MONTH = /^(?:(\d{1,4})(st|nd|rd|th)|first)(?: (?:day )?of (?:the|each|every|next) month)?$/;

/** A name may be typed without its "The", and "Christmas Day" as "Christmas". */
function isNameOf({ names }: NamedDay, typed: string): boolean {
  const spellings = names.flatMap((name) => [name, name.replace(/^the /i, ''), name.replace(/ day$/i, '')]);
  return spellings.map(lookupKey).includes(lookupKey(typed));
}

/** Finds the named day that the text refers to. Refuses the name of a moon that the calendar lacks. */
function findNamedDay(calendar: Calendar, typed: string): NamedDay | undefined {
  const strippedName = foldText(typed).trim().replace(LEADING_WORDS, '');
  const [isDayOfMonth, number = 1, suffix = 'st'] = DAY_OF_MONTH.exec(strippedName) ?? [];
  if (isDayOfMonth) return monthlyNamedDay(calendar, `${number}${suffix}`, Number(number));
  const found = namedDaysOf(calendar).find((namedDay) => isNameOf(namedDay, typed) || isNameOf(namedDay, strippedName));
  if (found || !/^full |^new moon/.test(strippedName)) return found;
  const moons = moonsOf(calendar);
  return refuse(
    moons.length > 0
      ? `${quoted(typed)} names no moon of this calendar, which has ${shortNameList(moons)}.`
      : 'This calendar has no moon. Give a date.',
  );
}

/** Finds a named day that repeats. A day of the year, such as 25 December, also counts. */
export function findRepeatingDay(calendar: Calendar, typed: string): NamedDay | undefined {
  const day = isDate(calendar, typed) ? parseDateIfYearless(calendar, typed) : undefined;
  const namedDay = day ? yearlyNamedDay(calendar, [], [day]) : findNamedDay(calendar, typed);
  return namedDay?.every && namedDay;
}

/** Returns a sentence that suggests the named days most similar to the text, if there are any. */
export function namedDayHint(calendar: Calendar, typed: string): string | undefined {
  return nearestNamesHint(
    nearestNames(foldText(typed).replace(LEADING_WORDS, ''), namedDaySuggestions(calendar, true)),
  );
}

export function refuseNeverOccurs(typed: string): never {
  return refuse(`${quoted(typed)} never comes.`);
}

export function isDate(calendar: Calendar, typed: string): boolean {
  return isAccepted(() => parseDateIfYearless(calendar, typed));
}

/** Finds a festival or a holiday that is typed with its year, as in "Needfest 577". */
function parseHolidayWithYear(calendar: Calendar, typed: string, today: Day): Day | undefined {
  const [, name = '', year = ''] = /^(\D+?),? (-?\d.*)$/.exec(typed) ?? [];
  const holiday = holidaysAsNamedDays(calendar).find((namedDay) => isNameOf(namedDay, name));
  if (!holiday) return undefined;
  const { first, last } = parseDayRange(calendar, year, today);
  const day = holiday.next(first - 1);
  return day !== undefined && day <= last ? day : refuse(`There is no ${holiday.names[0]} in ${quoted(year)}.`);
}

/** Parses a date, or finds the next occurrence of a named day. Text that could be either is read as a date. */
export function parseFutureDay(calendar: Calendar, typed: string, today: Day): Day {
  if (isDate(calendar, typed)) return parseFutureDate(calendar, typed, today);
  const namedDay = findNamedDay(calendar, typed);
  if (namedDay) return namedDay.next(today) ?? refuseNeverOccurs(typed);
  const isLikeDate = /\d/.test(typed) || nearestNames(typed, monthNames(calendar)).length > 0;
  const hint = !isLikeDate && namedDayHint(calendar, typed);
  if (hint) refuse(`${quoted(typed)} names no day of this calendar. ${hint}`);
  return parseHolidayWithYear(calendar, typed, today) ?? parseFutureDate(calendar, typed, today);
}
