import { describe, expect, test } from 'vitest';
import { CALENDARS } from '../../src/calendar/built-in.js';
import { formatDayOfYear } from '../../src/calendar/format.js';
import { formatFormula } from '../../src/dice/formula.js';
import { categoryNameAt } from '../../src/rules/categories.js';
import { rollDayOfYear, rollDeathAge } from '../../src/rules/death-age.js';
import { builtInRuleset } from '../../src/rules/rulesets/index.js';
import { faces } from '../support/dice.js';

const raceIn = (id: string, name: string) => builtInRuleset(id).raceNames.get(name).livesAs;
const roll = (id: string, race: string, ...dice: number[]) =>
  rollDeathAge(faces(...dice), builtInRuleset(id), raceIn(id, race));

// biome-ignore format: a table
const LIFESPANS = [
  // race, the first year of each category, the last year, myworld's steps, 1e's steps
  ['Dwarf',          [35, 51, 151, 251, 351],     450,  [1, 1],   [10, 10]],
  ['Mountain Dwarf', [40, 61, 176, 276, 401],     525,  [10, 10], [10, 10]],
  ['Aquatic Elf',    [75, 151, 451, 701, 1001],   1200, [20, 10], [20, 10]],
  ['Drow Elf',       [50, 101, 401, 601, 801],    1000, [20, 10], [10, 10]],
  ['Gray Elf',       [150, 251, 651, 1001, 1501], 2000, [20, 20], [20, 20]],
  ['High Elf',       [100, 176, 551, 876, 1201],  1600, [20, 20], [20, 20]],
  ['Wood Elf',       [75, 151, 501, 801, 1101],   1350, [20, 10], [20, 10]],
  ['Gnome',          [50, 91, 301, 451, 601],     750,  [10, 10], [10, 10]],
  ['Half-elf',       [24, 41, 101, 176, 251],     325,  [10, 1],  [1, 1]],
  ['Halfling',       [22, 34, 69, 102, 145],      199,  [1, 1],   [1, 1]],
  ['Half-orc',       [12, 16, 31, 46, 61],        80,   [1, 1],   [1, 1]],
  ['Human',          [14, 21, 41, 61, 91],        120,  [1, 1],   [1, 1]],
];

describe.each(LIFESPANS)('%s', (race, firsts, last, myworldSteps, bookSteps) => {
  test.each([
    ['myworld', myworldSteps],
    ['1e', bookSteps],
  ])(
    '%s: both edges of each d100 row start from the right age, with the right step and fine die',
    (id, [old, venerable]) => {
      const rows = [
        [1, 10, firsts[3], 1, old],
        [11, 25, firsts[4] - 1, -1, old],
        [26, 60, firsts[4], 1, venerable],
        [61, 90, last, -1, venerable],
        [91, 100, last, 1, venerable],
      ];
      for (const [low, high, start, sign, step] of rows) {
        const fine = step === 1 ? 0 : 2 * (id === '1e' ? sign : -1);
        const expected = start + sign * 3 * step + fine;
        expect([roll(id, race, low, 3, 2).age, roll(id, race, high, 3, 2).age]).toEqual([expected, expected]);
        expect(roll(id, race, low, 3, 2).note !== undefined).toBe(
          id === 'myworld' && step !== bookSteps[low < 26 ? 0 : 1],
        );
      }
    },
  );

  test('each category starts on its first year; the young count as Young adult and the very old as Venerable', () => {
    const names = ['Young adult', 'Mature', 'Middle aged', 'Old', 'Venerable'];
    const at = (age: number) => categoryNameAt(builtInRuleset('myworld'), raceIn('myworld', race), age);
    expect(firsts.map(at)).toEqual(names);
    expect([...firsts.map((age) => at(age - 1)), at(last + 500)]).toEqual(['Young adult', ...names]);
  });
});

