import { groupBy, isAccepted, memoize } from '../../common/index.js';
import { createNameLookup, type NameLookup } from '../../input/name-lookup.js';
import { lookupKey } from '../../input/normalise.js';
import { validate } from '../../input/schema.js';
import { applyLayer, toRuleset } from '../layer.js';
import { type LayerInput, layerSchema } from '../layer-schema.js';
import { type DeathAgeRules, RULESET_IDS, type Rules, type Ruleset, type RulesetId } from '../ruleset.js';
import { FIRST_EDITION_SURVIVAL, SECOND_EDITION_SURVIVAL } from '../survival.js';
import { FIFTH_EDITION } from './fifth-edition.js';
import { FIRST_EDITION } from './first-edition.js';
import { MYWORLD, withMyWorldClasses, withMyWorldIrda } from './myworld.js';
import { SECOND_EDITION } from './second-edition.js';
import { TAO, TAO_CHECKS } from './tao.js';
import { PATHFINDER, THIRD_EDITION } from './third-edition.js';

const EMPTY_RULES: Omit<Rules, 'mortality'> = {
  name: '',
  categories: {
    youngAdult: { name: 'Young adult', scores: {} },
    mature: { name: 'Mature', scores: {} },
    middleAged: { name: 'Middle aged', scores: {} },
    old: { name: 'Old', scores: {} },
    venerable: { name: 'Venerable', scores: {} },
  },
  causes: [],
  oldAge: true,
  scores: { change: true, floor: 1, ceiling: null, uncapped: [], byYearsLived: [] },
  classes: [],
  shock: false,
  raising: false,
  survival: FIRST_EDITION_SURVIVAL,
  barredAfterOldAge: [],
  multiClass: { rule: 'first', extraDice: null },
  races: [],
};

const DEFAULT_DEATH_AGE_RULES: DeathAgeRules = { kind: 'deathAge', fineDie: 'follow', mostYearsOver: null };

/** Each built-in ruleset is a layer over blank rules, except `myworld`, which is a layer over the 1st edition. */
const LAYERS: Readonly<Record<RulesetId, LayerInput>> = {
  myworld: MYWORLD,
  tao: TAO,
  '1e': FIRST_EDITION,
  '2e': SECOND_EDITION,
  '3.5': THIRD_EDITION,
  '5e': FIFTH_EDITION,
  pathfinder: PATHFINDER,
};

/** Returns a built-in ruleset's name and way of dying, so that it can be listed without building its tables. */
export function rulesetSummary(id: RulesetId): Rules {
  return {
    ...EMPTY_RULES,
    name: String(LAYERS[id].name),
    mortality: id === 'tao' ? TAO_CHECKS : DEFAULT_DEATH_AGE_RULES,
  };
}

/** These rules are set directly, because the layer schema has no keys for them. */
const FIXED_RULES: Readonly<Partial<Record<RulesetId, Partial<Rules>>>> = {
  '2e': { survival: SECOND_EDITION_SURVIVAL },
  '3.5': { barredAfterOldAge: ['raising', 'reincarnation'] },
  pathfinder: { barredAfterOldAge: ['raising'] },
};

function baseRulesOf(id: RulesetId): Rules {
  if (id === 'myworld') return withMyWorldClasses(withMyWorldIrda(builtInRuleset('1e')));
  return { ...rulesetSummary(id), ...FIXED_RULES[id] };
}

/** Returns a built-in ruleset, which is built the first time that it is asked for. */
export const builtInRuleset: (id: RulesetId) => Ruleset = memoize(RULESET_IDS.length, (id) =>
  toRuleset(id, applyLayer(baseRulesOf(id), validate(layerSchema, LAYERS[id])), null, rulesetsWithRace),
);

export function rulesetsWithRace(race: string): RulesetId[] {
  return RULESET_IDS.filter((id) => builtInRuleset(id).raceNames.find(race));
}

/** The default ruleset for each kind of roll. Each is the ruleset of the author whose rules the roll is taken from. */
const DEFAULT_RULESET_FOR_ROLL = { deathAge: 'myworld', fateChecks: 'tao', startingAge: 'tao' } as const;

export type RuleKind = keyof typeof DEFAULT_RULESET_FOR_ROLL;

/** Picks the ruleset for a roll: the requested one, else the campaign's if it has that rule, else the default. */
export function rulesetFor(rule: RuleKind, requested?: RulesetId, campaign?: Ruleset): Ruleset {
  if (requested) return builtInRuleset(requested);
  return campaign && (rule === 'startingAge' || campaign.mortality.kind === rule)
    ? campaign
    : builtInRuleset(DEFAULT_RULESET_FOR_ROLL[rule]);
}

let everyRace: NameLookup<RulesetId> | undefined;

/** Returns a lookup from every built-in race to the first ruleset that has it. */
export function builtInRaces(): NameLookup<RulesetId> {
  if (everyRace) return everyRace;
  const all = RULESET_IDS.flatMap((id) => builtInRuleset(id).raceNames.names.map((name) => [name, id] as const));
  const alike = [...groupBy(all, ([name]) => lookupKey(name)).values()];
  everyRace = createNameLookup(
    'race',
    alike.flatMap((races) => races.slice(0, 1)),
  );
  return everyRace;
}

/** Returns `preferred`, unless it lacks the race and a built-in ruleset has it, in which case that one is returned. */
export function rulesetWithRace(preferred: Ruleset, race: string): Ruleset {
  if (isAccepted(() => preferred.raceNames.get(race))) return preferred;
  const id = builtInRaces().find(race);
  return id ? builtInRuleset(id) : preferred;
}
