import { z } from 'zod';
import { listOf, oneOf, type Place, refuseAtPlace, validate, wholeNumber } from '../../input/schema.js';
import type { Week } from '../definition.js';
import {
  MOST_DAYS,
  MOST_ERAS,
  MOST_LEAP_INTERVAL,
  MOST_LEAP_RULES,
  MOST_SPANS,
  MOST_WEEKDAYS,
} from '../definition-schema.js';
import { type LeapTerm, modulo } from '../leap-years.js';
import {
  type CalendarExport,
  type DateInCalendar,
  dayAt,
  flag,
  label,
  nameInFile,
  optionalIfValid,
  weekOf,
} from './fields.js';
import { parsePattern } from './leap-rules.js';
import { fantasyCalendarMoons, moonsOfFantasyCalendar } from './moons.js';
import { convertTimespans, leapMonthTerm, type Timespan } from './timespans.js';

const timespanSchema = z.object({
  name: nameInFile,
  type: oneOf(['month', 'intercalary']),
  length: wholeNumber(0, MOST_DAYS),
  interval: wholeNumber(-1e6, MOST_LEAP_INTERVAL).nullish(),
  offset: wholeNumber().nullish(),
  week: z.unknown().optional(),
});

const leapDaySchema = z.object({
  name: nameInFile.catch('Leap Day'),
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
  name: label,
  date: dateSchema,
  settings: z.object({ ends_year: flag, restart: flag, starting_era: flag }).nullish(),
});

const fileSchema = z.object({
  name: z.string().nullish(),
  static_data: z.object({
    year_data: z.object({
      timespans: listOf(timespanSchema, MOST_SPANS),
      leap_days: listOf(leapDaySchema, MOST_LEAP_RULES).nullish(),
      global_week: optionalIfValid(listOf(label, MOST_WEEKDAYS)),
      first_day: optionalIfValid(wholeNumber(1)),
      overflow: optionalIfValid(z.boolean()),
    }),
    settings: z
      .object({ year_zero_exists: flag, hide_eras: optionalIfValid(flag), hide_moons: z.unknown().optional() })
      .nullish(),
    moons: fantasyCalendarMoons,
    eras: listOf(eraSchema, MOST_ERAS).nullish(),
  }),
  dynamic_data: dateSchema,
});

type YearData = z.output<typeof fileSchema>['static_data']['year_data'];

function termsOf({ interval, offset, cyclic_interval }: z.output<typeof leapDaySchema>, place: Place): LeapTerm[] {
  const terms = parsePattern(interval, offset ?? 0, [...place, 'interval']);
  if (!cyclic_interval) return terms;
  // Here the offset is the cycle's length, and the pattern lists the leap years within it.
  if (!offset || offset < 1 || offset > MOST_LEAP_INTERVAL)
    refuseAtPlace([...place, 'offset'], 'must be the length of the cycle, for a cyclic_interval.');
  if (/[!+]/.test(interval)) refuseAtPlace([...place, 'interval'], 'a cyclic_interval with ! or + is not supported.');
  const leapYears = new Set(interval.split(',').map((year) => Number(year) % offset));
  return [...leapYears].map((year) => ({ every: offset, offset: year }));
}

/** A leap day in a leap month counts that month's appearances. They count from 1 where the years do. */
function inAppearances(
  terms: readonly LeapTerm[],
  comes: LeapTerm | undefined,
  yearZero: boolean,
): readonly LeapTerm[] {
  if (!comes) return terms;
  const first = modulo(comes.offset ?? 0, comes.every);
  const zeroth = yearZero || first === 0 ? first : first - comes.every;
  return terms.map(({ every, offset = 0, except }) => ({
    every: every * comes.every,
    offset: modulo(offset, every) * comes.every + zeroth,
    except,
  }));
}

function timespansOf({ timespans, leap_days }: YearData, yearZero: boolean): Timespan[] {
  const leapDays = (leap_days ?? []).map((leapDay, index) => {
    const place = ['static_data', 'year_data', 'leap_days', index];
    if (leapDay.timespan >= timespans.length) refuseAtPlace([...place, 'timespan'], 'there is no such month.');
    return { ...leapDay, terms: termsOf(leapDay, place) };
  });
  return timespans.map(({ name: own, type, length, interval, offset }, index) => {
    const comes = leapMonthTerm(interval, offset);
    const its = leapDays.filter(({ timespan, terms }) => timespan === index && terms.some(({ except }) => !except));
    return {
      name: own,
      length,
      comes,
      intercalary: type === 'intercalary',
      leapDays: its.map((each) => ({
        name: each.name,
        terms: inAppearances(each.terms, comes, yearZero),
        after: each.intercalary ? (each.day ?? 0) : undefined,
        numbered: !each.not_numbered,
      })),
    };
  });
}

/** A month with a week of its own, or a leap day that adds a weekday, is a rule that is not followed here. */
function weekIn(
  { global_week, first_day, overflow, timespans, leap_days }: YearData,
  yearZero: boolean,
): Week | undefined {
  const isIrregular =
    timespans.some(({ week }) => week) || leap_days?.some((each) => each.adds_week_day && !each.intercalary);
  const weekday = overflow === false ? 0 : overflow && first_day && first_day - 1;
  return weekOf(global_week, isIrregular || weekday === undefined ? undefined : { year: yearZero ? 0 : 1, weekday });
}

export function readFantasyCalendar(json: unknown): CalendarExport {
  const file = validate(fileSchema, json);
  const { year_data: data, settings, eras, moons } = file.static_data;
  const yearZero = settings?.year_zero_exists ?? false;
  const { groups, notes } = convertTimespans(timespansOf(data, yearZero), data.overflow === false);
  const placing = (date: z.output<typeof dateSchema>): DateInCalendar =>
    date
      ? dayAt(date.year, groups.slice(0, date.timespan).flat().length, groups[date.timespan]?.length ?? 0, date.day - 1)
      : () => undefined;
  return {
    definition: {
      name: file.name ?? '',
      yearZero,
      spans: groups.flat(),
      week: weekIn(data, yearZero),
    },
    eras: (eras ?? []).map(({ name: own = '', date, settings: how }) => {
      const era = { name: own, unnamed: settings?.hide_eras === true };
      if (how?.starting_era) return era;
      return { ...era, date: placing(date), endsYear: how?.ends_year === true, restarts: how?.restart === true };
    }),
    moons: settings?.hide_moons ? [] : moonsOfFantasyCalendar(moons, yearZero ? 0 : 1),
    today: placing(file.dynamic_data),
    notes,
  };
}
