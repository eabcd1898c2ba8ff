import { memoizeByObject, refuse } from '../common/index.js';
import { suggest } from '../input/name-lookup.js';
import { foldText, quoted, stripThousandsSeparators } from '../input/normalise.js';
import { firstOccurrence, lastOccurrence } from './arithmetic.js';
import {
  type Calendar,
  type CalendarDate,
  type Day,
  type DayOfYear,
  dateOf,
  dayOf,
  existsInSomeYear,
  isSameDayOfYear,
  monthAt,
  monthNames,
} from './calendar.js';
import { type DateWords, readDateWords } from './date-words.js';
import {
  displayYear,
  eraOn,
  formatDate,
  formatDateWithWeekday,
  formatDayOfYear,
  formatYearWithFinalEra,
  internalYear,
  possibleYears,
  validateYear,
} from './format.js';
import { isLeapYearOf, weekdayOf } from './weekdays.js';

export interface TypedDate extends DayOfYear {
  readonly year?: number;
}

type YearExpectation = 'needed' | 'optional' | 'unwanted';

const foldedNamesOf = memoizeByObject(({ months }: Calendar) => months.map(({ name }) => foldText(name)));

/** Yields every way to read the text as a day number, a month name and an optional year. */
function* candidateDates(calendar: Calendar, text: string): Generator<TypedDate> {
  for (const [month, name] of foldedNamesOf(calendar).entries()) {
    const { firstDay, lastDay } = monthAt(calendar, month);
    for (let at = text.indexOf(name); at >= 0 && at < text.length; at = text.indexOf(name, at + 1)) {
      const day = firstDay === lastDay ? firstDay : Number(/(\d+) $/.exec(text.slice(0, at))?.[1]);
      if (!existsInSomeYear(calendar, { month, day })) continue;
      yield { month, day };
      const number = Number(/^ (-?\d+)/.exec(text.slice(at + name.length))?.[1]);
      for (const year of possibleYears(calendar, number)) yield { month, day, year };
    }
  }
}

/**
 * Finds the date that the bot would display as exactly this text. An imported calendar may have names, such as a month
 * called "12 Alder", that the normal parser would misread.
 */
export function parseDisplayedDate(calendar: Calendar, typed: string): TypedDate | undefined {
  if (typeof calendar.source === 'string') return undefined;
  const text = foldText(typed);
  for (const date of candidateDates(calendar, text)) {
    const day = date.year === undefined ? undefined : dayOf(calendar, date.year, date);
    const shown = day === undefined ? [] : [formatDate(calendar, day), formatDateWithWeekday(calendar, day)];
    if (date.year === undefined) shown.push(formatDayOfYear(calendar, date));
    if (shown.map(foldText).includes(text)) return date;
  }
  return undefined;
}

function readWithMonthName(
  calendar: Calendar,
  month: number,
  words: DateWords,
  yearIs: YearExpectation,
): TypedDate | undefined {
  const leapDay = words.leap?.named?.day;
  const [first, second, third] = words.numbers.map(Number);
  if (leapDay !== undefined) return second === undefined ? { month, day: leapDay, year: first } : undefined;
  const { firstDay, lastDay } = monthAt(calendar, month);
  const oneDay = firstDay === lastDay;
  if (third !== undefined) return undefined;
  if (first === undefined) return oneDay ? { month, day: firstDay } : undefined;
  if (second === undefined) {
    const isYear = oneDay && words.numbersBeforeMonth === 0 && (yearIs === 'needed' || first !== firstDay);
    return isYear ? { month, day: firstDay, year: first } : { month, day: first };
  }
  const yearFirst = words.numbersBeforeMonth === 1 && /^-|^\d{3}/.test(words.numbers[0] ?? '') && first !== 0;
  return yearFirst && !existsInSomeYear(calendar, { month, day: first })
    ? { month, day: second, year: first }
    : { month, day: first, year: second };
}

function readWithMonthNumber(calendar: Calendar, text: string, { numbers }: DateWords): TypedDate | undefined {
  const [first, second, third] = numbers.map(Number);
  if (first === undefined || second === undefined || numbers.length > 3) return undefined;
  const reading = (monthNumber: number, day: number, year: number | undefined): TypedDate[] => {
    const month = calendar.trueMonths[monthNumber - 1];
    return month === undefined ? [] : [{ month, day, year }];
  };
  const yearFirst = third !== undefined && (/^-|^\d{3}/.test(numbers[0] ?? '') || (first > 31 && third <= 31));
  const readings = yearFirst
    ? reading(second, third, first)
    : [...reading(second, first, third), ...reading(first, second, third)];
  const [one, other] = readings.filter((date) => existsInSomeYear(calendar, date));
  if (one && other && !isSameDayOfYear(one, other)) {
    const [a, b] = [one, other].map((date) => `${formatDayOfYear(calendar, date)} ${third ?? ''}`.trim());
    refuse(`${quoted(text)} could be ${a} or ${b}. Write the month's name.`);
  }
  const months = calendar.trueMonths.length;
  return one ?? readings[0] ?? refuse(`${quoted(text)} names no month: they are numbered 1 to ${months}.`);
}

