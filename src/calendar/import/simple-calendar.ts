import { z } from 'zod';
import { clipped } from '../../format.js';
import { keyOf, quoted, tidy } from '../../input/normalise.js';
import { hasKey, listOf, nameSchema, oneOf, validated, wholeNumber } from '../../input/schema.js';
import { refuse } from '../../refusal.js';
import { countedYear } from '../format.js';
import { GREGORIAN_LEAP_TERMS } from '../gregorian.js';
import type { LeapTerm } from '../leap-years.js';
import type { Period } from '../table.js';
import { MOST_DAYS, MOST_LEAP_INTERVAL, MOST_SPANS } from '../table-schema.js';
import { type Export, flag } from './fields.js';

const monthSchema = z.object({
  name: nameSchema,
  numberOfDays: wholeNumber(0, MOST_DAYS),
  numberOfLeapYearDays: wholeNumber(0, MOST_DAYS).nullish(),
  intercalary: flag,
  numericRepresentationOffset: wholeNumber(-1, MOST_DAYS - 1).nullish(),
});

const leapYearSchema = z.object({
  rule: oneOf(['none', 'gregorian', 'custom']),
  customMod: wholeNumber(-1e6, MOST_LEAP_INTERVAL).nullish(),
  startingYear: wholeNumber().nullish(),
});

const calendarSchema = z.object({
  name: z.string().nullish(),
  months: listOf(monthSchema, MOST_SPANS),
  leapYear: leapYearSchema,
  currentDate: z.object({ year: wholeNumber(), month: wholeNumber(0), day: wholeNumber(0) }),
  year: z.object({ prefix: z.string().nullish(), postfix: z.string().nullish() }).nullish(),
});

function leapTerms({ rule, customMod, startingYear }: z.output<typeof leapYearSchema>): readonly LeapTerm[] {
  if (rule === 'gregorian') return GREGORIAN_LEAP_TERMS;
  return rule === 'custom' && customMod && customMod > 0 ? [{ every: customMod, offset: startingYear ?? 0 }] : [];
}

function spanOf(month: z.output<typeof monthSchema>, terms: readonly LeapTerm[]): Period {
  // With no leap years, exports keep stale values in numberOfLeapYearDays.
  const leapDays = terms.length > 0 ? (month.numberOfLeapYearDays ?? month.numberOfDays) : month.numberOfDays;
  const days = terms[0]?.every === 1 ? leapDays : month.numberOfDays;
  return {
    name: month.name,
    days,
    festival: Boolean(month.intercalary) || days === 0 || leapDays === 0,
    firstDay: 1 + (month.numericRepresentationOffset ?? 0),
    leaps: leapDays === days ? [] : [{ days: leapDays - days, terms }],
  };
}

function firstCalendar(json: unknown): { found: z.output<typeof calendarSchema>; count: number } {
  if (hasKey(json, 'calendar')) return { found: validated(calendarSchema, json.calendar, ['calendar']), count: 1 };
  const { calendars } = validated(z.object({ calendars: listOf(z.unknown(), 100) }), json);
  if (calendars.length === 0) refuse('That export holds no calendar. Export it again with a calendar ticked.');
  return { found: validated(calendarSchema, calendars[0], ['calendars', 0]), count: calendars.length };
}

export function readSimpleCalendar(json: unknown): Export {
  const { found, count } = firstCalendar(json);
  const terms = leapTerms(found.leapYear);
  const name = found.name ?? '';
  const eras = [found.year?.prefix, found.year?.postfix]
    .map((label) => clipped(tidy(label?.slice(0, 1000) ?? ''), 60))
    .filter(keyOf);
  return {
    table: { name, yearZero: true, eras, spans: found.months.map((month) => spanOf(month, terms)) },
    today: (calendar) => {
      const { year, month, day } = found.currentDate;
      const run = calendar.year(countedYear(calendar, year)).runs[month];
      return run && day < run.days ? run.start + day : undefined;
    },
    notes:
      count > 1
        ? [
            `The file holds ${count} calendars, and this is the first, ${quoted(name)}. To use another, export it alone.`,
          ]
        : [],
  };
}