test.each([
  ['Dwarf', 'Dwarf', 'Hill Dwarf, Krynn Hill Dwarf, Aghar, Gully Dwarf, dwarves, DWARFS'],
  ['Mountain Dwarf', 'Dwarf', 'Krynn Mountain Dwarf, Duergar, Gray Dwarf, grey dwarves'],
  ['Aquatic Elf', 'Elf', 'Dimernesti, Dagonesti, Dargonesti, Sea Elf'],
  ['Drow Elf', 'Elf', 'Drow, Dark Elf'],
  ['Gray Elf', 'Elf', 'Valley Elf, Irda, grey elves, gray—elf'],
  ['High Elf', 'Elf', 'Qualinesti, Silvanesti, Elf, elves'],
  ['Wood Elf', 'Elf', 'Wild Elf, Grugach, Kagonesti, Sylvan Elf'],
  ['Gnome', 'Gnome', 'Deep Gnome, Svirfneblin, Tinker Gnome, Rock Gnome, Forest Gnome, gnomes'],
  ['Half-elf', 'Half-elf', 'HALF ELF, halfelf, half–elves, “half-elf”'],
  ['Halfling', 'Halfling', 'Kender, Hobbit, Stout, Tallfellow, Hairfoot'],
  ['Human', 'Human', 'Hengeyokai, Korobokuru, Spirit Folk, Minotaur, Trollborn, humans'],
])('these live as %s, and as %s where a ruleset has one row a family: %s', (lifespan, family, names) => {
  for (const name of names.split(', ')) {
    expect(['myworld', 'tao', '2e', '3.5'].map((id) => raceIn(id, name).name)).toEqual([
      lifespan,
      family,
      family,
      family,
    ]);
  }
});

test.each([
  ['2e', 'Dwarf', [125, 167, 250], '250+2d100'],
  ['2e', 'Elf', [175, 233, 350], '350+4d100'],
  ['2e', 'Gnome', [100, 133, 200], '200+3d100'],
  ['2e', 'Half-elf', [62, 83, 125], '125+3d20'],
  ['2e', 'Halfling', [50, 67, 100], '100+1d100'],
  ['2e', 'Human', [45, 60, 90], '90+2d20'],
  ['3.5', 'Human', [35, 53, 70], '70+2d20'],
  ['3.5', 'Dwarf', [125, 188, 250], '250+2d100'],
  ['3.5', 'Elf', [175, 263, 350], '350+4d100'],
  ['3.5', 'Gnome', [100, 150, 200], '200+3d100'],
  ['3.5', 'Half-elf', [62, 93, 125], '125+3d20'],
  ['3.5', 'Half-orc', [30, 45, 60], '60+2d10'],
  ['3.5', 'Halfling', [50, 75, 100], '100+5d20'],
])('%s: %s changes category at %j and dies at %s', (id, name, firsts, dice) => {
  const race = raceIn(id, name);
  const edges = firsts.flatMap((age) => [age - 1, age]).map((age) => categoryNameAt(builtInRuleset(id), race, age));
  expect(edges).toEqual(['Adult', 'Middle aged', 'Middle aged', 'Old', 'Old', 'Venerable']);
  expect(formatFormula(race.deathAge)).toBe(dice);
  expect(roll(id, name, 2, 2, 2, 2, 2).age).toBe(firsts[2] + 2 * race.deathAge.terms[0].count);
});

test.each([
  ['gregorian', 365, 60, '1 March'],
  ['gregorian', 365, 365, '31 December'],
  ['harptos', 365, 214, '1 Eleasis'],
  ['greyhawk', 364, 7, '7 Needfest'],
  ['krynn', 336, 336, '28 Frostkolt'],
])('%s rolls a d%i for the day, never a leap day: %i is %s', (id, sides, face, expected) => {
  const { day, step } = rollDayOfYear(faces(face), CALENDARS[id]);
  expect([step.dice.sides, formatDayOfYear(CALENDARS[id], day)]).toEqual([sides, expected]);
});
