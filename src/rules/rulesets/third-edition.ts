import type { LayerInput, RaceInput } from '../layer-schema.js';
import { type Family, familyAsOneRace, standardClasses } from './peoples.js';
import { type Ages, ageFields } from './second-edition.js';

/** A race's ages, its starting dice for each column of classes, and its dice for a death age. */
export type RaceRow = readonly [ages: Ages, training: readonly [string, string, string], deathDice: string];

/** The classes in each of the three columns: the self-taught, the trained and the learned. */
export type ClassColumns = readonly (readonly string[])[];

export const CLASS_COLUMNS: ClassColumns = [
  ['Barbarian', 'Rogue', 'Sorcerer'],
  ['Bard', 'Fighter', 'Paladin', 'Ranger'],
  ['Cleric', 'Druid', 'Monk', 'Wizard'],
];

const CORE_RACES: Readonly<Record<Family, RaceRow>> = {
  Human: [[15, 35, 53, 70], ['1d4', '1d6', '2d6'], '2d20'],
  Dwarf: [[40, 125, 188, 250], ['3d6', '5d6', '7d6'], '2d100'],
  Elf: [[110, 175, 263, 350], ['4d6', '6d6', '10d6'], '4d100'],
  Gnome: [[40, 100, 150, 200], ['4d6', '6d6', '9d6'], '3d100'],
  'Half-elf': [[20, 62, 93, 125], ['1d6', '2d6', '3d6'], '3d20'],
  'Half-orc': [[14, 30, 45, 60], ['1d4', '1d6', '2d6'], '2d10'],
  Halfling: [[20, 50, 75, 100], ['2d4', '3d6', '4d6'], '5d20'],
};

export function raceFromRow(columns: ClassColumns, [ages, training, deathDice]: RaceRow): Omit<RaceInput, 'name'> {
  const entries = columns.flatMap((names, index) => names.map((name) => [name, `${ages[0]}+${training[index]}`]));
  return { ...ageFields(ages, deathDice), startingAges: Object.fromEntries(entries) };
}

export function coreRaces(columns: ClassColumns): RaceInput[] {
  return Object.entries(CORE_RACES).map(([family, row]) => ({
    ...familyAsOneRace(family as Family),
    ...raceFromRow(columns, row),
  }));
}

function modifiers(by: number): { scores: Record<string, number> } {
  return { scores: { str: -by, dex: -by, con: -by, int: 1, wis: 1, cha: 1 } };
}

export const THIRD_EDITION: LayerInput = {
  name: 'D&D 3.5',
  categories: { mature: { name: 'Adult' }, middleAged: modifiers(1), old: modifiers(2), venerable: modifiers(3) },
  classes: standardClasses('Wizard', 'Rogue'),
  races: coreRaces(CLASS_COLUMNS),
};
