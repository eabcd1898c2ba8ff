import { isDeepStrictEqual } from 'node:util';
import { LIMITS, truncate } from '../../common/index.js';
import { quoted } from '../../input/normalise.js';
import type { LeapTerm, MonthSpan } from '../definition.js';
import { appliesEveryYear, withLeapDays } from './leap-rules.js';

/** A month in the form that Fantasy-Calendar and Calendarium share. */
export interface Timespan {
  readonly name: string;
  readonly intercalary: boolean;
  readonly length: number;
  readonly leapMonth?: LeapTerm;
  readonly leapDays: readonly LeapDay[];
}

interface LeapDay {
  readonly name: string;
  readonly terms: readonly LeapTerm[];
  /** The day of the month that a leap day outside the week follows. Without `after`, the leap day ends the month. */
  readonly after?: number;
  /** True if the leap day uses up one of the month's day numbers. */
  readonly numbered: boolean;
}

const UNNUMBERED_LEAP_DAYS_NOTE =
  'has leap days of more than one rule. Here they take no number, so the days after one are numbered lower than in the file.';

/** Returns a leap term that matches the years in which a month occurs, or undefined if it occurs every year. */
export function leapMonthTerm(
  interval: number | null | undefined,
  offset: number | null | undefined,
): LeapTerm | undefined {
  return interval && interval > 1 ? { every: interval, offset: offset ?? 0 } : undefined;
}

/** Checks whether a leap day becomes an extra day of its month, rather than a separate festival. */
function isWithinMonth({ after, numbered, terms }: LeapDay): boolean {
  return after === undefined || (numbered && !appliesEveryYear(terms));
}

function sortedLeapDays({ leapDays, length }: Timespan): LeapDay[] {
  return leapDays.toSorted((a, b) => (a.after ?? length) - (b.after ?? length));
}

/**
 * A numbered leap day raises the numbers of the days after it, which spans can describe only in simple cases. This
 * checks whether another leap day in the month prevents that, by coming in different years or being a later festival.
 */
function hasNumberingConflict(timespan: Timespan): boolean {
  const { intercalary, length } = timespan;
  const inOrder = sortedLeapDays(timespan);
  const first = inOrder.find((each) => isWithinMonth(each) && each.after !== undefined);
  if (!first || intercalary || length === 0) return false;
  const conflicts = (other: LeapDay, index: number): boolean =>
    isWithinMonth(other)
      ? !isDeepStrictEqual(other.terms, first.terms)
      : index > inOrder.indexOf(first) || (other.after ?? 0) >= length;
  return inOrder.some(conflicts);
}

/** Splits a month at each leap day that becomes a festival. Adjacent leap days with one name share a festival. */
function splitIntoSpans(timespan: Timespan, firstWeekday?: number): MonthSpan[] {
  const { name, intercalary, length, leapMonth } = timespan;
  const festival = intercalary || length === 0;
  const inOrder = sortedLeapDays(timespan);
  const standalone = inOrder.filter((leapDay) => !festival && !isWithinMonth(leapDay));
  const spans: MonthSpan[] = [];
  let daysAdded = 0;
  let firstDay = 1;

  const addDaysUpTo = (day: number): void => {
    const outsideWeek = intercalary || undefined;
    const part = { name, days: 0, festival, firstDay, continues: daysAdded > 0, outsideWeek, firstWeekday };
    spans.push(withLeapDays(part, day - daysAdded, [leapMonth ?? { every: 1 }]));
    firstDay += day - daysAdded;
    daysAdded = day;
  };
  for (const { name: leapDayName, after = 0, terms, numbered } of standalone) {
    if (Math.min(after, length) > daysAdded) addDaysUpTo(Math.min(after, length));
    const sameFestival = spans.at(-1)?.name === leapDayName && leapDayName !== name ? spans.pop() : undefined;
    spans.push(
      withLeapDays(sameFestival ?? { name: leapDayName, days: 0, festival: true, outsideWeek: true }, 1, terms),
    );
    if (numbered) firstDay++;
  }
  if (length > daysAdded || length === 0) addDaysUpTo(length);

  const within = inOrder.filter((leapDay) => !standalone.includes(leapDay));
  const addLeapDay = (span: MonthSpan, { name: leapDayName, terms, after }: LeapDay, index: number): MonthSpan => {
    const earlierInSameYears = within
      .slice(0, index)
      .filter((other) => appliesEveryYear(other.terms) || isDeepStrictEqual(other.terms, terms));
    const day = firstDay - length + Math.min(after ?? length, length) + earlierInSameYears.length;
    return withLeapDays(span, 1, terms, { name: leapDayName, day, outsideWeek: after !== undefined && !intercalary });
  };
  const last = spans.findLastIndex((span) => span.name === name);
  return spans.map((span, index) => (index === last ? within.reduce(addLeapDay, span) : span));
}

/** Renames leap days that share a name, by adding their month and, if that is not enough, their position in it. */
function withDistinctLeapDayNames(timespans: readonly Timespan[]): Timespan[] {
  const all = timespans.flatMap(({ leapDays }, month) => leapDays.map(({ name, after }) => ({ name, month, after })));
  const placesOf = (leapDayName: string): string[] => [
    ...new Set(all.filter(({ name }) => name === leapDayName).map(({ month, after }) => `${month}/${after}`)),
  ];
  return timespans.map((timespan, month) => ({
    ...timespan,
    leapDays: timespan.leapDays.map((leapDay) => {
      const places = placesOf(leapDay.name);
      const placesInMonth = places.filter((place) => place.startsWith(`${month}/`));
      const qualifier = placesInMonth.length > 1 ? ` after ${leapDay.after ?? timespan.length}` : ' of';
      return places.length > 1
        ? { ...leapDay, name: truncate(`${leapDay.name}${qualifier} ${timespan.name}`, LIMITS.nameLength) }
        : leapDay;
    }),
  }));
}

/** Converts each timespan to a group of spans. With `resetsWeek`, every month starts on the first weekday. */
export function convertTimespans(
  timespans: readonly Timespan[],
  resetsWeek: boolean,
): { groups: MonthSpan[][]; notes: string[] } {
  const notes: string[] = [];
  const groups = withDistinctLeapDayNames(timespans).map((timespan) => {
    const hasConflict = hasNumberingConflict(timespan);
    if (hasConflict) notes.push(`${quoted(timespan.name)} ${UNNUMBERED_LEAP_DAYS_NOTE}`);
    // To settle a conflict, numbered leap days become festivals. Later days are renumbered, but no day moves.
    const leapDays = timespan.leapDays.map((each) =>
      hasConflict && isWithinMonth(each) ? { ...each, numbered: false } : each,
    );
    return splitIntoSpans({ ...timespan, leapDays }, resetsWeek ? 0 : undefined);
  });
  return { groups, notes };
}
