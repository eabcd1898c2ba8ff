import { counted, formatNumber } from '../format.js';
import { type LeapTerm, leapYearCounter, modulo } from './leap-years.js';

export interface Leap {
  /** Days added in a leap year; negative if it is shorter. */
  readonly days: number;
  readonly terms: readonly LeapTerm[];
}

/** A month or a festival, as it stands in a common year. */
export interface Period {
  readonly name: string;
  readonly aliases?: readonly string[];
  readonly days: number;
  readonly festival?: boolean;
  /** The first day's number, where it is not 1. */
  readonly firstDay?: number;
  /** The rest of a month that a festival interrupted. */
  readonly continues?: boolean;
  readonly leaps?: readonly Leap[];
}

/** A calendar as data. */
export interface CalendarTable {
  readonly name: string;
  readonly yearZero: boolean;
  /** Labels that people write after a year. */
  readonly eras?: readonly string[];
  readonly spans: readonly Period[];
}

/** Where each year starts, and how long each span is in it. */
export interface Reckoning {
  startOf(year: number): number;
  lengthsIn(year: number): readonly number[];
}

/** A span's longest length, given `Math.max`; or its shortest, given `Math.min`. */
export function daysAtExtreme({ days, leaps = [] }: Period, extreme: (a: number, b: number) => number): number {
  return leaps.reduce((sum, leap) => sum + extreme(leap.days, 0), days);
}

export function reckonByTable({ spans }: CalendarTable): Reckoning {
  const daysBefore = spans.map(({ days, leaps = [] }) => {
    const counters = leaps.map((leap) => ({ days: leap.days, count: leapYearCounter(leap.terms) }));
    return (year: number): number => counters.reduce((sum, leap) => sum + leap.days * leap.count(year), days * year);
  });
  return {
    startOf: (year) => daysBefore.reduce((sum, before) => sum + before(year), 0),
    lengthsIn: (year) => daysBefore.map((before) => before(year + 1) - before(year)),
  };
}

function describeTerm({ every, offset = 0, except }: LeapTerm, index: number): string {
  const lead = except ? 'but not ' : index > 0 ? 'and ' : '';
  const from = modulo(offset, every) === 0 ? '' : ` from year ${offset}`;
  return `${lead}every ${every === 1 ? 'year' : `${formatNumber(every)} years`}${from}`;
}

export function describeLeaps({ spans }: CalendarTable): string {
  const rules = spans.flatMap(({ name, days, leaps = [] }) =>
    leaps.map((leap) => {
      const what = days === 0 ? 'comes' : `${leap.days < 0 ? 'loses' : 'gains'} ${counted(Math.abs(leap.days), 'day')}`;
      const terms = leap.terms.toSorted((a, b) => a.every - b.every).map(describeTerm);
      return `${name} ${what} ${terms.join(', ')}`;
    }),
  );
  return rules.join('; ') || 'none';
}
