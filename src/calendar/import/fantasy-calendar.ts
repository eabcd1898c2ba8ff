import { z } from 'zod';
import { type JsonPath, listOf, oneOf, refuseAtPath, validate, wholeNumber } from '../../input/schema.js';
import { type LeapTerm, modulo, type Week } from '../definition.js';
import {
  MAX_DAYS,
  MAX_ERAS,
  MAX_LEAP_INTERVAL,
  MAX_LEAP_RULES,
  MAX_SPANS,
  MAX_WEEKDAYS,
} from '../definition-schema.js';
import {
  anyOptionalValue,
  type CalendarExport,
  createWeek,
  type DateResolver,
  dayWithinSpans,
  type FileMoon,
  flag,
  importedName,
  lenientList,
  optionalIfValid,
  optionalName,
} from './fields.js';
import { parsePattern } from './leap-rules.js';
import { offsetFromSpanStart, optionalDecimal, truthyFlag } from './moons.js';
import { convertTimespans, leapMonthTerm, type Timespan } from './timespans.js';

const fantasyCalendarMoons = lenientList(
  z.object({
    name: optionalName,
    cycle: optionalDecimal,
    shift: optionalDecimal,
    hidden: truthyFlag,
    custom_phase: truthyFlag,
    cycle_rounding: anyOptionalValue,
  }),
);

const timespanSchema = z.object({
  name: importedName,
  type: oneOf(['month', 'intercalary']),
  length: wholeNumber(0, MAX_DAYS),
  interval: wholeNumber(-1e6, MAX_LEAP_INTERVAL).nullish(),
  offset: wholeNumber().nullish(),
  week: anyOptionalValue,
});

const leapDaySchema = z.object({
  name: importedName.catch('Leap Day'),
  timespan: wholeNumber(0),
  interval: z.union([z.string().max(2000), z.int()], 'must be text such as "400,!100,4"').transform(String),
  offset: wholeNumber().nullish(),
  intercalary: flag,
  day: wholeNumber(0).nullish(),
  not_numbered: flag,
  cyclic_interval: flag,
  adds_week_day: optionalIfValid(flag),
});

const dateSchema = optionalIfValid(z.object({ year: wholeNumber(), timespan: wholeNumber(0), day: wholeNumber(0) }));

const eraSchema = z.object({
  name: optionalName,
  date: dateSchema,
  settings: z.object({ ends_year: flag, restart: flag, starting_era: flag }).nullish(),
});

const fileSchema = z.object({
  name: z.string().nullish(),
  static_data: z.object({
    year_data: z.object({
      timespans: listOf(timespanSchema, MAX_SPANS),
      leap_days: listOf(leapDaySchema, MAX_LEAP_RULES).nullish(),
      global_week: optionalIfValid(listOf(optionalName, MAX_WEEKDAYS)),
      first_day: optionalIfValid(wholeNumber(1)),
      overflow: optionalIfValid(z.boolean()),
    }),
    settings: z
      .object({ year_zero_exists: flag, hide_eras: optionalIfValid(flag), hide_moons: anyOptionalValue })
      .nullish(),
    moons: fantasyCalendarMoons,
    eras: listOf(eraSchema, MAX_ERAS).nullish(),
  }),
  dynamic_data: dateSchema,
});

type YearData = z.output<typeof fileSchema>['static_data']['year_data'];

function readLeapTerms(
  { interval, offset, cyclic_interval }: z.output<typeof leapDaySchema>,
  path: JsonPath,
): LeapTerm[] {
  const terms = parsePattern(interval, offset ?? 0, [...path, 'interval']);
  if (!cyclic_interval) return terms;
  // With `cyclic_interval`, `offset` is the length of a cycle in years, and `interval` lists its leap years.
  if (!offset || offset < 1 || offset > MAX_LEAP_INTERVAL)
    refuseAtPath([...path, 'offset'], 'must be the length of the cycle, for a cyclic_interval.');
  if (/[!+]/.test(interval)) refuseAtPath([...path, 'interval'], 'a cyclic_interval with ! or + is not supported.');
  const leapYears = new Set(interval.split(',').map((year) => Number(year) % offset));
  return [...leapYears].map((year) => ({ every: offset, offset: year }));
}

/**
 * Converts the terms of a leap day in a leap month so that they count years. In the file, "every 2" means every second
 * time that the month occurs. Those occurrences are numbered from 1 if the calendar has no year 0.
 */
