import { validate } from '../../input/schema.js';
import { applyLayer, toRuleset } from '../layer.js';
import { layerSchema, type WrittenLayer } from '../layer-schema.js';
import type { Rules, Ruleset, RulesetId } from '../ruleset.js';
import { FIRST_EDITION, MYWORLD, withYoungIrda } from './first-edition.js';
import { SECOND_EDITION, THIRD_EDITION } from './later-editions.js';
import { TAO, TAO_CHECKS } from './tao.js';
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
  scores: { floor: 1, ceiling: null, uncapped: [], byYearsLived: [] },
  classes: [],
  shock: false,
  raising: false,
  multiClass: { rule: 'first', extraDice: null },
  races: [],
};

const WITH_DEATH_AGE: Rules = { ...BLANK, mortality: { kind: 'deathAge', fineDie: 'follow', mostYearsOver: null } };
const WITH_FATE_CHECKS: Rules = { ...BLANK, mortality: TAO_CHECKS };

function build(id: RulesetId, base: Rules, layer: WrittenLayer): Ruleset {
  return toRuleset(id, applyLayer(base, validate(layerSchema, layer)), null);
}

const firstEdition = build('1e', WITH_DEATH_AGE, FIRST_EDITION);

export const RULESETS: Readonly<Record<RulesetId, Ruleset>> = {
  myworld: build('myworld', withYoungsClasses(withYoungIrda(firstEdition)), MYWORLD),
  tao: build('tao', WITH_FATE_CHECKS, TAO),
  '1e': firstEdition,
  '2e': build('2e', WITH_DEATH_AGE, SECOND_EDITION),
  '3.5': build('3.5', WITH_DEATH_AGE, THIRD_EDITION),
};

/** The founding text that a roll falls back on, for each kind of rule. */
const FOUNDING = { deathAge: RULESETS.myworld, fateChecks: RULESETS.tao, startingAge: RULESETS.tao } as const;

/** The ruleset asked for, else the campaign's if it has such a rule, else the founding text's. */
export function rulesetFor(rule: keyof typeof FOUNDING, asked?: RulesetId, campaign?: Ruleset): Ruleset {
  if (asked) return RULESETS[asked];
  return campaign && (rule === 'startingAge' || campaign.mortality.kind === rule) ? campaign : FOUNDING[rule];
}
