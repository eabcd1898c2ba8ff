import { z } from 'zod';
import { hasKey, refuse } from '../../common/index.js';
import { lookupKey, quoted } from '../../input/normalise.js';
import { listOf, oneOf, recordOf, refuseAtPath, validate, wholeNumber } from '../../input/schema.js';
import { GREGORIAN, GREGORIAN_LEAP_TERMS } from '../built-in-definitions.js';
import type { LeapTerm, MonthSpan } from '../definition.js';
import { MAX_DAYS, MAX_LEAP_INTERVAL, MAX_SPANS, MAX_WEEKDAYS } from '../definition-schema.js';
import {
  type CalendarExport,
  createWeek,
  eraFromLabel,
  type FileMoon,
  firstDayOfYear,
  flag,
  importedName,
  mapByName,
  optionalIfValid,
  optionalInteger,
  optionalName,
  weekdayNames,
} from './fields.js';
import { holidaysOfSeasonsAndStars, seasonsAndStarsEvents } from './holidays.js';
import { simpleRule, withLeapDays } from './leap-rules.js';
import { foundryMoons, offsetFromSpanStart, shiftToFullPhase } from './moons.js';

const days = wholeNumber(1, MAX_DAYS);
const monthSchema = z
  .object({ name: importedName, days: days.optional(), length: days.optional() })
  .refine((month) => (month.days ?? month.length) !== undefined, 'needs its "days"');

const yearSchema = z.object({
  epoch: optionalInteger,
  currentYear: optionalInteger,
  startDay: optionalIfValid(wholeNumber(0)),
  prefix: optionalName,
  suffix: optionalName,
});

const variantSchema = z.object({
  name: optionalName,
  default: flag,
  config: z.object({ yearOffset: optionalInteger }).nullish(),
  overrides: z
    .object({
      year: yearSchema.nullish(),
      moons: foundryMoons.optional(),
      months: recordOf(100, z.object({ name: optionalName, days: days.optional() }), MAX_SPANS).nullish(),
      weekdays: optionalIfValid(recordOf(100, z.object({ name: optionalName }), MAX_WEEKDAYS)),
    })
    .nullish(),
});

const fileSchema = z.object({
  id: optionalName,
  translations: optionalIfValid(recordOf(20, z.object({ label: optionalName }), 100)),
  year: yearSchema.nullish(),
  months: listOf(monthSchema, MAX_SPANS).optional(),
  weekdays: weekdayNames,
  moons: foundryMoons,
  events: seasonsAndStarsEvents,
  intercalary: listOf(
    z.object({
      name: importedName,
      before: optionalName,
      after: optionalName,
      days: days.nullish(),
      leapYearOnly: flag,
      countsForWeekdays: flag,
    }),
    MAX_SPANS,
  ).nullish(),
  leapYear: z
    .object({
      rule: oneOf(['none', 'gregorian', 'custom']),
      interval: wholeNumber(0, MAX_LEAP_INTERVAL).nullish(),
      offset: wholeNumber().nullish(),
      month: optionalName,
      extraDays: wholeNumber(-MAX_DAYS, MAX_DAYS).nullish(),
    })
    .nullish(),
  variants: recordOf(100, variantSchema, 100).nullish(),
});

type FileData = z.output<typeof fileSchema>;
type Variant = z.output<typeof variantSchema>;

/** Seasons & Stars uses the Gregorian calendar's values for any section that a file omits. */
const DEFAULT_MONTHS: readonly z.output<typeof monthSchema>[] = GREGORIAN.spans;
const DEFAULT_LEAP_MONTH = 'February';

function leapTerms({ leapYear }: FileData): readonly LeapTerm[] {
  if (!leapYear || leapYear.rule === 'gregorian') return GREGORIAN_LEAP_TERMS;
  return leapYear.rule === 'custom' ? simpleRule(leapYear.interval, leapYear.offset) : [];
}

