import { z } from 'zod';
import { capitalised, hasKey, LIMITS } from '../../common/index.js';
import { type JsonPath, listOf, oneOf, validate, wholeNumber } from '../../input/schema.js';
import type { LeapTerm, MonthSpan, Week } from '../definition.js';
import { MAX_DAYS, MAX_ERAS, MAX_LEAP_INTERVAL, MAX_SPANS, MAX_WEEKDAYS } from '../definition-schema.js';
import {
  anyOptionalValue,
  type CalendarExport,
  calendariaName,
  createWeek,
  dayWithinSpans,
  type FileMoon,
  firstDayOfYear,
  flag,
  lenientList,
  optionalIfValid,
  optionalInteger,
  optionalName,
} from './fields.js';
import { calendariaFestivals, holidaysOfCalendaria } from './holidays.js';
import { leapTermsMatching, matchesYear, parsePattern, simpleRule, withLeapDays } from './leap-rules.js';
import { isHalfACycle, offsetFromSpanStart, optionalDecimal, truthyFlag } from './moons.js';

const calendariaMoons = lenientList(
  z.object({
    name: calendariaName,
    cycleLength: optionalDecimal,
    cycleDayAdjust: optionalDecimal,
    referenceDate: optionalIfValid(
      z.object({ year: optionalInteger, month: optionalInteger, dayOfMonth: optionalInteger, day: optionalInteger }),
    ),
    referencePhase: optionalInteger,
    phases: lenientList(z.object({ start: optionalDecimal })),
    phaseMode: anyOptionalValue,
    anchorPhases: lenientList(z.unknown()),
    hidden: truthyFlag,
  }),
);

const DEFAULT_YEAR_LENGTH = 365;
const MONTH_ORDER_NOTE =
  "The months are taken in the file's order, but their ordinals give another. If that is wrong, export the calendar again.";

/** Calendaria stores entries in an object keyed by id, but older files use a list. This accepts both. */
function listOrRecordOf<Item extends z.ZodType>(item: Item, maxLength: number): z.ZodType<z.output<Item>[]> {
  return z.preprocess(
    (value) => (typeof value === 'object' ? Object.values(value ?? {}) : (value ?? [])),
    listOf(item, maxLength),
  );
}

const monthSchema = z.object({
  name: calendariaName,
  ordinal: optionalInteger,
  days: wholeNumber(0, MAX_DAYS),
  leapDays: wholeNumber(0, MAX_DAYS).nullish(),
  type: z.string().nullish(),
  startingWeekday: anyOptionalValue,
  weekdays: optionalIfValid(listOrRecordOf(z.unknown(), MAX_WEEKDAYS)),
});

const festivalSchema = z.object({
  name: calendariaName,
  month: optionalIfValid(wholeNumber(0)),
  dayOfMonth: optionalIfValid(wholeNumber(0)),
  leapYearOnly: optionalIfValid(flag),
  countsForWeekday: optionalIfValid(flag),
});

const eraSchema = z.object({
  name: calendariaName,
  abbreviation: calendariaName,
  template: optionalIfValid(z.string()),
  startYear: optionalInteger,
  endYear: optionalInteger,
});

const interval = wholeNumber(-1e6, MAX_LEAP_INTERVAL).nullish();

const calendarSchema = z.object({
  id: optionalName,
  name: z.string().nullish(),
  months: z.object({ values: listOrRecordOf(monthSchema, MAX_SPANS) }),
  years: z
    .object({
      yearZero: wholeNumber().nullish(),
      firstWeekday: optionalIfValid(wholeNumber(0)),
      leapYear: z.object({ leapStart: wholeNumber().nullish(), leapInterval: interval }).nullish(),
    })
    .nullish(),
  leapYearConfig: z
    .object({
      rule: oneOf(['none', 'simple', 'gregorian', 'custom']),
      interval,
      start: wholeNumber().nullish(),
      pattern: z.string().max(200).nullish(),
    })
    .nullish(),
  days: z
    .object({
      values: optionalIfValid(listOrRecordOf(z.object({ name: calendariaName }), MAX_WEEKDAYS)),
      daysPerYear: wholeNumber(1, MAX_DAYS).nullish(),
    })
    .nullish(),
  festivals: optionalIfValid(listOrRecordOf(festivalSchema, 1000)),
  eras: optionalIfValid(listOrRecordOf(eraSchema, MAX_ERAS)),
  moons: calendariaMoons,
  currentDate: z
    .object({
      year: wholeNumber(),
      month: wholeNumber(0),
      dayOfMonth: wholeNumber(0).nullish(),
      day: wholeNumber().nullish(),
    })
    .nullish()
    .catch({ year: Number.NaN, month: 0 }),
});

type FileData = z.output<typeof calendarSchema>;

