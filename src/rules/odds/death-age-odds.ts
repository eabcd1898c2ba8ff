import { distributionOf } from '../../dice/distribution.js';
import { deathAgeRules, deathRows } from '../death-age.js';
import type { Race, Ruleset } from '../ruleset.js';
import { type Odds, oddsFromAge } from './odds.js';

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
