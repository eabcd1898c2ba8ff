import { distributionOf } from '../../dice/distribution.js';
import { deathAgeRules, deathRows } from '../death-age.js';
import type { Race, Ruleset } from '../ruleset.js';
import { givenAge, type Odds } from './odds.js';

/** Exact, from the same rows that the dice are rolled on. */
export function deathAgeOdds(ruleset: Ruleset, race: Race, reached: number = 0): Odds {
  const weights = new Map<number, number>();
  let below = 0;
  for (const { upTo, formula } of deathRows(deathAgeRules(ruleset), race)) {
    for (const { value, probability } of distributionOf(formula)) {
      weights.set(value, (weights.get(value) ?? 0) + probability * (upTo - below));
    }
    below = upTo;
  }
  return givenAge(weights, reached);
}
