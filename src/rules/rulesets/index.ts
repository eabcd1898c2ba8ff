import { validate } from '../../input/schema.js';
import { applyLayer, toRuleset } from '../layer.js';
import { layerSchema, type WrittenLayer } from '../layer-schema.js';
import { RULESET_IDS, type Rules, type Ruleset, type RulesetId } from '../ruleset.js';
import { FIFTH_EDITION } from './fifth-edition.js';
import { FIRST_EDITION, MYWORLD, withYoungIrda } from './first-edition.js';
import { PATHFINDER } from './pathfinder.js';
import { SECOND_EDITION } from './second-edition.js';
import { TAO, TAO_CHECKS } from './tao.js';
import { THIRD_EDITION } from './third-edition.js';
import { withYoungsClasses } from './young-classes.js';

const BLANK: Omit<Rules, 'mortality'> = {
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
  multiClass: { rule: 'first', extraDice: null },
  races: [],
};

const WITH_DEATH_AGE: Rules = { ...BLANK, mortality: { kind: 'deathAge', fineDie: 'follow', mostYearsOver: null } };
const WITH_FATE_CHECKS: Rules = { ...BLANK, mortality: TAO_CHECKS };

function build(id: RulesetId, base: Rules, layer: WrittenLayer): Ruleset {
  return toRuleset(id, applyLayer(base, validate(layerSchema, layer)), null, rulesetsWithRace);
}

export function rulesetsWithRace(race: string): RulesetId[] {
  return RULESET_IDS.filter((id) => RULESETS[id].raceNames.find(race));
}

const firstEdition = build('1e', WITH_DEATH_AGE, FIRST_EDITION);

const borrowedCauses = firstEdition.causes.map((cause) => ({ ...cause, borrowedFrom: firstEdition.name }));

export const RULESETS: Readonly<Record<RulesetId, Ruleset>> = {
  myworld: build('myworld', withYoungsClasses(withYoungIrda(firstEdition)), MYWORLD),
  tao: build('tao', WITH_FATE_CHECKS, TAO),
  '1e': firstEdition,
  '2e': build('2e', WITH_DEATH_AGE, SECOND_EDITION),
  '3.5': build('3.5', { ...WITH_DEATH_AGE, causes: borrowedCauses }, THIRD_EDITION),
  '5e': build('5e', WITH_DEATH_AGE, FIFTH_EDITION),
  pathfinder: build('pathfinder', WITH_DEATH_AGE, PATHFINDER),
};

/** The founding text that a roll falls back on, for each kind of rule. */
const FOUNDING = { deathAge: RULESETS.myworld, fateChecks: RULESETS.tao, startingAge: RULESETS.tao } as const;

/** The ruleset asked for, else the campaign's if it has such a rule, else the founding text's. */
export function rulesetFor(rule: keyof typeof FOUNDING, asked?: RulesetId, campaign?: Ruleset): Ruleset {
  if (asked) return RULESETS[asked];
  return campaign && (rule === 'startingAge' || campaign.mortality.kind === rule) ? campaign : FOUNDING[rule];
}
