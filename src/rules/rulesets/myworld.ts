import { parseFormula } from '../../dice/formula.js';
import { RULING_NOTE } from '../../reply.js';
import type { LayerInput } from '../layer-schema.js';
import type { CharacterClass, Rules } from '../ruleset.js';

/** This layer has the rules in which M. J. Young's "Date of Death" differs from the 1st edition. */
export const MYWORLD: LayerInput = {
  name: 'MyWorld (M. J. Young)',
  deathAge: { fineDie: 'subtract' },
  // M. J. Young lists these values of `step`, which differ from what the length of each category would give.
  races: [
    { name: 'Dwarf', old: { step: 1, note: RULING_NOTE }, venerable: { step: 1, note: RULING_NOTE } },
    { name: 'Drow Elf', old: { step: 20, note: RULING_NOTE } },
    { name: 'Half-elf', old: { step: 10, note: RULING_NOTE } },
  ],
};

/** M. J. Young gives Irda a human's starting ages, although they have a gray elf's lifespan. */
export function withMyWorldIrda(rules: Rules): Rules {
  const startingAgeAlias = { alias: 'Irda', startsAs: 'Human' };
  const races = rules.races.map((each) => (each.name === 'Gray Elf' ? { ...each, startingAgeAlias } : each));
  return { ...rules, races };
}

/** These are the human classes that M. J. Young adds to the 1st edition, grouped by starting age. */
const STARTING_AGES: Readonly<Record<string, readonly string[]>> = {
  '15+1d4': ['Barbarian', 'Berserker', 'Bushi', 'Oriental Barbarian', 'Sohei', 'Yakuza'],
  '17+1d4': ['Cavalier', 'Kensai', 'Knight of Solamnia', 'Samurai'],
  '18+1d4': ['Holy Order of the Stars', 'Runecaster', 'Shukenja', 'Thief-acrobat'],
  '20+1d4': ['Psionicist'],
  '24+2d8': ['Wu Jen'],
  '30+1d6': ['Alchemist', 'Attorney'],
};

export function withMyWorldClasses(rules: Rules): Rules {
  const ages = Object.entries(STARTING_AGES).flatMap(([dice, names]) =>
    names.map((name) => [name, { ...parseFormula(dice), overridable: true }] as const),
  );
  const added = [...ages.map(([name]) => ({ name })), { name: 'Ninja', secondClassFor: 'Human' }]
    .filter(({ name }) => !rules.classes.some((known) => known.name === name))
    .map((each): CharacterClass => ({ ...each, aliases: [], overridable: true }));
  const races = rules.races.map((race) =>
    race.name === 'Human' ? { ...race, startingAges: new Map([...race.startingAges, ...ages]) } : race,
  );
  return { ...rules, classes: [...rules.classes, ...added], races };
}
