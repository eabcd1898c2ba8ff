import { isDeepStrictEqual } from 'node:util';
import { type Day, type DayRange, dateOf, monthAt } from '../calendar/calendar.js';
import { formatCalendarDate } from '../calendar/format.js';
import { parseBirthday, parseDayOfYear } from '../calendar/parse-date.js';
import { parseDayRange, parsePartialDate, SMALL_YEAR_LIMIT } from '../calendar/partial-dates.js';
import type { World } from '../campaign/campaign.js';
import { latestDay } from '../campaign/time/clocks.js';
import { isAccepted, refuse, unlessRefused } from '../common/index.js';
import { quoted } from '../input/normalise.js';
import { yearsAfter } from './day-ranges.js';

const BEFORE = /^(?:bef(?:ore)?\b\.?|<) ?(.+)$/i;
const AFTER = /^(?:aft(?:er)?\b\.?|>) ?(.+)$/i;
const BETWEEN = /^(?:bet(?:ween)?|btw|from)\.? (.+?) (?:and|to|&|\p{Pd}) (.+)$/iu;
const TWO_YEARS = /^(\d{3,4}) ?(?:[\p{Pd}/]|to|or) ?(\d{2,4})$/u;
const DECADE = /^(\d{2,3})0'?s$/;
/** "bef 1850" and "aft 1850" are read as ranges of this many years. */
const OPEN_RANGE_YEARS = 10;

/** Splits a range into the texts of its start and its end. Returns undefined if the text is not a range. */
function splitRange({ calendar, today }: World, typed: string): readonly string[] | undefined {
  const [, decade] = DECADE.exec(typed) ?? [];
  if (decade) return [`${decade}0`, `${decade}9`];
  const [, from, to] = TWO_YEARS.exec(typed) ?? [];
  if (!from || !to) return BETWEEN.exec(typed)?.slice(1);
  const end = to.length === 2 ? from.slice(0, -2) + to : to;
  if (!isAccepted(() => parsePartialDate(calendar, typed, today))) return [from, end];
  // The text is also a single date: "1610-04" is April 1610, and "340-1135" is a day in a calendar with no months.
  if (to.length > 2 || Number(end) <= Number(from)) return undefined;
  const { name } = monthAt(calendar, parsePartialDate(calendar, typed, today).month ?? 0);
  return refuse(`${quoted(typed)} could be ${name} ${from}, or the years ${from}-${end}. Write one of those.`);
}

/** Parses a range such as "1850-1855", "BET 1850 AND 1855" or "bef 1850". Returns undefined for anything else. */
export function parseRange(world: World, typed: string): DayRange | undefined {
  const { calendar, today } = world;
  const rangeOf = (text: string): DayRange => parseDayRange(calendar, text, today);
  const [, before] = BEFORE.exec(typed) ?? [];
  const [, after] = AFTER.exec(typed) ?? [];
  if (before) {
    const { first } = rangeOf(before);
    return { first: yearsAfter(calendar, first, -OPEN_RANGE_YEARS), last: first - 1 };
  }
  if (after) {
    const { last } = rangeOf(after);
    return { first: last + 1, last: yearsAfter(calendar, last, OPEN_RANGE_YEARS) };
  }
  const [start, end] = splitRange(world, typed)?.map(rangeOf) ?? [];
  if (!start || !end) return undefined;
  if (start.first > end.last) refuse(`${quoted(typed)} ends before it starts. Fix the range.`);
  return { first: start.first, last: end.last };
}

/** Matches a date whose year a spreadsheet has shortened, such as "14-Mar-01" or "3/25/01". */
const TWO_DIGIT_YEAR_DATE = /^((?:\d{1,2}|\p{L}+)([-/.])(?:\d{1,2}|\p{L}+)\2)(\d\d)$/u;

/** Checks whether a cell is the date of `day` with the year shortened to two digits. */
export function isTwoDigitYearFormOf({ calendar }: World, typed: string, day: Day): boolean {
  const [, start, , digits] = TWO_DIGIT_YEAR_DATE.exec(typed) ?? [];
  const date = dateOf(calendar, day);
  if (!start || date.year < 100 || date.year % 100 !== Number(digits)) return false;
  return isDeepStrictEqual(
    unlessRefused(() => parseBirthday(calendar, `${start}${date.year}`)),
    date,
  );
}

/** Refuses a date whose year may have lost its century. `isFuture` says that the date should be after today. */
export function ensureFullYear({ calendar, today }: World, typed: string, isFuture: boolean): void {
  const [, start, , digits] = TWO_DIGIT_YEAR_DATE.exec(typed) ?? [];
  const currentYear = calendar.yearOn(today).year;
  if (!start || currentYear < SMALL_YEAR_LIMIT) return;
  const short = Number(digits);
  const latest = currentYear - ((currentYear - short) % 100);
  const year = isFuture && latest < currentYear ? latest + 100 : latest;
  const date = parseBirthday(calendar, `${start}${year}`);
  const [long, asWritten] = [year, short].map((each) => formatCalendarDate(calendar, { ...date, year: each }));
  refuse(`${quoted(typed)} could be ${long} or ${asWritten}. Write the year in full, or send the roster as .xlsx.`);
}

/** Refuses the serial number that a spreadsheet shows when a date cell has lost its format. */
export function ensureNoDateSerial(world: World, typed: string): void {
  if (!/^\d{5}(\.\d+)?$/.test(typed) || Number.parseInt(typed, 10) <= world.calendar.yearOn(latestDay(world)).year)
    return;
  refuse(
    `${quoted(typed)} looks like a spreadsheet's number for a date. Format that column as dates, and save it again.`,
  );
}

export function isDayOfYear({ calendar }: World, typed: string): boolean {
  return isAccepted(() => parseDayOfYear(calendar, typed));
}
