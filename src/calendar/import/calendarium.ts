import { z } from 'zod';
import { compact } from '../../common/index.js';
import { type JsonPath, listOf, oneOf, refuseAtPath, validate, wholeNumber } from '../../input/schema.js';
import { dayOf } from '../calendar.js';
import type { LeapTerm, Week } from '../definition.js';
import { MAX_DAYS, MAX_ERAS, MAX_LEAP_INTERVAL, MAX_LEAP_RULES, MAX_SPANS } from '../definition-schema.js';
import {
  type CalendarExport,
  createWeek,
  type DateResolver,
  findYear,
  firstDayOfYear,
  flag,
  lenientList,
  optionalIfValid,
  optionalInteger,
  optionalName,
  weekdayNames,
} from './fields.js';
import { leapTermsMatching, matchesYear } from './leap-rules.js';
import { offsetFromSpanStart, optionalDecimal } from './moons.js';
import { convertTimespans, leapMonthTerm, type Timespan } from './timespans.js';

const monthSchema = z.object({
  name: optionalName,
  type: oneOf(['month', 'intercalary']),
  length: wholeNumber(0, MAX_DAYS),
  interval: wholeNumber(0, MAX_LEAP_INTERVAL).nullish(),
  offset: wholeNumber().nullish(),
});

const leapDaySchema = z.object({
  name: optionalName,
  timespan: wholeNumber(0),
  interval: listOf(
    z.object({
      interval: wholeNumber(0, MAX_LEAP_INTERVAL).nullish(),
      exclusive: flag,
      ignore: optionalIfValid(flag),
    }),
    10,
  ),
  offset: wholeNumber().nullish(),
  intercalary: flag,
  after: wholeNumber(0).nullish(),
  numbered: flag,
});

const dateSchema = optionalIfValid(
  z.object({ year: wholeNumber(), month: wholeNumber(0).nullish(), day: wholeNumber().nullish() }),
);

const calendarSchema = z.object({
  name: z.string().nullish(),
  current: dateSchema,
  static: z.object({
    months: listOf(monthSchema, MAX_SPANS),
    leapDays: listOf(leapDaySchema, MAX_LEAP_RULES).nullish(),
    eras: listOf(
      z.object({ name: optionalName, isStartingEra: flag, endsYear: flag, date: dateSchema, start: dateSchema }),
      MAX_ERAS,
    ).nullish(),
    weekdays: weekdayNames,
    moons: lenientList(z.object({ name: optionalName, cycle: optionalDecimal, offset: optionalDecimal })),
    firstWeekDay: optionalIfValid(wholeNumber(0)),
    overflow: optionalIfValid(z.boolean()),
    offset: optionalInteger,
    useCustomYears: optionalIfValid(z.boolean()),
  }),
});

type StaticData = z.output<typeof calendarSchema>['static'];

/**
 * Converts a leap day's intervals to terms. Calendarium adds the day in years that match an interval, unless they also
 * match the next larger interval and that is marked `exclusive`. If the smallest interval is marked `exclusive`, the
 * day is added in every year that does not match it.
 */
function readLeapTerms(
  { interval, offset }: z.output<typeof leapDaySchema>,
  leapMonth: LeapTerm | undefined,
  path: JsonPath,
): LeapTerm[] {
  const entries = interval
    .flatMap(({ interval: every, exclusive }) =>
      every ? [{ every, offset: offset ?? 0, except: exclusive === true }] : [],
    )
    .sort((a, b) => a.every - b.every);
  const addsLeapDay = (year: number, entry: LeapTerm, next: LeapTerm | undefined, index: number): boolean =>
    entry.except
      ? index === 0 && !matchesYear(entry, year)
      : matchesYear(entry, year) && !(next?.except && matchesYear(next, year));
  const isLeap = (year: number): boolean =>
    (!leapMonth || matchesYear(leapMonth, year)) &&
    entries.some((entry, index) => addsLeapDay(year, entry, entries[index + 1], index));
  const otherYears = entries[0]?.except ? [{ every: 1, except: false }] : [];
  const terms = compact([...otherYears, ...entries, leapMonth && { ...leapMonth, except: false }]);
  return leapTermsMatching(terms, isLeap, path);
}

