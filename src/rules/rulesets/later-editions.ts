import type { WrittenLayer, WrittenRace } from '../layer-schema.js';
import { FIRST_EDITION_CATEGORIES } from './first-edition.js';
import { classes, type Family, wholeFamily } from './peoples.js';

type Ages = readonly [adult: number, middleAged: number, old: number, venerable: number];

/** These editions count the death age from the first Venerable year. */
function race(family: Family, [adult, middleAged, old, venerable]: Ages, deathDice: string): WrittenRace {
  return {
    ...wholeFamily(family),
    mature: { from: adult },
    middleAged: { from: middleAged },
    old: { from: old },
    venerable: { from: venerable },
    deathAge: `${venerable}+${deathDice}`,
  };
}

function secondEditionRace(family: Family, ages: Ages, startingDice: string, deathDice: string): WrittenRace {
  return { ...race(family, ages, deathDice), startingAge: `${ages[0]}+${startingDice}` };
}

const { middleAged, old, venerable } = FIRST_EDITION_CATEGORIES;

export const SECOND_EDITION: WrittenLayer = {
  name: 'AD&D 2nd edition',
  categories: { mature: { name: 'Adult' }, middleAged, old, venerable },
  scores: { byYearsLived: ['int', 'wis'] },
  classes: classes('Mage', 'Thief'),
  races: [
    secondEditionRace('Human', [15, 45, 60, 90], '1d4', '2d20'),
    secondEditionRace('Dwarf', [40, 125, 167, 250], '5d6', '2d100'),
    secondEditionRace('Elf', [100, 175, 233, 350], '5d6', '4d100'),
    secondEditionRace('Gnome', [60, 100, 133, 200], '3d12', '3d100'),
    secondEditionRace('Half-elf', [15, 62, 83, 125], '1d6', '3d20'),
    secondEditionRace('Halfling', [20, 50, 67, 100], '3d4', '1d100'),
  ],
};

const TRAINING: readonly (readonly string[])[] = [
  ['Barbarian', 'Rogue', 'Sorcerer'],
  ['Bard', 'Fighter', 'Paladin', 'Ranger'],
  ['Cleric', 'Druid', 'Monk', 'Wizard'],
];

function thirdEditionRace(family: Family, ages: Ages, training: readonly string[], deathDice: string): WrittenRace {
  const entries = TRAINING.flatMap((names, index) => names.map((name) => [name, `${ages[0]}+${training[index]}`]));
  return { ...race(family, ages, deathDice), startingAges: Object.fromEntries(entries) };
}

function decline(by: number): { scores: Record<string, number> } {
  return { scores: { str: -by, dex: -by, con: -by, int: 1, wis: 1, cha: 1 } };
}

export const THIRD_EDITION: WrittenLayer = {
  name: 'D&D 3.5 / Pathfinder 1',
  categories: { mature: { name: 'Adult' }, middleAged: decline(1), old: decline(2), venerable: decline(3) },
  classes: classes('Wizard', 'Rogue'),
  races: [
    thirdEditionRace('Human', [15, 35, 53, 70], ['1d4', '1d6', '2d6'], '2d20'),
    thirdEditionRace('Dwarf', [40, 125, 188, 250], ['3d6', '5d6', '7d6'], '2d100'),
    thirdEditionRace('Elf', [110, 175, 263, 350], ['4d6', '6d6', '10d6'], '4d100'),
    thirdEditionRace('Gnome', [40, 100, 150, 200], ['4d6', '6d6', '9d6'], '3d100'),
    thirdEditionRace('Half-elf', [20, 62, 93, 125], ['1d6', '2d6', '3d6'], '3d20'),
    thirdEditionRace('Half-orc', [14, 30, 45, 60], ['1d4', '1d6', '2d6'], '2d10'),
    thirdEditionRace('Halfling', [20, 50, 75, 100], ['2d4', '3d6', '4d6'], '5d20'),
  ],
};
