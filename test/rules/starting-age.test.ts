import { expect, test } from 'vitest';
import { formulaRange, parseFormula } from '../../src/dice/formula.js';
import { parseClasses } from '../../src/rules/class-names.js';
import { builtInRuleset } from '../../src/rules/rulesets/index.js';
import { rollStartingAge } from '../../src/rules/starting-age.js';
import { faces } from '../support/dice.js';

const lowest = (count: number, sides: number) => ({ sides, faces: Array(count).fill(1) });
const highest = (count: number, sides: number) => ({ sides, faces: Array(count).fill(sides) });

function roll(roller, id: string, race: string, classes?: string) {
  const ruleset = builtInRuleset(id);
  return rollStartingAge(roller, ruleset, ruleset.raceNames.get(race), parseClasses(ruleset, classes)).age;
}

const RACES = ['Dwarf', 'Elf', 'Gnome', 'Half-elf', 'Halfling', 'Half-orc', 'Human'];

// biome-ignore format: a table
const TABLE = [
  ['tao', 'assassin',    '27+1d4 14+2d4 20+1d4 16+2d4 - 37+1d6 20+1d4'],
  ['tao', 'bard',        '- - - 33+1d4 - - 25+1d4'],
  ['tao', 'cleric',      '57+2d4 38+1d8 48+1d10 28+1d6 - 30+1d6 20+1d4'],
  ['tao', 'druid',       '- - - 30+1d6 36+1d8 - 22+1d4'],
  ['tao', 'fighter',     '16+1d4 15+1d4 15+1d4 18+1d4 17+1d4 25+1d6 14+1d4'],
  ['tao', 'illusionist', '- - 21+2d6 - - - 29+2d8'],
  ['tao', 'MU',          '- 22+2d4 - 23+2d6 - - 24+2d8'],
  ['tao', 'monk',        '- - - - - - 23+1d4'],
  ['tao', 'paladin',     '- - - - - - 19+1d4'],
  ['tao', 'ranger',      '- 18+1d4 - 21+1d4 - - 17+1d4'],
  ['tao', 'rogue',       '25+1d4 12+2d4 18+1d4 14+2d4 29+1d6 35+1d6 18+1d4'],
  ['1e', 'cleric',       '250+2d20 500+10d10 300+3d12 40+2d4 - 20+1d4 18+1d4'],
  ['1e', 'druid',        '250+2d20 500+10d10 300+3d12 40+2d4 - 20+1d4 18+1d4'],
  ['1e', 'fighter',      '40+5d4 130+5d6 60+5d4 22+3d4 20+3d4 13+1d4 15+1d4'],
  ['1e', 'bard',         '40+5d4 130+5d6 60+5d4 22+3d4 20+3d4 13+1d4 15+1d4'],
  ['1e', 'paladin',      '40+5d4 130+5d6 60+5d4 22+3d4 20+3d4 13+1d4 17+1d4'],
  ['1e', 'ranger',       '40+5d4 130+5d6 60+5d4 22+3d4 20+3d4 13+1d4 20+1d4'],
  ['1e', 'magic user',   '- 150+5d6 100+2d12 30+2d8 - - 24+2d8'],
  ['1e', 'illusionist',  '- 150+5d6 100+2d12 30+2d8 - - 30+1d6'],
  ['1e', 'thieves',      '75+3d6 100+5d6 80+5d4 22+3d8 40+2d4 20+2d4 18+1d4'],
  ['myworld', 'assassin', '75+3d6 100+5d6 80+5d4 22+3d8 40+2d4 20+2d4 20+1d4'],
  ['myworld', 'monk',    '- - - - - - 21+1d4'],
  ['2e', undefined,      '40+5d6 100+5d6 60+3d12 15+1d6 20+3d4 - 15+1d4'],
  ...['barbarian', 'thief', 'sorcerer'].map((name) => ['3.5', name, '40+3d6 110+4d6 40+4d6 20+1d6 20+2d4 14+1d4 15+1d4']),
  ...['bard', 'fighter', 'paladin', 'ranger'].map((name) => ['3.5', name, '40+5d6 110+6d6 40+6d6 20+2d6 20+3d6 14+1d6 15+1d6']),
  ...['cleric', 'druid', 'monk', 'mage'].map((name) => ['3.5', name, '40+7d6 110+10d6 40+9d6 20+3d6 20+4d6 14+2d6 15+2d6']),
];

test.each(TABLE)(
  '%s, %s: each race rolls its cell from edge to edge, and an empty cell is refused',
  (id, name, row) => {
    row.split(' ').forEach((cell, column) => {
      const race = RACES[column];
      if (cell === '-') expect(() => roll(lowest, id, race, name)).toThrow(/no starting age|no race/);
      else
        expect({ min: roll(lowest, id, race, name), max: roll(highest, id, race, name) }).toEqual(
          formulaRange(parseFormula(cell)),
        );
    });
  },
);

test("an empty cell names the race's classes, and the way round it", () => {
  expect(() => roll(lowest, 'tao', 'kender', 'mage')).toThrow(/Druid, Fighter or Thief.*give age:/);
});

test("tao adds every class's dice in the order typed, and one d6 however many classes", () => {
  expect(roll(faces(4, 6, 6, 1, 1, 5), 'tao', 'half-elf', 'fighter, mage, thief')).toBe(23 + 4 + 12 + 2 + 5);
  expect(() => roll(faces(6), 'tao', 'half-elf', 'fighter/mage')).toThrow(/d4/);
});

test('3.5 goes by the first class typed, and 2e by none', () => {
  expect([roll(highest, '3.5', 'human', 'rogue/wizard'), roll(highest, '3.5', 'human', 'wizard/rogue')]).toEqual([
    19, 27,
  ]);
  expect(roll(highest, '2e', 'human', 'mage/thief')).toBe(19);
});

test('one class under two of its names is refused', () => {
  expect(() => roll(lowest, 'tao', 'elf', 'mage/wizard')).toThrow(/named twice/);
});
