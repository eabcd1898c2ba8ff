import { someNames } from '../format.js';
import { nearestNames, nearestNamesHint } from '../input/name-lookup.js';
import { foldText, lookupKey, quoted } from '../input/normalise.js';
import { isAccepted, refuse } from '../refusal.js';
import { type Calendar, type Day, monthNames } from './calendar.js';
import { moonsOf } from './moons.js';
import {
  feastDays,
  monthlyNamedDay,
  type NamedDay,
  namedDaySuggestions,
  namedDaysOf,
  yearlyNamedDay,
} from './occasions.js';
import { dayWithoutYear, parseFutureDate } from './parse-date.js';
import { parseDayRange } from './part-dates.js';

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
      ? `${quoted(typed)} names no moon of this calendar, which has ${someNames(moons)}.`
      : 'This calendar has no moon. Give a date.',
  );
}

/** Finds a named day that repeats. A day of the year, such as 25 December, also counts. */
export function findRepeatingDay(calendar: Calendar, typed: string): NamedDay | undefined {
  const day = isDate(calendar, typed) ? dayWithoutYear(calendar, typed) : undefined;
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
  return isAccepted(() => dayWithoutYear(calendar, typed));
}

/** Finds a festival or a holiday that is typed with its year, as in "Needfest 577". */
function feastInYear(calendar: Calendar, typed: string, today: Day): Day | undefined {
  const [, name = '', year = ''] = /^(\D+?),? (-?\d.*)$/.exec(typed) ?? [];
  const feast = feastDays(calendar).find((namedDay) => isNameOf(namedDay, name));
  if (!feast) return undefined;
  const { first, last } = parseDayRange(calendar, year, today);
  const day = feast.next(first - 1);
  return day !== undefined && day <= last ? day : refuse(`There is no ${feast.names[0]} in ${quoted(year)}.`);
}

/** Parses a date, or finds the next occurrence of a named day. Text that could be either is read as a date. */
export function parseFutureDay(calendar: Calendar, typed: string, today: Day): Day {
  if (isDate(calendar, typed)) return parseFutureDate(calendar, typed, today);
  const namedDay = findNamedDay(calendar, typed);
  if (namedDay) return namedDay.next(today) ?? refuseNeverOccurs(typed);
  const isLikeDate = /\d/.test(typed) || nearestNames(typed, monthNames(calendar)).length > 0;
  const hint = !isLikeDate && namedDayHint(calendar, typed);
  if (hint) refuse(`${quoted(typed)} names no day of this calendar. ${hint}`);
  return feastInYear(calendar, typed, today) ?? parseFutureDate(calendar, typed, today);
}
