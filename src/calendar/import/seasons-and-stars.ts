import { z } from 'zod';
import { keyOf, quoted } from '../../input/normalise.js';
import { hasKey, listOf, oneOf, recordOf, refuseAtPlace, validate, wholeNumber } from '../../input/schema.js';
import { refuse } from '../../refusal.js';
import type { Period } from '../definition.js';
import { MOST_DAYS, MOST_LEAP_INTERVAL, MOST_SPANS, MOST_WEEKDAYS } from '../definition-schema.js';
import { GREGORIAN, GREGORIAN_LEAP_TERMS } from '../gregorian.js';
import type { LeapTerm } from '../leap-years.js';
import {
  byName,
  type CalendarExport,
  eraLabelled,
  firstDayOf,
  flag,
  label,
  namedList,
  nameInFile,
  optionalIfValid,
  optionalInteger,
  weekOf,
} from './fields.js';
import { holidaysOfSeasonsAndStars, seasonsAndStarsEvents } from './holidays.js';
import { simpleRule, withLeapDays } from './leap-rules.js';
import { foundryMoons, moonsOfSeasonsAndStars } from './moons.js';

const days = wholeNumber(1, MOST_DAYS);
const monthSchema = z
  .object({ name: nameInFile, days: days.optional(), length: days.optional() })
  .refine((month) => (month.days ?? month.length) !== undefined, 'needs its "days"');

const yearSchema = z.object({
  epoch: optionalInteger,
  currentYear: optionalInteger,
  startDay: optionalIfValid(wholeNumber(0)),
  prefix: label,
  suffix: label,
});

const variantSchema = z.object({
  name: label,
  default: flag,
  config: z.object({ yearOffset: optionalInteger }).nullish(),
  overrides: z
    .object({
      year: yearSchema.nullish(),
      moons: foundryMoons.optional(),
      months: recordOf(100, z.object({ name: label, days: days.optional() }), MOST_SPANS).nullish(),
      weekdays: optionalIfValid(recordOf(100, z.object({ name: label }), MOST_WEEKDAYS)),
    })
    .nullish(),
});

const fileSchema = z.object({
  id: label,
  translations: optionalIfValid(recordOf(20, z.object({ label }), 100)),
  year: yearSchema.nullish(),
  months: listOf(monthSchema, MOST_SPANS).optional(),
  weekdays: namedList,
  moons: foundryMoons,
  events: seasonsAndStarsEvents,
  intercalary: listOf(
    z.object({
      name: nameInFile,
      before: label,
      after: label,
      days: days.nullish(),
      leapYearOnly: flag,
      countsForWeekdays: flag,
    }),
    MOST_SPANS,
  ).nullish(),
  leapYear: z
    .object({
      rule: oneOf(['none', 'gregorian', 'custom']),
      interval: wholeNumber(0, MOST_LEAP_INTERVAL).nullish(),
      offset: wholeNumber().nullish(),
      month: label,
      extraDays: wholeNumber(-MOST_DAYS, MOST_DAYS).nullish(),
    })
    .nullish(),
  variants: recordOf(100, variantSchema, 100).nullish(),
});

type File = z.output<typeof fileSchema>;
type Variant = z.output<typeof variantSchema>;

/** A section that is left out is the Gregorian calendar's. */
const USUAL_MONTHS: NonNullable<File['months']> = GREGORIAN.spans.map(({ name, days: length }) => ({ name, length }));
const USUAL_LEAP_MONTH = 'February';

function leapTerms({ leapYear }: File): readonly LeapTerm[] {
  if (!leapYear || leapYear.rule === 'gregorian') return GREGORIAN_LEAP_TERMS;
  return leapYear.rule === 'custom' ? simpleRule(leapYear.interval, leapYear.offset) : [];
}

function spansIn(file: File, variant: Variant | undefined): Period[] {
  const { months = USUAL_MONTHS, leapYear } = file;
  const terms = leapTerms(file);
  const intercalary = file.intercalary ?? [];
  const stray = intercalary.findIndex(
    ({ before, after }) => (before && after) || !months.some(({ name }) => name === (before ?? after)),
  );
  if (stray >= 0) refuseAtPlace(['intercalary', stray], 'needs either "before" or "after", with the name of a month.');
  const festivals = (side: 'before' | 'after', month: string): Period[] =>
    intercalary
      .filter((each) => each[side] === month && (!each.leapYearOnly || terms.length > 0))
      .map(({ name, days: length, leapYearOnly, countsForWeekdays }) =>
        withLeapDays(
          { name, days: 0, festival: true, outsideWeek: countsForWeekdays === false },
          length ?? 1,
          leapYearOnly ? terms : [{ every: 1 }],
        ),
      );
  const overrides = byName(variant?.overrides?.months);
  return months.flatMap(({ name, ...month }) => {
    const changed = overrides.get(name);
    const length = changed?.days ?? month.days ?? month.length ?? 0;
    const extra = name === (leapYear?.month ?? USUAL_LEAP_MONTH) ? Math.max(leapYear?.extraDays ?? 1, 1 - length) : 0;
    return [
      ...festivals('before', name),
      withLeapDays({ name: changed?.name ?? name, days: length }, extra, terms),
      ...festivals('after', name),
    ];
  });
}

/**
 * Reads a Seasons & Stars file. `wanted` may name one of its variants. Otherwise its default one applies, if it has
 * one.
 */
export function readSeasonsAndStars(json: unknown, wanted: string): CalendarExport {
  if (hasKey(json, 'baseCalendar') && !hasKey(json, 'months')) {
    refuse(
      'That Seasons & Stars file holds only variants of another, its baseCalendar. Use the file of that calendar itself.',
    );
  }
  const file = validate(fileSchema, json);
  const variants = Object.entries(file.variants ?? {});
  const asked = variants.find(([id, { name = id }]) => [id, name].map(keyOf).includes(keyOf(wanted)));
  const [id, variant] = asked ?? variants.find(([, each]) => each.default) ?? [];
  const { year: changed, weekdays, moons = file.moons } = variant?.overrides ?? {};
  const renamed = byName(weekdays);
  const spans = spansIn(file, variant);
  const year = { ...file.year, ...changed };
  const { startDay, epoch = 0 } = { ...year, epoch: changed?.epoch ?? variant?.config?.yearOffset ?? year.epoch };
  const title = variant?.name ?? (file.translations?.en ?? Object.values(file.translations ?? {})[0])?.label ?? file.id;
  const names = file.weekdays?.map((name = '') => renamed.get(name)?.name ?? name);
  const which = id ? `This is its variant ${quoted(variant?.name ?? id)}` : 'This is the calendar itself';
  return {
    definition: {
      name: title ?? '',
      yearZero: true,
      spans,
      week: weekOf(names, startDay === undefined ? undefined : { year: epoch, weekday: startDay }),
    },
    eras: eraLabelled(year.suffix, year.prefix),
    moons: moonsOfSeasonsAndStars(moons, spans),
    holidays: holidaysOfSeasonsAndStars(file.events),
    today: firstDayOf(year.currentYear),
    hasOnlyYear: true,
    notes:
      variants.length > 0 && !asked ? [`The file has variants. ${which}. For another, give its name as name:.`] : [],
  };
}