/** Converts a typed year to the internal one, by its era or label. `+ 0` and `0 -` avoid a negative zero. */
export function resolveYear(calendar: Calendar, { isBackward, era }: DateWords, typed: number): number {
  if (isBackward && calendar.definition.bcIsMinus) return internalYear(calendar, 0 - Math.abs(typed));
  // 1 BC is the year before 1, whether that is written 0 or -1.
  if (isBackward) return internalYear(calendar, displayYear(calendar, 1 - Math.abs(typed)));
  if (!era) return internalYear(calendar, typed + 0);
  const { name, yearOne, backward, from, until } = era;
  validateYear(typed);
  const year =
    yearOne === undefined ? internalYear(calendar, backward ? 0 - Math.abs(typed) : typed + 0) : yearOne + typed - 1;
  validateYear(year);
  // A year outside the era is refused. Otherwise "5 of the Golden Age", meant as the era's fifth year, would be read as
  // the calendar's year 5 if that era does not restart the count.
  const isEarly =
    from !== undefined &&
    year < calendar.yearOn(from).year &&
    (yearOne !== undefined || calendar.yearOn(from).year > 1);
  const isLate = yearOne === undefined && until !== undefined && year > calendar.yearOn(until - 1).year;
  if (isEarly || isLate)
    refuse(`${quoted(name)} has no year ${typed} in this calendar. Write the year as the bot shows it.`);
  return year;
}

/** In a calendar whose year is one long month, "340-1135" means the 340th day of 1135. */
function readOrdinalDate(calendar: Calendar, { numbers }: DateWords, year: number): TypedDate {
  const { start, end } = calendar.year(year);
  const day = start + Number(numbers[0]) - 1;
  return day >= start && day < end ? dateOf(calendar, day) : refuse(`That year has the days 1 to ${end - start}.`);
}

function validateWeekday(calendar: Calendar, weekday: string | undefined, day: Day): void {
  const actual = weekdayOf(calendar, day);
  if (weekday === undefined || actual === undefined || actual === weekday) return;
  refuse(
    `${formatDate(calendar, day)} is ${actual === null ? 'outside the week' : `a ${actual}`}, not a ${weekday}. Check the date.`,
  );
}

/** Refuses a date whose named leap day does not occur in that year, or whose weekday is wrong. */
function validateNames(calendar: Calendar, { leap, weekday }: DateWords, date: CalendarDate): void {
  if (leap?.named && !isLeapYearOf(calendar, leap, date.year)) {
    refuse(
      `There is no ${leap.named.name} in ${formatYearWithFinalEra(calendar, date.year)}. The leap rule: ${calendar.leapRule}.`,
    );
  }
  const day = dayOf(calendar, date.year, date);
  if (day !== undefined) validateWeekday(calendar, weekday, day);
}

/** Address books write a day with no year as "--03-14". A phone may turn the two hyphens into a dash. */
export const MONTH_AND_DAY = /^(?:--|—)(\d\d)-?(\d\d)$/;

export function readTypedDate(calendar: Calendar, text: string, yearIs: YearExpectation): TypedDate | undefined {
  const shown = parseDisplayedDate(calendar, text);
  if (shown) return shown.year === undefined && yearIs === 'needed' ? undefined : shown;
  const [, monthNumber, dayNumber] = MONTH_AND_DAY.exec(text) ?? [];
  const yearlessMonth = calendar.trueMonths[Number(monthNumber) - 1];
  if (yearlessMonth !== undefined)
    return yearIs === 'needed' ? undefined : { month: yearlessMonth, day: Number(dayNumber) };
  const words = readDateWords(calendar, text);
  const { month, numbers } = words;
  const isDayAndYear =
    month === undefined && calendar.trueMonths.length === 1 && numbers.length === 2 && /\d-\d/.test(foldText(text));
  let typed: TypedDate | undefined;
  if (isDayAndYear) typed = { year: Number(numbers[1]), month: 0, day: 0 };
  else if (month === undefined) typed = readWithMonthNumber(calendar, text, words);
  else typed = readWithMonthName(calendar, month, words, yearIs);
  if (typed?.year === undefined) return yearIs === 'needed' ? undefined : typed;
  const year = resolveYear(calendar, words, typed.year);
  const day = isDayAndYear ? readOrdinalDate(calendar, words, year) : typed;
  const date = { ...day, year };
  validateNames(calendar, words, date);
  return date;
}

