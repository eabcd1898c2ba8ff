import type { World } from '../campaign/campaign.js';
import { isAccepted, refuse, refuseField } from '../common/index.js';
import { nearestNames, refuseUnknown, suggest, suggestLastItem, withTypedFirst } from '../input/name-lookup.js';
import { lookupKey, quoted } from '../input/normalise.js';
import { availableClasses, CLASS_SEPARATORS } from '../rules/class-names.js';
import { type MortalityRules, RULESET_IDS, type Ruleset, type RulesetId } from '../rules/ruleset.js';
import {
  builtInRaces,
  builtInRuleset,
  type RuleKind,
  rulesetFor,
  rulesetSummary,
  rulesetWithRace,
} from '../rules/rulesets/index.js';
import { mortalityLabel } from '../rules/way-of-dying.js';
import type { Context } from '../toolkit/context.js';
import { choice, integer, type Option, text } from '../toolkit/options.js';
import type { RawOptions, RawValue } from '../toolkit/request.js';

export function rulesOption(description: string, only?: MortalityRules['kind']): Option<RulesetId> {
  const ids = RULESET_IDS.filter((id) => !only || rulesetSummary(id).mortality.kind === only);
  const option = choice(
    description,
    ids.map((id) => [id, `${rulesetSummary(id).name}, ${mortalityLabel(rulesetSummary(id))}`]),
  );
  const read = (raw: RawValue, name: string): RulesetId =>
    /^\s*osric/i.test(String(raw))
      ? refuseField(name, 'OSRIC is not built in. The nearest is 1e.')
      : option.read(raw, name);
  return { ...option, read };
}

function chosenRuleset(context: Context, others: RawOptions): Ruleset | undefined {
  const asked = RULESET_IDS.find((id) => id === others.rules);
  return asked ? builtInRuleset(asked) : context.currentWorld().world?.ruleset;
}

export function rulesetInUse(context: Context, others: RawOptions = {}): Ruleset {
  return (
    chosenRuleset(context, others) ??
    rulesetWithRace(builtInRuleset('myworld'), String(others.race ?? '').slice(0, 100))
  );
}

/**
 * Picks the ruleset for a roll that no campaign records. If the default rules lack the race, it picks a ruleset that
 * has it. In a campaign it refuses instead, and gives the command that would roll under those other rules.
 */
export function rulesetForRace(
  command: string,
  rule: RuleKind,
  { race, rules }: { readonly race?: string; readonly rules?: RulesetId },
  world: World | undefined,
): Ruleset {
  const defaultRuleset = rulesetFor(rule, rules, world?.ruleset);
  if (race === undefined || rules) return defaultRuleset;
  const ruleset = rulesetWithRace(defaultRuleset, race);
  const isUnknown = ruleset === defaultRuleset && !isAccepted(() => defaultRuleset.raceNames.get(race));
  const isNearTo = (known: readonly string[]): boolean => nearestNames(race, known).length > 0;
  if (!world && isUnknown && !isNearTo(defaultRuleset.raceNames.names) && isNearTo(builtInRaces().names))
    refuseUnknown('race', race, builtInRaces().names);
  if (!world || ruleset === defaultRuleset) return ruleset;
  const { name } = ruleset.raceNames.get(race);
  return refuse(
    `There is no race called ${quoted(race)} in the rules of ${world.name}. To roll one anyway, use /${command} race:${name} rules:${ruleset.id}`,
  );
}

export function raceOption(description: string): Option<string> {
  return text(description, {
    suggest: (typed, context, others) =>
      suggest(typed, (chosenRuleset(context, others)?.raceNames ?? builtInRaces()).names),
  });
}

/** An option that names a class. With `anyClass`, autocomplete also offers a class that the rules lack. */
export function classOption(description: string, anyClass: boolean = false): Option<string> {
  return text(description, {
    suggest: (typed, context, others) => {
      const ruleset = rulesetInUse(context, others);
      const race = ruleset.raceNames.find(String(others.livesas ?? others.race ?? '').slice(0, 100));
      const found = suggestLastItem(typed, availableClasses(ruleset, race), CLASS_SEPARATORS);
      const hasPrefixMatch = found.some((name) => lookupKey(name).startsWith(lookupKey(typed)));
      return anyClass && !hasPrefixMatch ? withTypedFirst(typed, found) : found;
    },
  });
}

export function diceOption(
  description: string = 'Dice that you rolled yourself, in order, such as 11 3',
): Option<string> {
  return text(description, { maxLength: 2000 });
}

export function checkLineOption(description: string): Option<number> {
  return integer(description, 1, 1000, 'a line');
}
