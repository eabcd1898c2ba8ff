import { formatNumber } from '../../common/index.js';
import { type JsonPath, refuseAtPath } from '../../input/schema.js';
import { cycleLength, type Leap, type LeapTerm, type MonthSpan, modulo } from '../definition.js';
import { MAX_LEAP_INTERVAL, MAX_LEAP_TERMS, MAX_LISTED_LEAP_YEARS } from '../definition-schema.js';

const MAX_COMPARED_CYCLE = 100_000;

export function matchesYear({ every, offset = 0 }: LeapTerm, year: number): boolean {
  return modulo(year - offset, every) === 0;
}

/** Builds the rule "a leap year every N years". A missing interval, or one below 1, means no leap years. */
export function simpleRule(every: number | null | undefined, offset: number | null | undefined): LeapTerm[] {
  return every && every > 0 ? [{ every, offset: offset ?? 0 }] : [];
}

/** Parses a leap rule such as "400,!100,4". A term with "!" cancels a leap year, and one with "+" ignores `offset`. */
export function parsePattern(pattern: string, offset: number, path: JsonPath): LeapTerm[] {
  const terms = pattern.split(',').map((term): LeapTerm => {
    const [, marks = '', every] = /^([!+]*)(\d+)$/.exec(term.replaceAll(' ', '')) ?? [];
    if (!every || Number(every) > MAX_LEAP_INTERVAL) {
      refuseAtPath(path, `must be years up to ${formatNumber(MAX_LEAP_INTERVAL)}, with commas, such as "400,!100,4".`);
    }
    return { every: Number(every), offset: marks.includes('+') ? 0 : offset, except: marks.includes('!') };
  });
  // An interval of 0 years never matches.
  return terms.filter(({ every }) => every > 0);
}

/**
 * Returns terms that give the same leap years as the program that wrote the file, whose own test is `isLeap`. It keeps
 * `terms` if the bot reads them the same way, and otherwise makes one term for each leap year in the rule's cycle.
 */
export function leapTermsMatching(
  terms: readonly LeapTerm[],
  isLeap: (year: number) => boolean,
  path: JsonPath,
): LeapTerm[] {
  const every = cycleLength(terms);
  const refuseTooComplex = (): never =>
    refuseAtPath(path, 'this leap rule takes too many years to repeat, and is not supported.');
  if (every > MAX_COMPARED_CYCLE) refuseTooComplex();
  const sorted = terms.toSorted((a, b) => a.every - b.every);
  const isLeapHere = (year: number): boolean => sorted.findLast((term) => matchesYear(term, year))?.except === false;
  const years = Array.from({ length: every }, (_, year) => year);
  const leapYears = years.filter(isLeap);
  if (leapYears.length === 0) return [];
  if (terms.length <= MAX_LEAP_TERMS && years.every((year) => isLeap(year) === isLeapHere(year))) return [...terms];
  return leapYears.length > MAX_LISTED_LEAP_YEARS ? refuseTooComplex() : leapYears.map((offset) => ({ every, offset }));
}

export function appliesEveryYear(terms: readonly LeapTerm[]): boolean {
  return terms.some(({ every }) => every === 1) && !terms.some(({ except }) => except);
}

/** Adds `days`, which may be negative, to a span in the years that the terms match. */
export function withLeapDays(
  span: MonthSpan,
  days: number,
  terms: readonly LeapTerm[],
  named?: Leap['named'],
): MonthSpan {
  if (days === 0 || terms.every(({ except }) => except)) return span;
  if (appliesEveryYear(terms)) return { ...span, days: span.days + days };
  const { leaps = [] } = span;
  return { ...span, leaps: [...leaps, { days, terms, named }] };
}
