import { quoted, stripThousandsSeparators } from '../input/normalise.js';
import { isAccepted, refuse } from '../refusal.js';
import { anniversary } from './arithmetic.js';
import { type Calendar, type Day, hasDay } from './calendar.js';
import { type DateWords, readDateWords } from './date-words.js';
import {
  MONTH_AND_DAY,
  parseBirthday,
  parseDate,
  parseDisplayedDate,
  readTypedDate,
  resolveYear,
  type TypedDate,
} from './parse-date.js';

/** A date of which the day, or the day and month, may be unknown. A day with no year is one too. */
export type PartDate = TypedDate | { readonly year: number; readonly month?: number; readonly day?: undefined };

/** The ways to say that a date is a guess. ABT and EST are a genealogy's. */
const APPROXIMATION_MARKS =
  /^(?:(?:about|abt|around|approx|circa|ca?|est)\b\.?|c(?=\d)|[~≈]) ?|\?$| ?\((?:ca?|circa|approx|est|\?)\.?\)$/gi;

/** In a campaign that is set before this year, a small number may well be a year. */
export const FIRST_LONG_YEAR = 200;

function hasSmallYears(calendar: Calendar, today: Day | undefined): boolean {
  return today !== undefined && calendar.yearOn(today).year < FIRST_LONG_YEAR;
}

/** Reads "1610-04" or "03/1610". The year needs three digits, or it could be a day. */
function readNumberedMonth(calendar: Calendar, words: DateWords): PartDate | undefined {
  const { trueMonths } = calendar;
  const [year, monthNumber] = words.numbers.toSorted((a, b) => b.length - a.length);
  const month = trueMonths[Number(monthNumber) - 1];
  if (month === undefined || trueMonths.length === 1 || !/\d{3}/.test(year ?? '')) return undefined;
  return hasDay(calendar, { month, day: Number(year) })
    ? undefined
    : { month, year: resolveYear(calendar, words, Number(year)) };
}

/** Reads a year, or a month and its year. "March 20" is a day, unless a year is needed and the years are that small. */
function readYearOrMonth(calendar: Calendar, text: string, isEarly: boolean, needsYear: boolean): PartDate | undefined {
  const words = readDateWords(calendar, stripThousandsSeparators(text, 'date'));
  const { month, numbers, era } = words;
  if (numbers.length === 2 && month === undefined) return readNumberedMonth(calendar, words);
  if (numbers.length !== 1 || words.leap) return undefined;
  const number = Number(numbers[0]);
  // "March 32" is a slip of the hand, unless the years are that small.
  const couldBeYear = Math.abs(number) >= 100 || number < 0 || words.isBackward || isEarly;
  const couldBeDay = month !== undefined && hasDay(calendar, { month, day: number }) && !(needsYear && isEarly);
  const isYear =
    month === undefined || (words.numbersBeforeMonth === 0 && (era !== undefined || (couldBeYear && !couldBeDay)));
  return isYear ? { month, year: resolveYear(calendar, words, number) } : undefined;
}

/** As `parseBirthday`, but also "540 CY", "c. 540", "Mirtul 1462" and "1462-05". */
export function parsePartDate(
  calendar: Calendar,
  typed: string,
  today: Day | undefined,
  needsYear: boolean = false,
): PartDate {
  const shown = parseDisplayedDate(calendar, typed);
  if (shown) return shown;
  const isEarly = hasSmallYears(calendar, today);
  const plain = typed.replace(APPROXIMATION_MARKS, '').replace(/^(\d+)\.0$/, '$1');
  // Some address books write an unknown year as 0000.
  const text = isEarly ? plain : plain.replace(/^0000-(?=\d\d-\d\d$)/, '--');
  const part = MONTH_AND_DAY.test(text) ? undefined : readYearOrMonth(calendar, text, isEarly, needsYear);
  return part ?? parseBirthday(calendar, text);
}

/** The days that a year, or a month of it, has. */
export function daysWithin(calendar: Calendar, year: number, month?: number): Day[] {
  const runs = calendar.year(year).runs.filter((run) => run.month === (month ?? run.month));
  // A roster asks this for every row, and `flatMap` is many times slower than these loops.
  const all: Day[] = [];
  for (const { start, days } of runs) {
    for (let day = start; day < start + days; day++) all.push(day);
  }
  return all;
}

/** Every day that a date could mean, in a year. */
export function daysMeant(calendar: Calendar, year: number, date: PartDate): Day[] {
  return date.day === undefined ? daysWithin(calendar, year, date.month) : [anniversary(calendar, year, date)];
}

/** The first and last days that a date with a year could mean. */
export function spanOf(calendar: Calendar, date: PartDate & { readonly year: number }): { first: Day; last: Day } {
  const days = daysMeant(calendar, date.year, date);
  const first = days[0] ?? refuse('That year lacks that month.');
  return { first, last: days.at(-1) ?? first };
}

/** A date, a month of a year, or a whole year. */
export function parseSpan(calendar: Calendar, typed: string, today?: Day): { first: Day; last: Day } {
  const date = parsePartDate(calendar, typed, today, true);
  // "Midwinter 1" may be a day of any year, and where a year is needed it is that day of year 1.
  const year = date.year ?? readTypedDate(calendar, typed, 'needed')?.year;
  return spanOf(calendar, { ...date, year: year ?? refuse(`${quoted(typed)} needs its year.`) });
}

/** A date, or the first day of a month or a year. */
export function parseFirstDay(calendar: Calendar, typed: string): Day {
  const isPartial = isAccepted(() => parseSpan(calendar, typed)) && !isAccepted(() => parseDate(calendar, typed));
  return isPartial ? parseSpan(calendar, typed).first : parseDate(calendar, typed);
}
