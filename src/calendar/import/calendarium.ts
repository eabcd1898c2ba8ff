import { z } from 'zod';
import { listOf, oneOf, type Place, refuseAtPlace, validate, wholeNumber } from '../../input/schema.js';
import { compact } from '../../records.js';
import { dayOf } from '../calendar.js';
import type { Week } from '../definition.js';
import { MOST_DAYS, MOST_ERAS, MOST_LEAP_INTERVAL, MOST_LEAP_RULES, MOST_SPANS } from '../definition-schema.js';
import type { LeapTerm } from '../leap-years.js';
import {
  type CalendarExport,
  type DateInCalendar,
  firstDayOf,
  flag,
  label,
  namedList,
  optionalIfValid,
  optionalInteger,
  weekOf,
  yearWritten,
} from './fields.js';
import { isYearOfTerm, termsFor } from './leap-rules.js';
import { calendariumMoons, moonsOfCalendarium } from './moons.js';
import { convertTimespans, leapMonthTerm, type Timespan } from './timespans.js';

const monthSchema = z.object({
  name: label,
  type: oneOf(['month', 'intercalary']),
  length: wholeNumber(0, MOST_DAYS),
  interval: wholeNumber(0, MOST_LEAP_INTERVAL).nullish(),
  offset: wholeNumber().nullish(),
});

const leapDaySchema = z.object({
  name: label,
  timespan: wholeNumber(0),
  interval: listOf(
    z.object({
      interval: wholeNumber(0, MOST_LEAP_INTERVAL).nullish(),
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
    months: listOf(monthSchema, MOST_SPANS),
    leapDays: listOf(leapDaySchema, MOST_LEAP_RULES).nullish(),
    eras: listOf(
      z.object({ name: label, isStartingEra: flag, endsYear: flag, date: dateSchema, start: dateSchema }),
      MOST_ERAS,
    ).nullish(),
    weekdays: namedList,
    moons: calendariumMoons,
    firstWeekDay: optionalIfValid(wholeNumber(0)),
    overflow: optionalIfValid(z.boolean()),
    offset: optionalInteger,
    useCustomYears: optionalIfValid(z.boolean()),
  }),
});

type Structure = z.output<typeof calendarSchema>['static'];

/**
 * Turns leap entries into terms. An entry brings the day unless the next larger one is exclusive and matches too. An
 * exclusive first one brings it in all other years.
 */
function termsOf(
  { interval, offset }: z.output<typeof leapDaySchema>,
  comes: LeapTerm | undefined,
  place: Place,
): LeapTerm[] {
  const entries = interval
    .flatMap(({ interval: every, exclusive }) =>
      every ? [{ every, offset: offset ?? 0, except: exclusive === true }] : [],
    )
    .sort((a, b) => a.every - b.every);
  const brings = (year: number, entry: LeapTerm, next: LeapTerm | undefined, index: number): boolean =>
    entry.except
      ? index === 0 && !isYearOfTerm(entry, year)
      : isYearOfTerm(entry, year) && !(next?.except && isYearOfTerm(next, year));
  const isLeap = (year: number): boolean =>
    (!comes || isYearOfTerm(comes, year)) &&
    entries.some((entry, index) => brings(year, entry, entries[index + 1], index));
  const otherYears = entries[0]?.except ? [{ every: 1, except: false }] : [];
  return termsFor(compact([...otherYears, ...entries, comes && { ...comes, except: false }]), isLeap, place);
}

function timespansOf({ months, leapDays }: Structure, place: Place): Timespan[] {
  const stray = leapDays?.findIndex(({ timespan }) => timespan >= months.length) ?? -1;
  if (stray >= 0) refuseAtPlace([...place, 'leapDays', stray, 'timespan'], 'there is no such month.');
  return months.map(({ name, type, length, interval, offset }, month) => {
    const comes = leapMonthTerm(interval, offset);
    const its = (leapDays ?? []).flatMap((each, index) => {
      const terms = each.timespan === month ? termsOf(each, comes, [...place, 'leapDays', index]) : [];
      const after = each.intercalary ? (each.after ?? 0) : undefined;
      return terms.length > 0
        ? [{ name: each.name ?? 'Leap Day', terms, after, numbered: each.numbered === true }]
        : [];
    });
    return { name: name ?? `Month ${month + 1}`, intercalary: type === 'intercalary', length, comes, leapDays: its };
  });
}

/** Calendarium's own count of weekdays parts from its count of days in several cases, and none is shown for those. */
function weekIn({ weekdays, overflow, firstWeekDay, offset, months, leapDays }: Structure): Week | undefined {
  if (overflow === false) return weekOf(weekdays, { year: 1, weekday: 0 });
  const isPlain = (leapDays ?? []).every(
    (each) => each.intercalary || (!each.offset && months[each.timespan]?.type === 'month'),
  );
  const isKnown =
    overflow &&
    firstWeekDay !== undefined &&
    isPlain &&
    !offset &&
    months.every(({ interval }) => (interval ?? 0) <= 1);
  return weekOf(weekdays, isKnown ? { year: 1, weekday: firstWeekDay, onlyAfter: true } : undefined);
}

/** Calendarium's own count of the days before a year, which its moons go by. It is undefined where that is no steady count. */
function daysCountedBefore(year: number, { months, leapDays }: Structure): number | undefined {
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

/** Reads one calendar of a Calendarium file. `place` is where it stands in the file. */
export function readCalendarium(json: unknown, place: Place = []): CalendarExport {
  const { name, current, static: structure } = validate(calendarSchema, json, place);
  const timespans = timespansOf(structure, [...place, 'static']);
  const { groups, notes } = convertTimespans(timespans, structure.overflow === false);

  /** A month's position is among those that its year has, and a day is known by its number. */
  const placing =
    (date: z.output<typeof dateSchema>): DateInCalendar =>
    (calendar) => {
      const year = yearWritten(calendar, date?.year);
      if (!date || !year) return undefined;
      const timespan = timespans.filter(({ comes }) => !comes || isYearOfTerm(comes, date.year))[date.month ?? 0];
      if (!timespan) return undefined;
      const index = timespans.indexOf(timespan);
      const own = groups[index]?.findIndex((span) => span.name === timespan.name) ?? 0;
      const run = year.runs[groups.slice(0, index).flat().length + own];
      return run && dayOf(calendar, year.year, { month: run.month, day: date.day ?? 1 });
    };
  const hasOnlyYear = typeof current?.month !== 'number' || typeof current.day !== 'number';
  return {
    definition: {
      name: name ?? '',
      yearZero: false,
      leapsAsWritten: true,
      spans: groups.flat(),
      week: weekIn(structure),
    },
    eras: (structure.eras ?? []).map((era) => {
      const name = era.name ?? '';
      // Calendarium's forerunner has `start`. There is no year 0, so an era that is dated in it starts with year 1.
      const date = era.date ?? era.start;
      if (era.isStartingEra) return { name };
      return date?.year === 0
        ? { name, date: firstDayOf(1) }
        : { name, date: placing(date), endsYear: era.endsYear === true };
    }),
    moons: moonsOfCalendarium(structure.moons, current?.year ?? 1, daysCountedBefore(current?.year ?? 1, structure)),
    today: hasOnlyYear ? firstDayOf(current?.year) : placing(current),
    hasOnlyYear,
    notes: compact([...notes, structure.useCustomYears && 'The file gives its years names. Here they have numbers.']),
  };
}
