import { RULING_NOTE } from '../../reply.js';
import type { LayerInput } from '../layer-schema.js';
import { standardClasses } from './peoples.js';
import {
  CLASS_COLUMNS,
  type ClassColumns,
  coreRaces,
  type RaceRow,
  raceFromRow,
  THIRD_EDITION,
} from './third-edition.js';

// The figures are from Paizo's Pathfinder Reference Document, with the errata for the aasimar and the tiefling.

const MORE_CLASSES: ClassColumns = [
  ['Oracle'],
  ['Cavalier', 'Gunslinger', 'Summoner', 'Witch'],
  ['Alchemist', 'Inquisitor', 'Magus'],
];
export const ALL_CLASSES = CLASS_COLUMNS.map((names, index) => [...names, ...(MORE_CLASSES[index] ?? [])]);

// biome-ignore format: a table
const MORE_RACES: Readonly<Record<string, RaceRow>> = {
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

const moreRaces = Object.entries(MORE_RACES).flatMap(([names, row]) =>
  names.split(' ').map((name) => ({
    name,
    ...raceFromRow(ALL_CLASSES, row),
    note: RACES_WITH_RULING.includes(name) ? RULING_NOTE : undefined,
  })),
);

export const PATHFINDER: LayerInput = {
  ...THIRD_EDITION,
  name: 'Pathfinder 1st edition',
  classes: [...standardClasses('Wizard', 'Rogue'), ...MORE_CLASSES.flat().map((name) => ({ name }))],
  races: [...coreRaces(ALL_CLASSES), ...moreRaces],
};
