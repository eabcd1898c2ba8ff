import { distributionOf } from '../../dice/distribution.js';
import { deathAgeRules, deathRows } from '../death-age.js';
import type { Race, Ruleset } from '../ruleset.js';

export interface Odds {
  /** The chance of dying at each age, lowest age first. The chances sum to 1. */
  readonly distribution: readonly { readonly age: number; readonly probability: number }[];
  /** True if the character is already older than any age that the dice allow, and so dies at their current age. */
  readonly overdue: boolean;
}

/** This tolerance stops floating-point error from moving a percentile that falls exactly on an age. */
const ROUNDING_TOLERANCE = 1e-9;

/** Turns the weight of each death age into odds for a character who has already reached an age. */
export function oddsFromAge(weights: ReadonlyMap<number, number>, reached: number): Odds {
  const left = [...weights].filter(([age, weight]) => age >= reached && weight > 0).sort(([a], [b]) => a - b);
  const total = left.reduce((sum, [, weight]) => sum + weight, 0);
  if (total === 0) return { distribution: [{ age: reached, probability: 1 }], overdue: true };
  return { distribution: left.map(([age, weight]) => ({ age, probability: weight / total })), overdue: false };
}

export function meanAge({ distribution }: Odds): number {
  return distribution.reduce((sum, { age, probability }) => sum + age * probability, 0);
}

/** Returns the first age by which this fraction of characters has died. */
export function percentile({ distribution }: Odds, share: number): number {
  let ended = 0;
  for (const { age, probability } of distribution) {
    ended += probability;
    if (ended >= share - ROUNDING_TOLERANCE) return age;
  }
  return distribution.at(-1)?.age ?? 0;
}

export function chanceOfReaching({ distribution }: Odds, target: number): number {
  return distribution.reduce((sum, { age, probability }) => (age >= target ? sum + probability : sum), 0);
}

/** Returns the exact probability, at birth, of each death age. It uses the same table rows as the roll. */
export function deathAgeChances(ruleset: Ruleset, race: Race): Map<number, number> {
  const weights = new Map<number, number>();
  let below = 0;
  for (const { upTo, formula } of deathRows(deathAgeRules(ruleset), race)) {
    for (const { value, probability } of distributionOf(formula)) {
      weights.set(value, (weights.get(value) ?? 0) + (probability * (upTo - below)) / 100);
    }
    below = upTo;
  }
  return weights;
}

export function deathAgeOdds(ruleset: Ruleset, race: Race, reached: number = 0): Odds {
  return oddsFromAge(deathAgeChances(ruleset, race), reached);
}
