import { createNameLookup, type NameLookup } from '../../input/name-lookup.js';
import { lookupKey } from '../../input/normalise.js';
import { isAccepted } from '../../refusal.js';
import { RULESET_IDS, type Ruleset, type RulesetId } from '../ruleset.js';
import { builtInRuleset } from './index.js';

let everyRace: NameLookup<RulesetId> | undefined;

/** Returns a lookup from every built-in race to the first ruleset that has it. */
export function builtInRaces(): NameLookup<RulesetId> {
  if (everyRace) return everyRace;
  const firstRulesets = new Map<string, readonly [string, RulesetId]>();
  for (const id of RULESET_IDS) {
    for (const name of builtInRuleset(id).raceNames.names) {
      if (!firstRulesets.has(lookupKey(name))) firstRulesets.set(lookupKey(name), [name, id]);
    }
  }
  everyRace = createNameLookup('race', [...firstRulesets.values()]);
  return everyRace;
}

/** Returns the preferred ruleset, or a built-in one if only that has the race. */
export function rulesetWithRace(preferred: Ruleset, race: string): Ruleset {
  if (isAccepted(() => preferred.raceNames.get(race))) return preferred;
  const id = builtInRaces().find(race);
  return id ? builtInRuleset(id) : preferred;
}