function scaleToLeapMonth(
  terms: readonly LeapTerm[],
  leapMonth: LeapTerm | undefined,
  yearZero: boolean,
): readonly LeapTerm[] {
  if (!leapMonth) return terms;
  const first = modulo(leapMonth.offset ?? 0, leapMonth.every);
  const yearOfOccurrenceZero = yearZero || first === 0 ? first : first - leapMonth.every;
  return terms.map(({ every, offset = 0, except }) => ({
    every: every * leapMonth.every,
    offset: modulo(offset, every) * leapMonth.every + yearOfOccurrenceZero,
    except,
  }));
}

function readTimespans({ timespans, leap_days }: YearData, yearZero: boolean): Timespan[] {
  const leapDays = (leap_days ?? []).map((leapDay, index) => {
    const path = ['static_data', 'year_data', 'leap_days', index];
    if (leapDay.timespan >= timespans.length) refuseAtPath([...path, 'timespan'], 'there is no such month.');
    return { ...leapDay, terms: readLeapTerms(leapDay, path) };
  });
  return timespans.map(({ name: ownName, type, length, interval, offset }, index) => {
    const leapMonth = leapMonthTerm(interval, offset);
    const ownLeapDays = leapDays.filter(
      ({ timespan, terms }) => timespan === index && terms.some(({ except }) => !except),
    );
    const converted = ownLeapDays.map((each) => ({
      name: each.name,
      terms: scaleToLeapMonth(each.terms, leapMonth, yearZero),
      after: each.intercalary ? (each.day ?? 0) : undefined,
      numbered: !each.not_numbered,
    }));
    return { name: ownName, length, leapMonth, intercalary: type === 'intercalary', leapDays: converted };
  });
}

/** Reads the week. No weekdays are shown if a month has its own week, or if a leap day adds a weekday. */
function readWeek(
  { global_week, first_day, overflow, timespans, leap_days }: YearData,
  yearZero: boolean,
): Week | undefined {
  const isIrregular =
    timespans.some(({ week }) => week) || leap_days?.some((each) => each.adds_week_day && !each.intercalary);
  const weekday = overflow === false ? 0 : overflow && first_day && first_day - 1;
  const anchor = isIrregular || weekday === undefined ? undefined : { year: yearZero ? 0 : 1, weekday };
  return createWeek(global_week, anchor);
}

export function readFantasyCalendar(json: unknown): CalendarExport {
  const file = validate(fileSchema, json);
  const { year_data: data, settings, eras, moons } = file.static_data;
  const yearZero = settings?.year_zero_exists ?? false;
  const { groups, notes } = convertTimespans(readTimespans(data, yearZero), data.overflow === false);
  const dateResolver = (date: z.output<typeof dateSchema>): DateResolver => {
    if (!date) return () => undefined;
    const firstSpan = groups.slice(0, date.timespan).flat().length;
    return dayWithinSpans(date.year, firstSpan, groups[date.timespan]?.length ?? 0, date.day - 1);
  };
  return {
    definition: { name: file.name ?? '', yearZero, spans: groups.flat(), week: readWeek(data, yearZero) },
    eras: (eras ?? []).map(({ name: ownName = '', date, settings: options }) => {
      const era = { name: ownName, isHidden: settings?.hide_eras === true };
      const { starting_era, ends_year, restart } = options ?? {};
      if (starting_era) return era;
      return { ...era, date: dateResolver(date), endsYear: ends_year === true, restarts: restart === true };
    }),
    moons: settings?.hide_moons ? [] : moonsOfFantasyCalendar(moons, yearZero ? 0 : 1),
    today: dateResolver(file.dynamic_data),
    notes,
  };
}

/** How many days before its exact time a moon's phase starts, for each of Fantasy-Calendar's rounding settings. */
const ROUNDING_OFFSETS = new Map<unknown, number>(Object.entries({ floor: 0, ceil: 0.999 }));

function moonsOfFantasyCalendar(moons: z.output<typeof fantasyCalendarMoons>, firstYear: number): FileMoon[] {
  return moons
    .filter(({ hidden }) => !hidden)
    .map(({ name, cycle, shift = 0, custom_phase, cycle_rounding }) => {
      const early = ROUNDING_OFFSETS.get(cycle_rounding) ?? 0.5;
      return custom_phase ? { name } : { name, cycle, newMoon: offsetFromSpanStart(firstYear, 0, shift - early) };
    });
}