function leapTerms({ leapYearConfig: config, years }: FileData, path: JsonPath): readonly LeapTerm[] {
  if (!config || config.rule === 'none') return simpleRule(years?.leapYear?.leapInterval, years?.leapYear?.leapStart);
  if (config.rule === 'simple') return simpleRule(config.interval, config.start);
  const where = [...path, 'leapYearConfig', 'pattern'];
  const pattern = config.rule === 'gregorian' ? '400,!100,4' : config.pattern || '0';
  const terms = parsePattern(pattern, config.start ?? 0, where);
  // In Calendaria, a year is a leap year if more of the terms that match it lack a "!" than have one.
  const votes = (year: number): number => {
    const matching = terms.filter((term) => matchesYear(term, year));
    return matching.reduce((sum, { except }) => sum + (except ? -1 : 1), 0);
  };
  return leapTermsMatching(terms, (year) => votes(year) > 0, where);
}

function readSpans(file: FileData, terms: readonly LeapTerm[]): MonthSpan[] {
  const [first, second] = file.months.values;
  if (!second && !first?.name)
    return [withLeapDays({ name: 'Day', days: file.days?.daysPerYear ?? DEFAULT_YEAR_LENGTH }, 1, terms)];
  return file.months.values.map(({ name: ownName, days, leapDays, type }, month) => {
    const added = (leapDays ?? days) - days;
    const festival =
      type === 'intercalary' || (days === 0 && (added === 0 || terms.length === 0)) || days + added === 0;
    const leapDay = file.festivals?.find(
      (each) => each.leapYearOnly && each.month === month && each.dayOfMonth === days,
    )?.name;
    const span = { name: ownName ?? `Month ${month + 1}`, days, festival, outsideWeek: type === 'intercalary' };
    return withLeapDays(span, added, terms, added === 1 && leapDay ? { name: leapDay, day: days + 1 } : undefined);
  });
}

/** Reads the week. It gets no weekdays if a month has its own week, or a festival in an ordinary month pauses it. */
function readWeek({ days, years, months, festivals }: FileData): Week | undefined {
  const skipsDays = festivals?.some(
    ({ countsForWeekday, month = -1 }) => countsForWeekday === false && months.values[month]?.type !== 'intercalary',
  );
  const isIrregular =
    skipsDays || months.values.some((month) => typeof month.startingWeekday === 'number' || month.weekdays?.length);
  return createWeek(
    days?.values?.map((day) => day.name),
    isIrregular ? undefined : { year: years?.yearZero ?? 0, weekday: years?.firstWeekday ?? 0 },
  );
}

export function readCalendaria(json: unknown): CalendarExport {
  const isSettings = hasKey(json, 'calendarData');
  const path = isSettings ? ['calendarData'] : [];
  const data = isSettings ? json.calendarData : json;
  const file = validate(calendarSchema, data, path);
  const { currentDate: now, id = '' } = file;
  const yearZero = file.years?.yearZero ?? 0;
  const title = !file.name || file.name.startsWith('CALENDARIA.') ? capitalised(id) : file.name;
  const ordinals = file.months.values.flatMap(({ ordinal }) => ordinal ?? []);
  const isReordered = ordinals.some((ordinal, index) => ordinal < (ordinals[index - 1] ?? ordinal));
  return {
    definition: { name: title, yearZero: true, spans: readSpans(file, leapTerms(file, path)), week: readWeek(file) },
    eras: (file.eras ?? []).map(({ name, abbreviation: short, startYear, endYear, template }) => {
      const date = startYear === undefined || startYear < -LIMITS.year ? undefined : firstDayOfYear(startYear);
      const restarts = date !== undefined && startYear !== 1 && /\{\{\s*yearInEra\s*\}\}/.test(template ?? '');
      return { name: name ?? short ?? '', short, date, lastYear: endYear, restarts, isAbsolute: !restarts };
    }),
    moons: moonsOfCalendaria(file.moons),
    holidays: holidaysOfCalendaria(calendariaFestivals.parse(hasKey(data, 'festivals') ? data.festivals : [])),
    today: now
      ? dayWithinSpans(now.year + (isSettings ? yearZero : 0), now.month, 1, now.dayOfMonth ?? (now.day ?? 1) - 1)
      : firstDayOfYear(yearZero),
    hasOnlyYear: !now,
    notes: isReordered ? [MONTH_ORDER_NOTE] : [],
  };
}

const CALENDARIA_PHASES = 8;

function moonsOfCalendaria(moons: z.output<typeof calendariaMoons>): FileMoon[] {
  return moons
    .filter(({ hidden }) => !hidden)
    .map(({ name, cycleLength: cycle = 0, cycleDayAdjust = 0, referenceDate, referencePhase = 0, phases, ...more }) => {
      const startOf = (phase: number): number => (phases[phase]?.start ?? phase / CALENDARIA_PHASES) * cycle;
      const hasRegularPhases =
        [0, CALENDARIA_PHASES].includes(phases.length) &&
        startOf(0) === 0 &&
        isHalfACycle(startOf(CALENDARIA_PHASES / 2), cycle);
      if (!hasRegularPhases || more.phaseMode === 'randomized' || more.anchorPhases.length > 0) return { name };
      const { year = 1, month = 0, day = 1, dayOfMonth = day - 1 } = referenceDate ?? {};
      return {
        name,
        cycle,
        newMoon: offsetFromSpanStart(year, month, dayOfMonth - cycleDayAdjust - startOf(referencePhase)),
      };
    });
}
