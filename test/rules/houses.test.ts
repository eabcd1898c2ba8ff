import { expect, test } from 'vitest';
import { firstNamesOf } from '../../src/rules/first-names.js';
import {
  familyPaceOf,
  isOfChildbearingAge,
  rollAgeOfSpouse,
  rollNameOfChild,
  rollPeril,
  rollWaitInBeats,
} from '../../src/rules/houses.js';
import { RULESET_IDS } from '../../src/rules/ruleset.js';
import { builtInRuleset } from '../../src/rules/rulesets/index.js';

const raceOf = (rules: string, name: string) => builtInRuleset(rules).raceNames.get(name).livesAs;
const aged = (name: string, age: number) => ({ age, pace: familyPaceOf(raceOf('1e', name)) });
const faces =
  (...given: number[]) =>
  (count: number, sides: number) => ({ sides, faces: given.splice(0, count) });

test.each([
  ['1e', 'human', { ofAge: 21, beat: 1, settled: 41 }],
  ['1e', 'dwarf', { ofAge: 51, beat: 5, settled: 151 }],
  ['3.5', 'elf', { ofAge: 110, beat: 3.25, settled: 175 }],
  ['3.5', 'human', { ofAge: 18, beat: 1, settled: 38 }],
  ['1e', 'half-orc', { ofAge: 18, beat: 0.75, settled: 33 }],
])('the pace of a %s %s', (rules, name, pace) => {
  expect(familyPaceOf(raceOf(rules, name))).toMatchObject(pace);
});

test('no race of any ruleset is of age under 18, or Settled after it is Old', () => {
  const tempos = RULESET_IDS.map(builtInRuleset).flatMap(({ races }) => races.map(familyPaceOf));
  expect(tempos.length).toBeGreaterThan(50);
  expect(tempos.filter(({ ofAge, settled, old }) => ofAge < 18 || settled > old)).toEqual([]);
});

test.each([
  ['human', 25, 'human', 23, true],
  ['human', 50, 'human', 40, true],
  ['human', 50, 'human', 41, false],
  ['human', 61, 'human', 30, false],
  ['human', 25, 'human', 20, false],
  ['human', 40, 'elf', 700, true],
  ['human', 41, 'elf', 200, false],
])('a %s of %i and a %s of %i hold a hearth: %s', (one, age, other, otherAge, holds) => {
  expect(isOfChildbearingAge(aged(one, age), aged(other, otherAge))).toBe(holds);
});

test('a wait is a day of its last beat', () => {
  expect(rollWaitInBeats(faces(3, 2, 100), 'child', 365).days).toBe(4 * 365 + 100);
  expect(rollWaitInBeats(faces(1, 1), 'match', 365).days).toBe(1);
});

test('a spouse is 1d6 − 1 beats younger, but of age', () => {
  const ages = [rollAgeOfSpouse(faces(3), aged('dwarf', 90)), rollAgeOfSpouse(faces(6), aged('human', 23))];
  expect(ages.map(({ age }) => age)).toEqual([80, 21]);
});

test('peril strikes on 1 at coming of age, and on 1 or 2 at Settled, of a d8 or a d4', () => {
  expect([1, 2].map((face) => rollPeril(faces(face), 'mild', 'ofAge').strikes)).toEqual([true, false]);
  expect([2, 3].map((face) => rollPeril(faces(face), 'mild', 'settled').strikes)).toEqual([true, false]);
  expect(['mild', 'historical'].map((peril) => rollPeril(faces(1), peril, 'ofAge').step.dice.sides)).toEqual([8, 4]);
});

test("a child has a forebear's name on 1 or 2", () => {
  expect([2, 3].map((face) => rollNameOfChild(faces(face, 1), ['Osric'], ['Ela']).name)).toEqual(['Osric', 'Ela']);
});

test('four lists have a hundred names each, and a spouse takes one from the other half', () => {
  const lists = ['human', 'wood elf', 'dwarf', 'gnome'].map((name) => firstNamesOf(raceOf('1e', name)));
  expect(lists.map((list) => new Set(list).size)).toEqual([100, 100, 100, 100]);
  expect(new Set(lists.flat()).size).toBe(400);
  const forMaud = firstNamesOf(raceOf('1e', 'human'), 'Maud');
  expect([forMaud.includes('Hugh'), forMaud.includes('Joan')]).toEqual([true, false]);
});
