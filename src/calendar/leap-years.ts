/** Matches the years where (year − offset) is divisible by `every`. If several terms match, the largest decides. */
export interface LeapTerm {
  readonly every: number;
  readonly offset?: number;
  /** True if a match cancels the leap, as 100 does in the Gregorian rule. */
  readonly except?: boolean;
}

/** The years that leave `remainder` when divided by `every`, counted `weight` times. */
interface WeightedTerm {
  readonly every: number;
  readonly remainder: number;
  readonly weight: number;
}

export function modulo(value: number, divisor: number): number {
  return ((value % divisor) + divisor) % divisor;
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

export function cycleLength(terms: readonly { every: number }[]): number {
  return terms.reduce((cycle, { every }) => (cycle / greatestCommonDivisor(cycle, every)) * every, 1);
}

function cancelOverlap(a: WeightedTerm, b: WeightedTerm): WeightedTerm[] {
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
export function leapYearCounter(terms: readonly LeapTerm[]): (before: number) => number {
  let weighted: WeightedTerm[] = [];
  for (const { every, offset = 0, except } of terms.toSorted((a, b) => a.every - b.every)) {
    const term = { every, remainder: modulo(offset, every), weight: 1 };
    weighted = [...weighted, ...weighted.flatMap((earlier) => cancelOverlap(earlier, term))];
    if (!except) weighted.push(term);
  }
  return (before) => weighted.reduce((sum, s) => sum + s.weight * Math.ceil((before - s.remainder) / s.every), 0);
}
