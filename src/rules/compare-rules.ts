import { isDeepStrictEqual } from 'node:util';
import { compact } from '../common/index.js';
import { formatFormula } from '../dice/formula.js';
import { CATEGORY_KEYS, type Race, type Ruleset } from './ruleset.js';
import { builtInRuleset } from './rulesets/index.js';
import { hasFateChecks } from './way-of-dying.js';

function comparableFields({ note: _note, startingAges, ...figures }: Race): object {
  return {
    ...figures,
    ...Object.fromEntries([...startingAges].map(([name, dice]) => [`starts as ${name}`, formatFormula(dice)])),
  };
}

/** Maps the display name of each rule to its values, so that two rulesets can be compared rule by rule. */
function rulesByName(ruleset: Ruleset): Map<string, object> {
  const { shock, raising, oldAge, scores, multiClass, mortality, categories, races, classes, causes } = ruleset;
  const { change, ...scoreLimits } = scores;
  const builtIn = builtInRuleset(ruleset.id);
  const switches = compact([
    shock && 'the system shock roll',
    raising && 'the roll to survive being raised',
    oldAge && 'death by old age',
    change && 'score changes from age',
  ]);
  return new Map<string, object>([
    ...switches.map((name): [string, object] => [name, { isOn: true }]),
    ['the limits on score changes', scoreLimits],
    ['starting ages for several classes', multiClass],
    [hasFateChecks(ruleset) ? 'fate checks' : 'the death-age roll', mortality],
    ...CATEGORY_KEYS.map((key): [string, object] => [`the category ${builtIn.categories[key].name}`, categories[key]]),
    ...races.map((race): [string, object] => [`the race ${race.name}`, comparableFields(race)]),
    ...classes.map((each): [string, object] => [`the class ${each.name}`, each]),
    ...causes.map((cause): [string, object] => [`the cause ${cause.name}`, cause]),
  ]);
}

/** Names the house rules in `old` that switching to `now` would reset to their built-in values. */
export function lostHouseRules(old: Ruleset, now: Ruleset): string[] {
  const [before, after, builtIn] = [rulesByName(old), rulesByName(now), rulesByName(builtInRuleset(old.id))];
  return [...new Set([...before.keys(), ...builtIn.keys()])].flatMap((name) => {
    const [oldRule, newRule, original] = [before, after, builtIn].map(
      (rules) => ({ ...rules.get(name) }) as Record<string, unknown>,
    );
    const isLost = Object.keys({ ...oldRule, ...original }).some(
      (key) =>
        !isDeepStrictEqual(oldRule?.[key], original?.[key]) && isDeepStrictEqual(newRule?.[key], original?.[key]),
    );
    if (!isLost) return [];
    return builtIn.has(name) ? `your rule for ${name}` : name;
  });
}

export function changedRules(old: Ruleset, now: Ruleset): Record<'added' | 'changed' | 'removed', string[]> {
  const [before, after] = [rulesByName(old), rulesByName(now)];
  return {
    added: [...after.keys()].filter((name) => !before.has(name)),
    changed: [...after.keys()].filter(
      (name) => before.has(name) && !isDeepStrictEqual(before.get(name), after.get(name)),
    ),
    removed: [...before.keys()].filter((name) => !after.has(name)),
  };
}
