import { z } from 'zod';
import { formatNumber, LIMITS } from '../common/index.js';
import { lookupKey, quoted, sanitiseText } from '../input/normalise.js';
import { listOf, nameSchema } from '../input/schema.js';
import { cycleLength, type Leap, longestOrShortestLength, type MonthSpan } from './definition.js';

export const MAX_SPANS = 100;
export const MAX_LEAP_RULES = 20;
export const MAX_DAYS = 10_000;
export const MAX_LEAP_INTERVAL = 10_000;
export const MAX_ERAS = 100;
export const MAX_WEEKDAYS = 100;
export const MAX_MOONS = 24;
export const MAX_HOLIDAYS = 400;
/** The most terms in a leap rule, unless they all have the same `every` and so list the leap years of one cycle. */
export const MAX_LEAP_TERMS = 5;
export const MAX_LISTED_LEAP_YEARS = 400;
const MAX_LEAP_CYCLE = 1e9;

const year = z.int().min(-1e6).max(1e6);
const day = z.int().min(-1e10).max(1e10);
const dayOfMonth = z
  .int()
  .min(0)
  .max(2 * MAX_DAYS);

const termSchema = z.object({
  every: z.int().min(1).max(1e6),
  offset: z.int().min(-1e6).max(1e6).optional(),
  except: z.boolean().optional(),
});

const leapSchema = z.object({
  days: z.int(),
  terms: listOf(termSchema, MAX_LISTED_LEAP_YEARS),
  named: z.object({ name: nameSchema, day: dayOfMonth, outsideWeek: z.boolean().optional() }).optional(),
});

const eraSchema = z.object({
  name: nameSchema,
  short: nameSchema.optional(),
  from: day.optional(),
  until: day.optional(),
  yearOne: year.optional(),
  backward: z.boolean().optional(),
});

const weekSchema = z.object({
  names: listOf(z.string().max(LIMITS.nameLength).transform(sanitiseText), MAX_WEEKDAYS).refine(
    ({ length }) => length > 0,
    'must not be empty',
  ),
  anchor: z.object({ year, weekday: year, onlyAfter: z.boolean().optional() }).optional(),
});

export const moonSchema = z.object({
  name: nameSchema,
  cycle: z.number().min(1).max(1e6),
  newMoon: z.number().min(-1e10).max(1e10),
});

const holidaySchema = z.object({
  name: nameSchema,
  month: z.int().min(0).max(MAX_SPANS),
  day: dayOfMonth,
  days: z.int().min(1).max(MAX_DAYS).optional(),
});

function isTooComplex({ terms }: Leap): boolean {
  const isOneCycle = terms.every(({ every }) => every === terms[0]?.every);
  return (terms.length > MAX_LEAP_TERMS && !isOneCycle) || cycleLength(terms) > MAX_LEAP_CYCLE;
}

const spanSchema = z.object({
  name: nameSchema,
  aliases: listOf(nameSchema, 5).optional(),
  days: z.int().min(0).max(MAX_DAYS),
  festival: z.boolean().optional(),
  firstDay: z.int().min(0).max(MAX_DAYS).optional(),
  continues: z.boolean().optional(),
  leaps: listOf(leapSchema, MAX_LEAP_RULES).optional(),
  outsideWeek: z.boolean().optional(),
  firstWeekday: z.int().min(0).max(MAX_WEEKDAYS).optional(),
  sealedAs: nameSchema.optional(),
});

/** Explains why these months cannot make a usable calendar, or returns undefined if they can. */
export function findMonthsProblem(spans: readonly MonthSpan[]): string | undefined {
  const leaps = spans.flatMap((span) => span.leaps ?? []);
  const names = spans.filter((span) => !span.continues).map((span) => span.name);
  const repeated = names.find((name, index) => names.slice(0, index).map(lookupKey).includes(lookupKey(name)));
  const vanishing = spans.find(
    (span) => longestOrShortestLength(span, Math.min) < (span.festival || (span.days === 0 && span.leaps?.[0]) ? 0 : 1),
  );
  const firstMonth = spans.find((span) => !span.festival);

  if (spans.length === 0) return 'it has no months';
  if (spans.every((span) => span.days === 0)) return 'its year has 0 days';
  if (spans.length > MAX_SPANS) return `it has more than ${MAX_SPANS} months and festivals`;
  if (!firstMonth || firstMonth.continues) return 'it has only festivals and no months';
  if (!spans.some((span) => !span.festival && !span.continues && span.days > 0))
    return 'it has no month that comes every year';
  if (spans.some((span) => span.festival && span.continues)) return 'a festival continues a month';
  if (vanishing) return `${quoted(vanishing.name)} loses all its days in leap years`;
  if (repeated) return `two months are called ${quoted(repeated)}, so a date could mean either`;
  if (spans.reduce((sum, span) => sum + longestOrShortestLength(span, Math.max), 0) > MAX_DAYS) {
    return `its year has more than ${formatNumber(MAX_DAYS)} days`;
  }
  if (leaps.length > MAX_LEAP_RULES) return `it has more than ${MAX_LEAP_RULES} leap rules`;
  if (leaps.some(isTooComplex)) {
    return `a leap rule has more than ${MAX_LEAP_TERMS} intervals, or takes over a billion years to repeat`;
  }
  return undefined;
}

export const definitionSchema = z
  .object({
    name: nameSchema,
    yearZero: z.boolean(),
    eras: listOf(nameSchema, 5).optional(),
    datedEras: listOf(eraSchema, MAX_ERAS).optional(),
    week: weekSchema.optional(),
    cuts: listOf(z.object({ year, days: z.int().min(1).max(MAX_DAYS) }), MAX_ERAS)
      .refine((cuts) => new Set(cuts.map((cut) => cut.year)).size === cuts.length, 'cuts one year twice')
      .optional(),
    leapsAsWritten: z.boolean().optional(),
    bcIsMinus: z.boolean().optional(),
    spans: listOf(spanSchema, MAX_SPANS),
    moons: listOf(moonSchema, MAX_MOONS).optional(),
    holidays: listOf(holidaySchema, MAX_HOLIDAYS).optional(),
  })
  .superRefine(
    ({ spans }, context) => {
      const problem = findMonthsProblem(spans);
      if (problem) context.addIssue(problem);
    },
    { when: ({ issues }) => issues.length === 0 },
  );
