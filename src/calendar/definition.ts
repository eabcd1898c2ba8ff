import { formatNumber, pluralise } from '../common/index.js';

/** Part of a leap rule. It matches a year if `every` divides (year − offset). The largest matching `every` decides. */
export interface LeapTerm {
  readonly every: number;
  readonly offset?: number;
  /** True if a match cancels the leap, as 100 does in the Gregorian rule. */
  readonly except?: boolean;
}

/** The years that leave `remainder` when divided by `every`. Each adds `weight`, 1 or -1, to the leap-year count. */
interface InclusionExclusionTerm {
  readonly every: number;
  readonly remainder: number;
  readonly weight: number;
}

/** Counts something, such as days, from year 0 up to the start of a year. Before year 0 it is negative. */
export type RunningTotal = (year: number) => number;

export function modulo(value: number, divisor: number): number {
  return ((value % divisor) + divisor) % divisor;
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

export function cycleLength(terms: readonly { every: number }[]): number {
  return terms.reduce((cycle, { every }) => (cycle / greatestCommonDivisor(cycle, every)) * every, 1);
}

/** Returns a term that undoes `a` in the years that `b` matches too, or nothing if they share no year. */
function termCancellingOverlap(a: InclusionExclusionTerm, b: InclusionExclusionTerm): InclusionExclusionTerm[] {
  const every = cycleLength([a, b]);
  for (let remainder = a.remainder; remainder < every; remainder += a.every) {
    if (remainder % b.every === b.remainder) return [{ every, remainder, weight: -a.weight }];
  }
  return [];
}

/**
 * Returns a function that counts the leap years from year 0 up to a year (negative before year 0). It uses inclusion
 * and exclusion instead of a loop: each term cancels whatever the smaller terms counted for its years.
 */
export function leapYearCounter(terms: readonly LeapTerm[]): RunningTotal {
  let weighted: InclusionExclusionTerm[] = [];
  for (const { every, offset = 0, except } of terms.toSorted((a, b) => a.every - b.every)) {
    const term = { every, remainder: modulo(offset, every), weight: 1 };
    weighted = [...weighted, ...weighted.flatMap((earlier) => termCancellingOverlap(earlier, term))];
    if (!except) weighted.push(term);
  }
  return (before) =>
    weighted.reduce((sum, { every, remainder, weight }) => sum + weight * Math.ceil((before - remainder) / every), 0);
}

export interface Leap {
  /** The number of days that a leap year adds. It is negative if leap years are shorter. */
  readonly days: number;
  readonly terms: readonly LeapTerm[];
  /** Set if the leap day has a name of its own but still belongs to its month. `day` is its day of the month. */
  readonly named?: { readonly name: string; readonly day: number; readonly outsideWeek?: boolean };
}

/** A month or a festival. `days` is its length in a common year, so a leap month gets all its days from `leaps`. */
export interface MonthSpan {
  readonly name: string;
  readonly aliases?: readonly string[];
  readonly days: number;
  readonly festival?: boolean;
  /** The first day's number, where it is not 1. */
  readonly firstDay?: number;
  /** True if this span is the rest of a month that a festival interrupted. */
  readonly continues?: boolean;
  readonly leaps?: readonly Leap[];
  /** True if the span's days have no weekday, so the week pauses during them. */
  readonly outsideWeek?: boolean;
  /** The index of the weekday on which the span starts in every year. */
  readonly firstWeekday?: number;
  /** The span's name when the campaign began, if it has since been renamed. Seals keep using the old name. */
  readonly sealedAs?: string;
}

export interface Era {
  readonly name: string;
  /** An abbreviation that dates show in place of the era's name, such as DR. */
  readonly short?: string;
  /** The era's first day, and the day after its last. Either is missing if the era is open at that end. */
  readonly from?: number;
  readonly until?: number;
  /** If the era restarts the year count, this is the internal year that it calls year 1. */
  readonly yearOne?: number;
  /** True if the era lies before year 1, so that its abbreviation replaces a year's minus sign. */
  readonly backward?: boolean;
}

export interface Week {
  /** A name for each weekday. A calendar that does not name its weekdays has empty strings. */
  readonly names: readonly string[];
  /**
   * A year and the weekday on which it starts, from which other weekdays are counted. Without an anchor, as when an
   * imported week rule is not supported, no weekdays are shown. With `onlyAfter`, none are shown before `year`.
   */
  readonly anchor?: { readonly year: number; readonly weekday: number; readonly onlyAfter?: boolean };
}

/** A year that is only `days` long, because a new era starts partway through it. */
export interface TruncatedYear {
  readonly year: number;
  readonly days: number;
}

/** For each whole k, a moon is new on day ceil(newMoon + k × cycle), and full half a cycle later. */
export interface Moon {
  readonly name: string;
  /** The days from one new moon to the next. Every day counts, festivals too. */
  readonly cycle: number;
  /** A day number, which may have a fraction. */
  readonly newMoon: number;
}

/** A holiday names an existing day. Unlike a festival, it adds no days to the year. */
export interface Holiday {
  readonly name: string;
  readonly month: number;
  readonly day: number;
  /** The holiday's length, if it is more than one day. */
  readonly days?: number;
}

export interface CalendarDefinition {
  readonly name: string;
  readonly yearZero: boolean;
  /** Labels such as DR that users may type after a year. They are ignored, and never displayed. */
  readonly eras?: readonly string[];
  readonly datedEras?: readonly Era[];
  readonly week?: Week;
  readonly cuts?: readonly TruncatedYear[];
  /** True if leap rules apply to the displayed number of a year before 1, so "every 4" matches -4 and not -1. */
  readonly leapsAsWritten?: boolean;
  /** True if 1 BC means the year -1, even though the calendar has a year 0. */
  readonly bcIsMinus?: boolean;
  readonly spans: readonly MonthSpan[];
  readonly moons?: readonly Moon[];
  readonly holidays?: readonly Holiday[];
}

/** Gives the first day of each year, and the length of each span in that year. */
interface YearLayout {
  startOf(year: number): number;
  lengthsIn(year: number): readonly number[];
}

/** Returns a span's maximum length when passed `Math.max`, and its minimum length when passed `Math.min`. */
export function longestOrShortestLength(
  { days, leaps = [] }: MonthSpan,
  extreme: (a: number, b: number) => number,
): number {
  return leaps.reduce((sum, leap) => sum + extreme(leap.days, 0), days);
}

/** Works like `leapYearCounter`, but also follows the calendar's `leapsAsWritten` setting. */
export function leapYearCounterFor({ leapsAsWritten }: CalendarDefinition, { terms }: Leap): RunningTotal {
  const count = leapYearCounter(terms);
  if (!leapsAsWritten) return count;
  return (year) => (year > 0 ? count(year) - count(1) : count(year - 1)) - count(-1);
}

/**
 * Returns a running total of something, such as days or months. `common` says how many a span has in a common year, and
 * `added` says how many more it has in a year when one of its leap rules applies.
 */
export function createRunningTotal(
  definition: CalendarDefinition,
  common: (span: MonthSpan) => number,
  added: (span: MonthSpan, leap: Leap) => number,
): RunningTotal {
  const yearly = definition.spans.reduce((sum, span) => sum + common(span), 0);
  const leaps = definition.spans.flatMap((span) =>
    (span.leaps ?? []).map((leap) => ({ amount: added(span, leap), count: leapYearCounterFor(definition, leap) })),
  );
  return (year) => leaps.reduce((sum, { amount, count }) => sum + amount * count(year), yearly * year);
}

/** Corrects a running total for the years that eras cut short. `kept` says how much such a year still adds to it. */
export function adjustForTruncatedYears(
  { cuts = [] }: CalendarDefinition,
  uncut: RunningTotal,
  kept: (year: number) => number,
): RunningTotal {
  if (cuts.length === 0) return uncut;
  const losses = cuts.map(({ year }) => ({ year, lost: uncut(year + 1) - uncut(year) - kept(year) }));
  const lostBefore = (before: number): number =>
    losses.reduce((sum, { year, lost }) => (year < before ? sum + lost : sum), 0);
  return (before) => uncut(before) - lostBefore(before) + lostBefore(0);
}

export function layoutFromDefinition(definition: CalendarDefinition): YearLayout {
  const { spans, cuts = [] } = definition;
  const dayCounter = (countedSpans: readonly MonthSpan[]): RunningTotal =>
    createRunningTotal(
      { ...definition, spans: countedSpans },
      ({ days }) => days,
      (_span, { days }) => days,
    );
  const daysBefore = spans.map((span) => dayCounter([span]));
  const lengthsIn = (year: number): number[] => {
    let left = cuts.find((cut) => cut.year === year)?.days ?? Number.POSITIVE_INFINITY;
    return daysBefore.map((before) => {
      const days = Math.min(left, before(year + 1) - before(year));
      left -= days;
      return days;
    });
  };
  const daysKept = (year: number): number => lengthsIn(year).reduce((sum, days) => sum + days, 0);
  return { lengthsIn, startOf: adjustForTruncatedYears(definition, dayCounter(spans), daysKept) };
}

function describeTerms(terms: readonly LeapTerm[]): string {
  const [first, second] = terms;
  if (first && second && terms.every(({ every, except }) => every === first.every && !except)) {
    return `in ${pluralise(terms.length, 'year')} of every ${formatNumber(first.every)}`;
  }
  return terms
    .toSorted((a, b) => a.every - b.every)
    .map(describeTerm)
    .join(', ');
}

function describeTerm({ every, offset = 0, except }: LeapTerm, index: number): string {
  let prefix = index > 0 ? 'and ' : '';
  if (except) prefix = 'but not ';
  const from = modulo(offset, every) === 0 ? '' : ` from year ${offset}`;
  return `${prefix}every ${every === 1 ? 'year' : `${formatNumber(every)} years`}${from}`;
}

export function describeLeaps({ spans }: CalendarDefinition): string {
  const rules = spans.flatMap(({ name, days, leaps = [] }) =>
    leaps.map((leap, index) => {
      const change = `${leap.days < 0 ? 'loses' : 'gains'} ${pluralise(Math.abs(leap.days), 'day')}`;
      const effect = days === 0 && index === 0 ? 'comes' : change;
      return `${name} ${effect} ${describeTerms(leap.terms)}`;
    }),
  );
  return [...new Set(rules)].join('; ') || 'none';
}
