import { z } from 'zod';
import { lookupKey } from '../../input/normalise.js';
import { type JsonPath, listOf, oneOf, validate, wholeNumber } from '../../input/schema.js';
import { GREGORIAN_LEAP_TERMS } from '../built-in-definitions.js';
import { type LeapTerm, longestOrShortestLength, type MonthSpan } from '../definition.js';
import { MAX_DAYS, MAX_LEAP_INTERVAL, MAX_SPANS, MAX_WEEKDAYS } from '../definition-schema.js';
import {
  type CalendarExport,
  createWeek,
  dayWithinSpans,
  eraFromLabel,
  type FileMoon,
  flag,
  importedName,
  optionalIfValid,
  optionalInteger,
  optionalName,
  weekdayNames,
} from './fields.js';
import { simpleRule } from './leap-rules.js';
import { foundryMoons, offsetFromSpanStart, shiftToFullPhase } from './moons.js';

const monthSchema = z.object({
  name: importedName,
  numberOfDays: wholeNumber(0, MAX_DAYS),
  numberOfLeapYearDays: wholeNumber(0, MAX_DAYS).nullish(),
  intercalary: flag,
  intercalaryInclude: optionalIfValid(flag),
  startingWeekday: optionalIfValid(wholeNumber(1, MAX_WEEKDAYS)),
  numericRepresentationOffset: wholeNumber(-1, MAX_DAYS - 1).nullish(),
});

const leapYearSchema = z.object({
  rule: oneOf(['none', 'gregorian', 'custom']),
  customMod: wholeNumber(-1e6, MAX_LEAP_INTERVAL).nullish(),
  startingYear: wholeNumber().nullish(),
});

const calendarSchema = z.object({
  name: z.string().nullish(),
  months: listOf(monthSchema, MAX_SPANS),
  leapYear: leapYearSchema,
  currentDate: optionalIfValid(z.object({ year: wholeNumber(), month: wholeNumber(0), day: wholeNumber(0) })),
  weekdays: weekdayNames,
  moons: foundryMoons,
  year: optionalIfValid(
    z.object({
      prefix: optionalName,
      postfix: optionalName,
      yearZero: optionalInteger,
      firstWeekday: optionalIfValid(wholeNumber(0)),
    }),
  ),
});

function leapTerms({ rule, customMod, startingYear }: z.output<typeof leapYearSchema>): readonly LeapTerm[] {
  if (rule === 'gregorian') return GREGORIAN_LEAP_TERMS.map((term) => ({ ...term, offset: startingYear ?? 0 }));
  return rule === 'custom' ? simpleRule(customMod, startingYear) : [];
}

function readSpan(month: z.output<typeof monthSchema>, terms: readonly LeapTerm[]): MonthSpan {
  // With no leap years, exports keep stale values in numberOfLeapYearDays.
  const daysInLeapYear = terms.length > 0 ? (month.numberOfLeapYearDays ?? month.numberOfDays) : month.numberOfDays;
  const days = terms[0]?.every === 1 ? daysInLeapYear : month.numberOfDays;
  return {
    name: month.name,
    days,
    festival: Boolean(month.intercalary) || days === 0 || daysInLeapYear === 0,
    firstDay: 1 + (month.numericRepresentationOffset ?? 0),
    outsideWeek: Boolean(month.intercalary && !month.intercalaryInclude),
    firstWeekday: month.startingWeekday && month.startingWeekday - 1,
    leaps: daysInLeapYear === days ? [] : [{ days: daysInLeapYear - days, terms }],
  };
}

/** Simple Calendar writes a month that a festival splits as two entries with one name and consecutive day numbers. */
function withSplitMonthsJoined(spans: readonly MonthSpan[]): MonthSpan[] {
  return spans.map((span, index) => {
    const earlier = spans.slice(0, index).findLast(({ festival }) => !festival);
    const isContinued =
      earlier && (span.firstDay ?? 1) >= (earlier.firstDay ?? 1) + longestOrShortestLength(earlier, Math.max);
    return isContinued && !span.festival && lookupKey(span.name) === lookupKey(earlier.name)
      ? { ...span, continues: true }
      : span;
  });
}

/** Reads one calendar from a Simple Calendar file. `path` is its location in the JSON, for error messages. */
export function readSimpleCalendar(json: unknown, path: JsonPath): CalendarExport {
  const { name, months, leapYear, currentDate: now, weekdays, year, moons } = validate(calendarSchema, json, path);
  const terms = leapTerms(leapYear);
  const spans = withSplitMonthsJoined(months.map((month) => readSpan(month, terms)));
  const isKnown =
    year?.firstWeekday !== undefined &&
    !spans.some(({ continues, firstWeekday }) => continues && firstWeekday !== undefined);
  const anchor = isKnown ? { year: year.yearZero ?? 0, weekday: year.firstWeekday ?? 0 } : undefined;
  return {
    definition: { name: name ?? '', yearZero: true, spans, week: createWeek(weekdays, anchor) },
    eras: eraFromLabel(year?.postfix, year?.prefix),
    moons: moonsOfSimpleCalendar(moons, spans.length),
    today: dayWithinSpans(now?.year, now?.month ?? 0, 1, now?.day ?? 0),
  };
}

function moonsOfSimpleCalendar(moons: z.output<typeof foundryMoons>, spanCount: number): FileMoon[] {
  return moons.map(({ name, cycleLength: cycle, cycleDayAdjust = 0, firstNewMoon: anchor, phases }) => {
    const shift = shiftToFullPhase(phases, cycle);
    if (!anchor || (anchor.yearReset ?? 'none') !== 'none' || shift === undefined) return { name };
    const span = Math.max(0, Math.min(anchor.month, spanCount - 1));
    return { name, cycle, newMoon: offsetFromSpanStart(anchor.year, span, anchor.day - cycleDayAdjust + shift) };
  });
}