function readTimespans({ months, leapDays }: StaticData, path: JsonPath): Timespan[] {
  const invalidIndex = leapDays?.findIndex(({ timespan }) => timespan >= months.length) ?? -1;
  if (invalidIndex >= 0) refuseAtPath([...path, 'leapDays', invalidIndex, 'timespan'], 'there is no such month.');
  return months.map(({ name, type, length, interval, offset }, month) => {
    const leapMonth = leapMonthTerm(interval, offset);
    const ownLeapDays = (leapDays ?? []).flatMap((each, index) => {
      const terms = each.timespan === month ? readLeapTerms(each, leapMonth, [...path, 'leapDays', index]) : [];
      const after = each.intercalary ? (each.after ?? 0) : undefined;
      if (terms.length === 0) return [];
      return { name: each.name ?? 'Leap Day', terms, after, numbered: each.numbered === true };
    });
    const intercalary = type === 'intercalary';
    return { name: name ?? `Month ${month + 1}`, intercalary, length, leapMonth, leapDays: ownLeapDays };
  });
}

/** Reads the week. No weekdays are shown for settings under which Calendarium's weekdays drift from its own dates. */
function readWeek({ weekdays, overflow, firstWeekDay, offset, months, leapDays }: StaticData): Week | undefined {
  if (overflow === false) return createWeek(weekdays, { year: 1, weekday: 0 });
  const isPlain = (leapDays ?? []).every(
    (each) => each.intercalary || (!each.offset && months[each.timespan]?.type === 'month'),
  );
  const isKnown =
    overflow &&
    firstWeekDay !== undefined &&
    isPlain &&
    !offset &&
    months.every(({ interval }) => (interval ?? 0) <= 1);
  return createWeek(weekdays, isKnown ? { year: 1, weekday: firstWeekDay, onlyAfter: true } : undefined);
}

/** Counts the days before a year as Calendarium does for its moons, or returns undefined if we cannot do the same. */
function daysCountedBefore(year: number, { months, leapDays }: StaticData): number | undefined {
  const isSteady =
    year >= 1 &&
    months.every(({ type, interval }) => type === 'month' && (interval ?? 0) <= 1) &&
    !leapDays?.some(({ intercalary }) => intercalary);
  const leaps = (leapDays ?? []).flatMap(({ interval: entries, offset }) =>
    entries.map(({ interval, exclusive, ignore }) => {
      const count = interval ? Math.floor((year - 1 + (ignore ? 0 : (offset ?? 0))) / interval) : 0;
      return exclusive ? -count : count;
    }),
  );
  const common = months.map(({ length }) => length * (year - 1));
  return isSteady ? [...common, ...leaps].reduce((sum, days) => sum + days, 0) : undefined;
}

/** Reads one calendar from a Calendarium file. `path` is its location in the JSON, for error messages. */
export function readCalendarium(json: unknown, path: JsonPath = []): CalendarExport {
  const { name, current, static: structure } = validate(calendarSchema, json, path);
  const timespans = readTimespans(structure, [...path, 'static']);
  const { groups, notes } = convertTimespans(timespans, structure.overflow === false);

  /** In a Calendarium date, `month` indexes only the months that exist in that year, and `day` is as displayed. */
  const dateResolver =
    (date: z.output<typeof dateSchema>): DateResolver =>
    (calendar) => {
      const year = findYear(calendar, date?.year);
      if (!date || !year) return undefined;
      const monthsOfYear = timespans.filter(({ leapMonth }) => !leapMonth || matchesYear(leapMonth, date.year));
      const timespan = monthsOfYear[date.month ?? 0];
      if (!timespan) return undefined;
      const index = timespans.indexOf(timespan);
      const spanIndex = groups[index]?.findIndex((span) => span.name === timespan.name) ?? 0;
      const run = year.runs[groups.slice(0, index).flat().length + spanIndex];
      return run && dayOf(calendar, year.year, { month: run.month, day: date.day ?? 1 });
    };
  const daysBefore = daysCountedBefore(current?.year ?? 1, structure);
  const spans = groups.flat();
  const hasOnlyYear = typeof current?.month !== 'number' || typeof current.day !== 'number';
  return {
    definition: { name: name ?? '', yearZero: false, leapsAsWritten: true, spans, week: readWeek(structure) },
    eras: (structure.eras ?? []).map((era) => {
      const name = era.name ?? '';
      // Calendarium's predecessor calls this field `start`. There is no year 0, so an era dated 0 starts in year 1.
      const date = era.date ?? era.start;
      if (era.isStartingEra) return { name };
      return date?.year === 0
        ? { name, date: firstDayOfYear(1) }
        : { name, date: dateResolver(date), endsYear: era.endsYear === true };
    }),
    moons: structure.moons.map(({ name, cycle, offset = 0 }) =>
      daysBefore === undefined
        ? { name }
        : { name, cycle, newMoon: offsetFromSpanStart(current?.year ?? 1, 0, offset - 0.5 - daysBefore) },
    ),
    today: hasOnlyYear ? firstDayOfYear(current?.year) : dateResolver(current),
    hasOnlyYear,
    notes: compact([...notes, structure.useCustomYears && 'The file gives its years names. Here they have numbers.']),
  };
}
