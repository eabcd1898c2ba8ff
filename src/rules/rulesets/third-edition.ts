import { RULING_NOTE } from '../../reply.js';
import type { LayerInput, RaceInput } from '../layer-schema.js';
import { type Family, familyAsOneRace, standardClasses } from './race-families.js';
import { ageFields, type CategoryStartAges } from './second-edition.js';

/** A race's category ages, its starting-age dice for each group in `ClassColumns`, and its dice for a death age. */
type RaceRow = readonly [ages: CategoryStartAges, training: readonly [string, string, string], deathDice: string];

/** The classes in each of the three columns: the self-taught, the trained and the learned. */
type ClassColumns = readonly (readonly string[])[];

const CLASS_COLUMNS: ClassColumns = [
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

function coreRaces(columns: ClassColumns): RaceInput[] {
  return Object.entries(CORE_RACES).map(([family, row]) => ({
    ...familyAsOneRace(family as Family),
    ...raceFromRow(columns, row),
  }));
}

function ageModifiers(by: number): { scores: Record<string, number> } {
  return { scores: { str: -by, dex: -by, con: -by, int: 1, wis: 1, cha: 1 } };
}

export const THIRD_EDITION: LayerInput = {
  name: 'D&D 3.5',
  categories: {
    mature: { name: 'Adult' },
    middleAged: ageModifiers(1),
    old: ageModifiers(2),
    venerable: ageModifiers(3),
  },
  classes: standardClasses('Wizard', 'Rogue'),
  races: coreRaces(CLASS_COLUMNS),
};

// The figures are from Paizo's Pathfinder Reference Document, with the errata for the aasimar and the tiefling.

const PATHFINDER_ONLY_CLASSES: ClassColumns = [
  ['Oracle'],
  ['Cavalier', 'Gunslinger', 'Summoner', 'Witch'],
  ['Alchemist', 'Inquisitor', 'Magus'],
];
export const PATHFINDER_CLASS_COLUMNS = CLASS_COLUMNS.map((names, index) => [
  ...names,
  ...(PATHFINDER_ONLY_CLASSES[index] ?? []),
]);

// biome-ignore format: a table
const PATHFINDER_RACE_ROWS: Readonly<Record<string, RaceRow>> = {
  'Catfolk Changeling Merfolk Suli Tengu Vishkanya':     [[15, 35, 53, 70],     ['1d4', '1d6', '2d6'],  '2d20'],
  'Goblin Grippli Kobold Orc Ratfolk Strix':             [[12, 20, 30, 40],     ['1d4', '1d6', '2d6'],  '1d20'],
  'Hobgoblin Vanara':                                    [[14, 30, 45, 60],     ['1d4', '1d6', '2d6'],  '2d10'],
  Kitsune:                                               [[15, 32, 50, 65],     ['1d4', '1d6', '2d6'],  '3d12'],
  'Fetchling Gillman':                                   [[20, 62, 93, 125],    ['1d6', '2d6', '3d6'],  '3d20'],
  Nagaji:                                                [[20, 60, 90, 120],    ['1d6', '2d6', '3d6'],  '3d20'],
  Duergar:                                               [[40, 125, 188, 250],  ['3d6', '5d6', '7d6'],  '2d100'],
  Svirfneblin:                                           [[40, 100, 150, 200],  ['4d6', '6d6', '9d6'],  '3d100'],
  Wayang:                                                [[40, 100, 150, 200],  ['4d6', '5d6', '6d6'],  '1d100'],
  'Aasimar Tiefling':                                    [[20, 35, 53, 70],     ['4d6', '6d6', '8d6'],  '2d20'],
  'Ifrit Oread Samsaran Sylph Undine':                   [[60, 150, 200, 250],  ['4d6', '6d6', '8d6'],  '6d100'],
  'Drow Dhampir':                                        [[110, 175, 263, 350], ['4d6', '6d6', '10d6'], '4d100'],
};

const RACES_WITH_RULING = ['Aasimar', 'Tiefling', 'Dhampir'];

const pathfinderRaces = Object.entries(PATHFINDER_RACE_ROWS).flatMap(([names, row]) =>
  names.split(' ').map((name) => ({
    name,
    ...raceFromRow(PATHFINDER_CLASS_COLUMNS, row),
    note: RACES_WITH_RULING.includes(name) ? RULING_NOTE : undefined,
  })),
);

export const PATHFINDER: LayerInput = {
  ...THIRD_EDITION,
  name: 'Pathfinder 1st edition',
  classes: [...standardClasses('Wizard', 'Rogue'), ...PATHFINDER_ONLY_CLASSES.flat().map((name) => ({ name }))],
  races: [...coreRaces(PATHFINDER_CLASS_COLUMNS), ...pathfinderRaces],
};
