import { parseFormula } from '../../dice/formula.js';
import type { LayerInput, RaceInput } from '../layer-schema.js';
import type { FateCheckRules } from '../ruleset.js';
import { FIRST_EDITION_CATEGORIES, FIRST_EDITION_CAUSES } from './first-edition.js';
import { type Family, familyAsOneRace, standardClasses } from './race-families.js';

const FAMILY_COLUMNS: readonly Family[] = ['Human', 'Dwarf', 'Elf', 'Gnome', 'Half-elf', 'Halfling', 'Half-orc'];

// biome-ignore format: a table
const STARTING_AGES: Readonly<Record<string, readonly (string | null)[]>> = {
  Assassin:    ['20+1d4', '27+1d4', '14+2d4', '20+1d4',  '16+2d4', null,     '37+1d6'],
  Bard:        ['25+1d4', null,     null,     null,      '33+1d4', null,     null],
  Cleric:      ['20+1d4', '57+2d4', '38+1d8', '48+1d10', '28+1d6', null,     '30+1d6'],
  Druid:       ['22+1d4', null,     null,     null,      '30+1d6', '36+1d8', null],
  Fighter:     ['14+1d4', '16+1d4', '15+1d4', '15+1d4',  '18+1d4', '17+1d4', '25+1d6'],
  Illusionist: ['29+2d8', null,     null,     '21+2d6',  null,     null,     null],
  Mage:        ['24+2d8', null,     '22+2d4', null,      '23+2d6', null,     null],
  Monk:        ['23+1d4', null,     null,     null,      null,     null,     null],
  Paladin:     ['19+1d4', null,     null,     null,      null,     null,     null],
  Ranger:      ['17+1d4', null,     '18+1d4', null,      '21+1d4', null,     null],
  Thief:       ['18+1d4', '25+1d4', '12+2d4', '18+1d4',  '14+2d4', '29+1d6', '35+1d6'],
};

/** Builds a race under Smolensk's rules, in which every race ages as a human does. */
function race(family: Family, column: number): RaceInput {
  return {
    ...familyAsOneRace(family),
    youngAdult: { from: 14 },
    mature: { from: 21 },
    middleAged: { from: 41 },
    old: { from: 61 },
    venerable: { from: 91 },
    startingAges: Object.fromEntries(Object.entries(STARTING_AGES).map(([name, row]) => [name, row[column] ?? null])),
  };
}

const CHECK_MONTH_DICE =
  '5d12 5d10 4d12 5d8 4d10 3d12 4d8 5d6 3d10 4d6 3d8 2d12 5d4 2d10 3d6 4d4 2d8 3d4 2d6 1d12 1d10 2d4 1d8 1d6 1d4';

export const TAO_CHECKS: FateCheckRules = {
  kind: 'fateChecks',
  firstAge: 61,
  baseChance: 80,
  lines: CHECK_MONTH_DICE.split(' ').map(parseFormula),
  // The source names only the first three lines and the last; docs/rules.md says how the rest were found.
  reconstructed: { from: 4, to: 24 },
};

/** The rules of Alexis Smolensk's "Aging". */
export const TAO: LayerInput = {
  name: 'Tao of D&D (Alexis Smolensk)',
  categories: FIRST_EDITION_CATEGORIES,
  classes: standardClasses('Mage', 'Thief'),
  multiClass: { rule: 'sum', extraDice: '1d6' },
  causes: FIRST_EDITION_CAUSES,
  races: FAMILY_COLUMNS.map(race),
};
