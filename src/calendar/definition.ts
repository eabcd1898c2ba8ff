import { counted, formatNumber } from '../format.js';
import { type LeapTerm, leapYearCounter, modulo } from './leap-years.js';

export interface Leap {
  /** Days added in a leap year; negative if it is shorter. */
  readonly days: number;
  readonly terms: readonly LeapTerm[];
  /** The name and number of a leap day that has a name of its own within its month. */
  readonly named?: { readonly name: string; readonly day: number; readonly outsideWeek?: boolean };
}

/** A month or a festival, as it stands in a common year. A leap month has no days there, and gets them from its first leap. */
export interface MonthSpan {
  readonly name: string;
  readonly aliases?: readonly string[];
  readonly days: number;
  readonly festival?: boolean;
  /** The first day's number, where it is not 1. */
  readonly firstDay?: number;
  /** The rest of a month that a festival interrupted. */
  readonly continues?: boolean;
  readonly leaps?: readonly Leap[];
  /** The period's days have no weekday, and the week pauses during them. */
  readonly outsideWeek?: boolean;
  /** The weekday, from 0, on which it starts in every year. */
  readonly firstWeekday?: number;
  /** The name that it had when the campaign began, if that has changed. Seals go on using it. */
  readonly sealedAs?: string;
}

export interface Era {
  readonly name: string;
  /** An abbreviation that dates show in place of the era's name, such as DR. */
  readonly short?: string;
  /** The era's first day, and the day after its last. Either is missing if the era is open at that end. */
  readonly from?: number;
  readonly until?: number;
  /** The year that it calls 1, where it has a count of its own. */
  readonly yearOne?: number;
  /** The era lies before year 1, and its abbreviation takes the place of a year's minus sign. */
  readonly backward?: boolean;
}

export interface Week {
  /** A name for each weekday. A calendar that does not name its weekdays has empty strings. */
  readonly names: readonly string[];
  /** The weekday on which one year starts. It is missing where the rule is not understood. */
  readonly anchor?: { readonly year: number; readonly weekday: number; readonly onlyAfter?: boolean };
}

/** A year that an era ends early, after so many days. */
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

/** A name for a day that the calendar has anyway. */
export interface Holiday {
  readonly name: string;
  readonly month: number;
  readonly day: number;
  /** How long it lasts, if that is more than a day. */
  readonly days?: number;
}

/** A calendar as data. */
export interface CalendarDefinition {
  readonly name: string;
  readonly yearZero: boolean;
  /** Labels that people write after a year, which change nothing and are not shown. */
  readonly eras?: readonly string[];
  readonly datedEras?: readonly Era[];
  readonly week?: Week;
  readonly cuts?: readonly TruncatedYear[];
  /** Leap rules take a year before 1 as it is written, so "every 4" gives -4 and not -1. */
  readonly leapsAsWritten?: boolean;
  /** 1 BC is the year -1, although there is a year 0. */
  readonly bcIsMinus?: boolean;
  readonly spans: readonly MonthSpan[];
  readonly moons?: readonly Moon[];
  readonly holidays?: readonly Holiday[];
}

/** Where each year starts, and how long each span is in it. */
export interface YearLayout {
  startOf(year: number): number;
  lengthsIn(year: number): readonly number[];
}

/** A span's longest length, given `Math.max`; or its shortest, given `Math.min`. */
export function extremeLength({ days, leaps = [] }: MonthSpan, extreme: (a: number, b: number) => number): number {
  return leaps.reduce((sum, leap) => sum + extreme(leap.days, 0), days);
}

/** How often a leap has come from year 0 up to a year, or negatively for one before 0. */
export function leapCounter({ leapsAsWritten }: CalendarDefinition, { terms }: Leap): (before: number) => number {
  const count = leapYearCounter(terms);
  if (!leapsAsWritten) return count;
  return (year) => (year > 0 ? count(year) - count(1) : count(year - 1)) - count(-1);
}

/** Adds up something over the years before one, from what each span has in a common year and what each leap adds. */
export function yearlyTotalCounter(
  definition: CalendarDefinition,
  common: (span: MonthSpan) => number,
  added: (span: MonthSpan, leap: Leap) => number,
): (before: number) => number {
  const yearly = definition.spans.reduce((sum, span) => sum + common(span), 0);
  const leaps = definition.spans.flatMap((span) =>
    (span.leaps ?? []).map((leap) => ({ each: added(span, leap), count: leapCounter(definition, leap) })),
  );
  return (year) => leaps.reduce((sum, { each: amount, count }) => sum + amount * count(year), yearly * year);
}

/** Corrects a running count of days for the years that eras cut short. `kept` gives the count within such a year. */
export function withTruncation(
  cuts: readonly TruncatedYear[],
  uncut: (before: number) => number,
  kept: (cut: TruncatedYear) => number,
): (before: number) => number {
  if (cuts.length === 0) return uncut;
  const losses = cuts.map((cut) => ({ year: cut.year, lost: uncut(cut.year + 1) - uncut(cut.year) - kept(cut) }));
  const lostBefore = (before: number): number =>
    losses.reduce((sum, { year, lost }) => (year < before ? sum + lost : sum), 0);
  return (before) => uncut(before) - lostBefore(before) + lostBefore(0);
}

export function reckonFromDefinition(definition: CalendarDefinition): YearLayout {
  const { spans, cuts = [] } = definition;
  const dayCounter = (countedSpans: readonly MonthSpan[]): ((before: number) => number) =>
    yearlyTotalCounter(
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
  return {
    lengthsIn,
    startOf: withTruncation(cuts, dayCounter(spans), ({ year }) =>
      lengthsIn(year).reduce((sum, days) => sum + days, 0),
    ),
  };
}

function describeTerms(terms: readonly LeapTerm[]): string {
  const [first, second] = terms;
  if (first && second && terms.every(({ every, except }) => every === first.every && !except)) {
    return `in ${counted(terms.length, 'year')} of every ${formatNumber(first.every)}`;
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
      const change = `${leap.days < 0 ? 'loses' : 'gains'} ${counted(Math.abs(leap.days), 'day')}`;
      const effect = days === 0 && index === 0 ? 'comes' : change;
      return `${name} ${effect} ${describeTerms(leap.terms)}`;
    }),
  );
  return [...new Set(rules)].join('; ') || 'none';
}
