import { memoizeByObject } from '../common/index.js';
import { type Calendar, type Day, dateInYear, type Year } from './calendar.js';
import { adjustForTruncatedYears, createRunningTotal, type Leap, leapYearCounterFor, modulo } from './definition.js';

const DEFAULT_WEEK_LENGTH = 7;

export function daysInWeek({ definition }: Calendar): number {
  return definition.week?.names.length ?? DEFAULT_WEEK_LENGTH;
}

export function isLeapYearOf(calendar: Calendar, leap: Leap, year: number): boolean {
  const count = leapYearCounterFor(calendar.definition, leap);
  return count(year + 1) > count(year);
}

/** Counts the days that have a weekday, from the start of a year until `before`. With `month`, only its days count. */
function countWeekdaysBefore(calendar: Calendar, { year, runs }: Year, before: Day, month?: number): number {
  return runs.reduce((sum, run, index) => {
    const span = calendar.definition.spans[index];
    const passed = Math.max(0, Math.min(run.days, before - run.start));
    if (!span || span.outsideWeek || run.month !== (month ?? run.month)) return sum;
    const isPassed = ({ named }: Leap): boolean => named?.outsideWeek === true && named.day < run.firstDay + passed;
    const skipped = (span.leaps ?? []).filter((leap) => isPassed(leap) && isLeapYearOf(calendar, leap, year));
    return sum + passed - skipped.length;
  }, 0);
}

const runningWeekdayTotal = memoizeByObject((calendar: Calendar) => {
  const { definition } = calendar;
  const uncut = createRunningTotal(
    definition,
    ({ outsideWeek, days }) => (outsideWeek ? 0 : days),
    ({ outsideWeek }, { named, days }) => (outsideWeek || named?.outsideWeek ? 0 : days),
  );
  return adjustForTruncatedYears(definition, uncut, (year) =>
    countWeekdaysBefore(calendar, calendar.year(year), calendar.year(year).end),
  );
});

/** Returns the zero-based weekday: null for a day outside the week, or undefined if the week rule is unknown. */
export function weekdayIndex(calendar: Calendar, day: Day): number | null | undefined {
  const { week, spans } = calendar.definition;
  const year = calendar.yearOn(day);
  if (!week?.anchor || (week.anchor.onlyAfter && year.year < week.anchor.year)) return undefined;
  if (countWeekdaysBefore(calendar, year, day + 1) === countWeekdaysBefore(calendar, year, day)) return null;
  const { month } = dateInYear(year, day);
  const firstWeekday = spans[year.runs.findIndex((run) => run.month === month)]?.firstWeekday;
  const before = runningWeekdayTotal(calendar);
  const count =
    firstWeekday === undefined
      ? week.anchor.weekday + before(year.year) - before(week.anchor.year) + countWeekdaysBefore(calendar, year, day)
      : firstWeekday + countWeekdaysBefore(calendar, year, day, month);
  return modulo(count, week.names.length);
}

/** Returns the weekday's name: null for a day outside the week, or undefined if the weekdays are unknown. */
export function weekdayOf(calendar: Calendar, day: Day): string | null | undefined {
  const index = weekdayIndex(calendar, day);
  return typeof index === 'number' ? calendar.definition.week?.names[index] || undefined : index;
}

/** Checks that nothing interrupts or restarts the week, so that each weekday recurs at a fixed interval. */
export function hasUnbrokenWeeks({ definition }: Calendar): boolean {
  return definition.spans.every(
    ({ outsideWeek, firstWeekday, leaps = [] }) =>
      !outsideWeek && firstWeekday === undefined && !leaps.some(({ named }) => named?.outsideWeek),
  );
}

/** Finds the next day with this weekday index. It gives up after two years, and returns the day that it reached. */
export function nextWeekday(calendar: Calendar, index: number, after: Day): Day {
  const last = after + 2 * calendar.maxDaysInYear;
  let day = after + 1;
  while (day <= last && weekdayIndex(calendar, day) !== index) day++;
  return day;
}
