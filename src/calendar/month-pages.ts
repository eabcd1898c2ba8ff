import { foldText } from '../input/normalise.js';
import {
  type Calendar,
  type CalendarDate,
  type Day,
  type DayRange,
  dateOf,
  daysInMonth,
  monthAt,
  type Year,
} from './calendar.js';
import { formatYearOn, possibleYears } from './format.js';
import { SMALL_YEAR_LIMIT } from './partial-dates.js';

/** A page is one month shown as a grid. A month with more days than this, such as a whole year, gets several pages. */
const MAX_DAYS_ON_PAGE = 62;
const WEEKS_ON_SPLIT_PAGE = 4;
const MIN_COLUMNS = 3;
const MAX_COLUMNS = 12;

/** Returns the width of the month grid: the week's length if it fits, or else 10 or 7 to suit the months' lengths. */
export function columnCount({ definition, commonYear, trueMonths }: Calendar): number {
  const week = definition.week?.names.length ?? 0;
  if (week >= MIN_COLUMNS && week <= MAX_COLUMNS) return week;
  return trueMonths.every((month) => daysInMonth(commonYear, month) % 10 === 0) ? 10 : 7;
}

/** Splits a year into pages. A festival joins the month before it, or the first month if it starts the year. */
function pagesOf(calendar: Calendar, { runs, start, end }: Year): DayRange[] {
  const months = runs.filter(({ month, days }) => days > 0 && !monthAt(calendar, month).festival);
  const laterMonths = months.filter(({ month }, index) => index > 0 && month !== months[index - 1]?.month);
  const starts = [start, ...laterMonths.map((run) => run.start)];
  return starts.flatMap((first, index) => {
    const days = (starts[index + 1] ?? end) - first;
    const daysOnPage = days > MAX_DAYS_ON_PAGE ? WEEKS_ON_SPLIT_PAGE * columnCount(calendar) : days;
    // If less than a week is left over, it joins the last page.
    const pages = Math.max(1, Math.ceil((days - columnCount(calendar) + 1) / daysOnPage));
    return Array.from({ length: pages }, (_, page) => ({
      first: first + page * daysOnPage,
      last: first + (page === pages - 1 ? days : (page + 1) * daysOnPage) - 1,
    }));
  });
}

export function pageContaining(calendar: Calendar, day: Day): DayRange {
  return pagesOf(calendar, calendar.yearOn(day)).find(({ last }) => day <= last) as DayRange;
}

/** Returns a name such as "March", or "Day 29–56" for a part of a long month. */
export function nameOfPage(calendar: Calendar, { first, last }: DayRange): string {
  const dates = Array.from({ length: last - first + 1 }, (_, index) => dateOf(calendar, first + index));
  const monthDates = dates.filter(({ month }) => !monthAt(calendar, month).festival);
  const shown = monthDates.length > 0 ? monthDates : dates;
  const { year, month, day } = shown[0] as CalendarDate;
  const { name } = monthAt(calendar, month);
  const numbers = shown.filter((date) => date.month === month);
  return numbers.length < daysInMonth(calendar.year(year), month) ? `${name} ${day}–${numbers.at(-1)?.day}` : name;
}

/** Returns a title such as "March 1650". */
export function titleOfPage(calendar: Calendar, page: DayRange): string {
  return `${nameOfPage(calendar, page)}${calendar.trueMonths.length > 1 ? '' : ','} ${formatYearOn(calendar, page.last)}`;
}

/** Finds the page with this title. Only years near today's are tried, so that "March 20" is usually left as a date. */
export function findPageByTitle(calendar: Calendar, typed: string, today: Day): DayRange | undefined {
  const years = (typed.match(/\d+/g) ?? []).slice(-3).flatMap((number) => possibleYears(calendar, Number(number)));
  return years
    .filter((year) => Math.abs(year - calendar.yearOn(today).year) < SMALL_YEAR_LIMIT)
    .flatMap((year) => pagesOf(calendar, calendar.year(year)))
    .find((page) => foldText(titleOfPage(calendar, page)) === foldText(typed));
}
