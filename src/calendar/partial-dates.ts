import { refuse, unlessRefused } from '../common/index.js';
import { quoted, stripThousandsSeparators } from '../input/normalise.js';
import { anniversaryInYear } from './arithmetic.js';
import { type Calendar, type Day, type DayRange, existsInSomeYear, monthAt } from './calendar.js';
import { type DateWords, readDateWords } from './date-words.js';
import { displayYear } from './format.js';
import {
  MONTH_AND_DAY,
  parseBirthday,
  parseDate,
  parseDisplayedDate,
  readTypedDate,
  resolveYear,
  type TypedDate,
} from './parse-date.js';

/** A date that may lack its day, its day and month, or its year. */
export type PartialDate = TypedDate | { readonly year: number; readonly month?: number; readonly day?: undefined };

/** Matches the ways to mark a date as approximate. ABT and EST come from genealogy programs. */
const APPROXIMATION_MARKS =
  /^(?:(?:about|abt|around|approx|circa|ca?|est)\b\.?|c(?=\d)|[~≈]) ?|\?$| ?\((?:ca?|circa|approx|est|\?)\.?\)$/gi;

/** In a campaign set before this year, a small number in a date may be a year rather than a day. */
export const SMALL_YEAR_LIMIT = 200;

/** Reads "1610-04" or "03/1610". The year needs three digits, or it could be a day. */
function readNumberedMonth(calendar: Calendar, words: DateWords): PartialDate | undefined {
  const { trueMonths } = calendar;
  const [year, monthNumber] = words.numbers.toSorted((a, b) => b.length - a.length);
  const month = trueMonths[Number(monthNumber) - 1];
  if (month === undefined || trueMonths.length === 1 || !/\d{3}/.test(year ?? '')) return undefined;
  return existsInSomeYear(calendar, { month, day: Number(year) })
    ? undefined
    : { month, year: resolveYear(calendar, words, Number(year)) };
}

/** Reads a year, or a month and a year. "March 20" is a day, unless `needsYear` is set and `thisYear` is below 200. */
function readYearOrMonth(
  calendar: Calendar,
  text: string,
  thisYear: number,
  needsYear: boolean,
): PartialDate | undefined {
  const isEarly = thisYear < SMALL_YEAR_LIMIT;
  const joined = stripThousandsSeparators(text, 'date');
  const words = readDateWords(calendar, joined);
  const { month, numbers, era } = words;
  if (numbers.length === 2 && month === undefined) return readNumberedMonth(calendar, words);
  if (numbers.length !== 1 || words.leap) return undefined;
  const number = Number(numbers[0]);
  // "July 25,576" could be in the year 576 or the year 25,576, so we choose whichever is nearer to today.
  const isShortYearNearer = Math.abs((number % 1000) - thisYear) < Math.abs(number - thisYear);
  if (
    joined !== text &&
    month !== undefined &&
    isShortYearNearer &&
    existsInSomeYear(calendar, { month, day: Math.floor(number / 1000) })
  )
    return undefined;
  // "March 32" is treated as a mistyped day, unless the campaign is set before `SMALL_YEAR_LIMIT`.
  const couldBeYear = Math.abs(number) >= 100 || number < 0 || words.isBackward || isEarly;
  const couldBeDay =
    month !== undefined && existsInSomeYear(calendar, { month, day: number }) && !(needsYear && isEarly);
  const isYear =
    month === undefined || (words.numbersBeforeMonth === 0 && (era !== undefined || (couldBeYear && !couldBeDay)));
  return isYear ? { month, year: resolveYear(calendar, words, number) } : undefined;
}

/** Parses everything that `parseBirthday` does, and also "540 CY", "c. 540", "Mirtul 1462" and "1462-05". */
export function parsePartialDate(
  calendar: Calendar,
  typed: string,
  today: Day | undefined,
  needsYear: boolean = false,
): PartialDate {
  const shown = parseDisplayedDate(calendar, typed);
  if (shown) return shown;
  const thisYear = today === undefined ? SMALL_YEAR_LIMIT : calendar.yearOn(today).year;
  const plain = typed.replace(APPROXIMATION_MARKS, '').replace(/^(\d+)\.0$/, '$1');
  // Some address books write an unknown year as 0000.
  const text = thisYear < SMALL_YEAR_LIMIT ? plain : plain.replace(/^0000-(?=\d\d-\d\d$)/, '--');
  const part = MONTH_AND_DAY.test(text) ? undefined : readYearOrMonth(calendar, text, thisYear, needsYear);
  return part ?? parseBirthday(calendar, text);
}

export function daysWithin(calendar: Calendar, year: number, month?: number): Day[] {
  const runs = calendar.year(year).runs.filter((run) => run.month === (month ?? run.month));
  // A roster import calls this for every row, and `flatMap` is many times slower than these loops.
  const all: Day[] = [];
  for (const { start, days } of runs) {
    for (let day = start; day < start + days; day++) all.push(day);
  }
  return all;
}

export function possibleDays(calendar: Calendar, year: number, date: PartialDate): Day[] {
  return date.day === undefined ? daysWithin(calendar, year, date.month) : [anniversaryInYear(calendar, year, date)];
}

export function dayRangeOf(calendar: Calendar, date: PartialDate & { readonly year: number }): DayRange {
  const days = possibleDays(calendar, date.year, date);
  const first =
    days[0] ?? refuse(`There is no ${monthAt(calendar, date.month ?? 0).name} in ${displayYear(calendar, date.year)}.`);
  return { first, last: days.at(-1) ?? first };
}

export function parseDayRange(calendar: Calendar, typed: string, today?: Day): DayRange {
  const date = parsePartialDate(calendar, typed, today, true);
  // "Midwinter 1" normally has no year. Here a year is required, so it means Midwinter of year 1.
  const year = date.year ?? readTypedDate(calendar, typed, 'needed')?.year;
  return dayRangeOf(calendar, { ...date, year: year ?? refuse(`${quoted(typed)} needs its year.`) });
}

/** Parses a date. For a month or a year, it returns the first day. */
export function parseFirstDay(calendar: Calendar, typed: string): Day {
  const exact = unlessRefused(() => parseDate(calendar, typed));
  return exact ?? unlessRefused(() => parseDayRange(calendar, typed))?.first ?? parseDate(calendar, typed);
}