function readSpans(file: FileData, variant: Variant | undefined): MonthSpan[] {
  const { months = DEFAULT_MONTHS, leapYear } = file;
  const terms = leapTerms(file);
  const intercalary = file.intercalary ?? [];
  const invalidIndex = intercalary.findIndex(
    ({ before, after }) => (before && after) || !months.some(({ name }) => name === (before ?? after)),
  );
  if (invalidIndex >= 0)
    refuseAtPath(['intercalary', invalidIndex], 'needs either "before" or "after", with the name of a month.');
  const festivals = (side: 'before' | 'after', month: string): MonthSpan[] =>
    intercalary
      .filter((each) => each[side] === month && (!each.leapYearOnly || terms.length > 0))
      .map(({ name, days: length, leapYearOnly, countsForWeekdays }) =>
        withLeapDays(
          { name, days: 0, festival: true, outsideWeek: countsForWeekdays === false },
          length ?? 1,
          leapYearOnly ? terms : [{ every: 1 }],
        ),
      );
  const overrides = mapByName(variant?.overrides?.months);
  return months.flatMap(({ name, ...month }) => {
    const changed = overrides.get(name);
    const length = changed?.days ?? month.days ?? month.length ?? 0;
    const extra = name === (leapYear?.month ?? DEFAULT_LEAP_MONTH) ? Math.max(leapYear?.extraDays ?? 1, 1 - length) : 0;
    return [
      ...festivals('before', name),
      withLeapDays({ name: changed?.name ?? name, days: length }, extra, terms),
      ...festivals('after', name),
    ];
  });
}

/** Reads a Seasons & Stars file, applying the variant named `wanted`, or else the default variant if there is one. */
export function readSeasonsAndStars(json: unknown, wanted: string): CalendarExport {
  if (hasKey(json, 'baseCalendar') && !hasKey(json, 'months')) {
    refuse(
      'That Seasons & Stars file holds only variants of another, its baseCalendar. Use the file of that calendar itself.',
    );
  }
  const file = validate(fileSchema, json);
  const variants = Object.entries(file.variants ?? {});
  const requested = variants.find(([id, { name = id }]) => [id, name].map(lookupKey).includes(lookupKey(wanted)));
  const [id, variant] = requested ?? variants.find(([, each]) => each.default) ?? [];
  const { year: variantYear, weekdays, moons = file.moons } = variant?.overrides ?? {};
  const renamed = mapByName(weekdays);
  const spans = readSpans(file, variant);
  const year = { ...file.year, ...variantYear };
  const epoch = variantYear?.epoch ?? variant?.config?.yearOffset ?? year.epoch ?? 0;
  const title = variant?.name ?? (file.translations?.en ?? Object.values(file.translations ?? {})[0])?.label ?? file.id;
  const names = file.weekdays?.map((name = '') => renamed.get(name)?.name ?? name);
  const anchor = year.startDay === undefined ? undefined : { year: epoch, weekday: year.startDay };
  const which = id ? `This is its variant ${quoted(variant?.name ?? id)}` : 'This is the calendar itself';
  const note = `The file has variants. ${which}. For another, give its name as name:.`;
  return {
    definition: { name: title ?? '', yearZero: true, spans, week: createWeek(names, anchor) },
    eras: eraFromLabel(year.suffix, year.prefix),
    moons: moonsOfSeasonsAndStars(moons, spans),
    holidays: holidaysOfSeasonsAndStars(file.events),
    today: firstDayOfYear(year.currentYear),
    hasOnlyYear: true,
    notes: variants.length > 0 && !requested ? [note] : [],
  };
}

/** Seasons & Stars numbers its months from 1, and does not count festivals. */
function moonsOfSeasonsAndStars(moons: z.output<typeof foundryMoons>, spans: readonly MonthSpan[]): FileMoon[] {
  const months = spans.flatMap(({ festival }, index) => (festival ? [] : index));
  return moons.map(({ name, cycleLength: cycle, firstNewMoon: anchor, phases }) => {
    const shift = shiftToFullPhase(phases, cycle);
    if (!anchor || shift === undefined) return { name };
    return {
      name,
      cycle,
      newMoon: offsetFromSpanStart(anchor.year, months[anchor.month - 1] ?? -1, anchor.day - 1 + shift),
    };
  });
}