function parseTypedDate(calendar: Calendar, text: string, yearIs: YearExpectation): TypedDate {
  // The comma separates thousands in "Midsummer 1,372" but not in "July 25,576", so both readings are tried.
  const withoutComma = readTypedDate(calendar, stripThousandsSeparators(text, 'date'), yearIs);
  const date =
    withoutComma && existsInSomeYear(calendar, withoutComma)
      ? withoutComma
      : (readTypedDate(calendar, text, yearIs) ?? withoutComma);
  const month = calendar.trueMonths[0] ?? 0;
  const example = formatDayOfYear(calendar, { month, day: monthAt(calendar, month).firstDay });
  // "April 1650" is a month and a year, and not a 1650th day.
  const lacksDay = date && date.year === undefined && date.day >= 100 && !existsInSomeYear(calendar, date);
  if ((!date || lacksDay) && yearIs !== 'unwanted') {
    refuse(`${quoted(text)} is not a whole date. Give the day, month and year, as in ${example} 1200.`);
  }
  if (!date || (yearIs === 'unwanted' && date.year !== undefined)) {
    refuse(`${quoted(text)} is not a day of the year. Give the day and month with no year, as in ${example}.`);
  }
  const { name, firstDay, lastDay } = monthAt(calendar, date.month);
  if (!existsInSomeYear(calendar, date)) {
    const days = firstDay === lastDay ? 'is a single day' : `has at most the days ${firstDay} to ${lastDay}`;
    refuse(`There is no ${date.day} ${name}: ${name} ${days}.`);
  }
  return date;
}

function requireDayInYear(calendar: Calendar, year: number, date: DayOfYear): Day {
  const isCut = calendar.definition.cuts?.some((cut) => cut.year === year);
  const reason = isCut ? 'An era cuts that year short' : `The leap rule: ${calendar.leapRule}`;
  return (
    dayOf(calendar, year, date) ??
    refuse(`There is no ${formatDayOfYear(calendar, date)} in ${formatYearWithFinalEra(calendar, year)}. ${reason}.`)
  );
}

export function parseDate(calendar: Calendar, text: string): Day {
  const date = parseTypedDate(calendar, text, 'needed');
  return requireDayInYear(calendar, date.year ?? 0, date);
}

export function parseDayOfYear(calendar: Calendar, text: string): DayOfYear {
  const { month, day } = parseTypedDate(calendar, text, 'unwanted');
  return { month, day };
}

/** Parses a day of the year, with or without the year of birth. */
export function parseBirthday(calendar: Calendar, text: string): TypedDate {
  const date = parseTypedDate(calendar, text, 'optional');
  if (date.year !== undefined) requireDayInYear(calendar, date.year, date);
  return date;
}

/** Parses a day of the year. Returns undefined if the text includes a year. */
export function parseDateIfYearless(calendar: Calendar, text: string): DayOfYear | undefined {
  const { year, ...day } = parseTypedDate(calendar, text, 'optional');
  return year !== undefined || readTypedDate(calendar, text, 'needed') ? undefined : day;
}

/** Parses a full date, or uses `find` to choose the year if none was typed. A typed weekday must match the result. */
function parseDateOrFind(
  calendar: Calendar,
  text: string,
  find: (day: DayOfYear) => Day | undefined,
  problem: string,
): Day {
  const dayOfYear = parseDateIfYearless(calendar, text);
  if (!dayOfYear) return parseDate(calendar, text);
  const day = find(dayOfYear) ?? refuse(`${formatDayOfYear(calendar, dayOfYear)} ${problem}.`);
  if (!parseDisplayedDate(calendar, text)) validateWeekday(calendar, readDateWords(calendar, text).weekday, day);
  return day;
}

/** Parses a date. If it has no year, the next occurrence after today is used. */
export function parseFutureDate(calendar: Calendar, text: string, today: Day): Day {
  return parseDateOrFind(calendar, text, (day) => firstOccurrence(calendar, day, today + 1), 'never comes');
}

/** Parses a date. If it has no year, the latest occurrence up to and including today is used. */
export function parsePastDate(calendar: Calendar, text: string, today: Day): Day {
  return parseDateOrFind(calendar, text, (day) => lastOccurrence(calendar, day, today), 'needs its year');
}

/** Autocompletes the month in a date. After a year, it suggests today's era if that era restarts the year count. */
export function suggestDate(calendar: Calendar, typed: string, today?: Day): string[] {
  const [, day = '', partial] = /^(\d+(?:st|nd|rd|th)?(?: of)?(?: |$))?(\D*)$/i.exec(typed) ?? [];
  const era = today === undefined ? undefined : eraOn(calendar, today);
  if (partial === undefined)
    return era?.yearOne !== undefined && /\d$/.test(typed) ? [typed, `${typed} ${era.short ?? era.name}`] : [typed];
  return suggest(partial, monthNames(calendar)).map((name) => `${day.trim()} ${name}`.trim());
}
