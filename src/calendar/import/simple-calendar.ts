import { z } from 'zod';
import { keyOf } from '../../input/normalise.js';
import { listOf, oneOf, type Place, validate, wholeNumber } from '../../input/schema.js';
import { daysAtExtreme, type Period } from '../definition.js';
import { MOST_DAYS, MOST_LEAP_INTERVAL, MOST_SPANS, MOST_WEEKDAYS } from '../definition-schema.js';
import { GREGORIAN_LEAP_TERMS } from '../gregorian.js';
import type { LeapTerm } from '../leap-years.js';
import {
  type CalendarExport,
  dayAt,
  eraLabelled,
  flag,
  label,
  namedList,
  nameInFile,
  optionalIfValid,
  optionalInteger,
  weekOf,
} from './fields.js';
import { simpleRule } from './leap-rules.js';
import { foundryMoons, moonsOfSimpleCalendar } from './moons.js';

const monthSchema = z.object({
  name: nameInFile,
  numberOfDays: wholeNumber(0, MOST_DAYS),
  numberOfLeapYearDays: wholeNumber(0, MOST_DAYS).nullish(),
  intercalary: flag,
  intercalaryInclude: optionalIfValid(flag),
  startingWeekday: optionalIfValid(wholeNumber(1, MOST_WEEKDAYS)),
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
  currentDate: optionalIfValid(z.object({ year: wholeNumber(), month: wholeNumber(0), day: wholeNumber(0) })),
  weekdays: namedList,
  moons: foundryMoons,
  year: optionalIfValid(
    z.object({
      prefix: label,
      postfix: label,
      yearZero: optionalInteger,
      firstWeekday: optionalIfValid(wholeNumber(0)),
    }),
  ),
});

function leapTerms({ rule, customMod, startingYear }: z.output<typeof leapYearSchema>): readonly LeapTerm[] {
  if (rule === 'gregorian') return GREGORIAN_LEAP_TERMS.map((term) => ({ ...term, offset: startingYear ?? 0 }));
  return rule === 'custom' ? simpleRule(customMod, startingYear) : [];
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
    outsideWeek: Boolean(month.intercalary && !month.intercalaryInclude),
    firstWeekday: month.startingWeekday && month.startingWeekday - 1,
    leaps: leapDays === days ? [] : [{ days: leapDays - days, terms }],
  };
}

/** A month that a festival splits is two entries with one name, whose days' numbers run on. */
function withSplitMonthsJoined(spans: readonly Period[]): Period[] {
  return spans.map((span, index) => {
    const earlier = spans.slice(0, index).findLast(({ festival }) => !festival);
    const runsOn = earlier && (span.firstDay ?? 1) >= (earlier.firstDay ?? 1) + daysAtExtreme(earlier, Math.max);
    return runsOn && !span.festival && keyOf(span.name) === keyOf(earlier.name) ? { ...span, continues: true } : span;
  });
}

/** Reads one calendar of a Simple Calendar file. `place` is where it stands in the file. */
export function readSimpleCalendar(json: unknown, place: Place): CalendarExport {
  const { name, months, leapYear, currentDate: now, weekdays, year, moons } = validate(calendarSchema, json, place);
  const terms = leapTerms(leapYear);
  const spans = withSplitMonthsJoined(months.map((month) => spanOf(month, terms)));
  const isKnown =
    year?.firstWeekday !== undefined &&
    !spans.some(({ continues, firstWeekday }) => continues && firstWeekday !== undefined);
  const week = weekOf(weekdays, isKnown ? { year: year.yearZero ?? 0, weekday: year.firstWeekday ?? 0 } : undefined);
  return {
    definition: { name: name ?? '', yearZero: true, spans, week },
    eras: eraLabelled(year?.postfix, year?.prefix),
    moons: moonsOfSimpleCalendar(moons, spans.length),
    today: dayAt(now?.year, now?.month ?? 0, 1, now?.day ?? 0),
  };
}
