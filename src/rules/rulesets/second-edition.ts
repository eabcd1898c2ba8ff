import { mapValues } from '../../common/index.js';
import { RULING_NOTE } from '../../reply.js';
import type { LayerInput, RaceInput } from '../layer-schema.js';
import { FIRST_EDITION_CATEGORIES, FIRST_EDITION_CAUSES } from './first-edition.js';
import { type Family, familyAsOneRace, standardClasses } from './race-families.js';

export type CategoryStartAges = readonly [adult: number, middleAged: number, old: number, venerable: number];

/** Builds a race's ages for the 2nd and 3rd editions, whose death age is the first Venerable year plus `deathDice`. */
export function ageFields(
  [adult, middleAged, old, venerable]: CategoryStartAges,
  deathDice: string,
): Omit<RaceInput, 'name'> {
  return {
    mature: { from: adult },
    middleAged: { from: middleAged },
    old: { from: old },
    venerable: { from: venerable },
    deathAge: `${venerable}+${deathDice}`,
  };
}

function secondEditionRace(
  family: Family,
  ages: CategoryStartAges,
  startingDice: string,
  deathDice: string,
): RaceInput {
  return { ...familyAsOneRace(family), ...ageFields(ages, deathDice), startingAge: `${ages[0]}+${startingDice}` };
}

const { middleAged, old, venerable } = FIRST_EDITION_CATEGORIES;

export const SECOND_EDITION: LayerInput = {
  name: 'AD&D 2nd edition',
  categories: { mature: { name: 'Adult' }, middleAged, old, venerable },
  scores: { byYearsLived: ['int', 'wis'] },
  classes: standardClasses('Mage', 'Thief'),
  causes: {
    ...mapValues(FIRST_EDITION_CAUSES, (cause) => ({ ...cause, note: RULING_NOTE })),
    'limited wish': { years: '1', perCentury: true },
    wish: '5',
  },
  races: [
    secondEditionRace('Human', [15, 45, 60, 90], '1d4', '2d20'),
    secondEditionRace('Dwarf', [40, 125, 167, 250], '5d6', '2d100'),
    secondEditionRace('Elf', [100, 175, 233, 350], '5d6', '4d100'),
    secondEditionRace('Gnome', [60, 100, 133, 200], '3d12', '3d100'),
    secondEditionRace('Half-elf', [15, 62, 83, 125], '1d6', '3d20'),
    secondEditionRace('Halfling', [20, 50, 67, 100], '3d4', '1d100'),
  ],
};
