import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scoresAlreadyAged, scoresAtAge } from '../../src/rules/aged-scores.js';
import { scoreAdjustmentsAt } from '../../src/rules/categories.js';
import { RULESET_IDS } from '../../src/rules/ruleset.js';
import { builtInRuleset } from '../../src/rules/rulesets/index.js';
import { formatScoreChanges, formatScores, parseStrength } from '../../src/rules/scores.js';

const human = (id: string) => builtInRuleset(id).raceNames.get('human').livesAs;
const grow = (id: string, aged, ...ages: number[]) =>
  ages.reduce((now, age) => scoresAtAge(builtInRuleset(id), human(id), now, { age, lived: age }), aged);
const through = (id: string, scores: object, ...ages: number[]) =>
  formatScores(grow(id, { scores, steps: {} }, ...ages).scores);

test.each([
  ['tao', 5, 'Con +1, Wis −1'],
  ['tao', 21, 'Str +1, Con +1'],
  ['myworld', 41, 'Int +1, Wis +1'],
  ['myworld', 61, 'Str −2, Dex −2, Con −1, Int +1, Wis +2'],
  ['1e', 91, 'Str −3, Dex −3, Con −2, Int +2, Wis +3'],
  ['2e', 44, ''],
  ['2e', 90, 'Str −4, Dex −3, Con −3, Int +2, Wis +3'],
  ['3.5', 53, 'Str −3, Dex −3, Con −3, Int +2, Wis +2, Cha +2'],
  ['3.5', 70, 'Str −6, Dex −6, Con −6, Int +3, Wis +3, Cha +3'],
])('%s: a new human of %i has %j', (id, age, changes) => {
  expect(formatScoreChanges(scoreAdjustmentsAt(builtInRuleset(id), human(id), age))).toBe(changes);
});

test('myworld raises no score past 18 but Wisdom, and lowers none below 3', () => {
  expect(through('myworld', { str: 18, dex: 4, int: 18, wis: 18 }, 91)).toBe('Str 14, Dex 3, Int 18, Wis 21');
  expect(through('myworld', { con: 19, dex: 2 }, 21)).toBe('Dex 2, Con 19');
});

test('tao has no ceiling, and a floor of 1', () => {
  expect(through('tao', { dex: 2, int: 18 }, 91)).toBe('Dex 1, Int 20');
});

test('growing younger takes back only what a step really changed, and growing older applies it again', () => {
  expect([[61], [61, 30], [61, 30, 61]].map((ages) => through('myworld', { dex: 4 }, ...ages))).toEqual([
    'Dex 3',
    'Dex 4',
    'Dex 3',
  ]);
});

test('exceptional Strength ignores a gain, is halved in Middle age, becomes 17 in Old age, and comes back with youth', () => {
  const strength = (...ages: number[]) => through('myworld', parseStrength('18/75'), ...ages);
  expect([strength(21), strength(41), strength(61), strength(91)]).toEqual([
    'Str 18/75',
    'Str 18/38',
    'Str 17',
    'Str 16',
  ]);
  expect([strength(91, 41), strength(91, 21)]).toEqual(['Str 18/38', 'Str 18/75']);
  expect([through('1e', parseStrength('18/00'), 21), through('1e', parseStrength('18/00'), 41)]).toEqual([
    'Str 18/00',
    'Str 18/50',
  ]);
});

test.each(['17/50', '18/0', '18/101', '31', '0', 'strong'])('a Strength of %s is refused', (typed) => {
  expect(() => parseStrength(typed)).toThrow(/str: must be/);
});

test('in 2e, Intelligence and Wisdom follow the years lived', () => {
  const aged = scoresAtAge(
    builtInRuleset('2e'),
    human('2e'),
    { scores: { str: 10, int: 10, wis: 10 }, steps: {} },
    { age: 65, lived: 20 },
  );
  expect(formatScores(aged.scores)).toBe('Str 7, Int 10, Wis 10');
});

test('scores that were already adjusted stay as given, and youth takes the usual steps back', () => {
  const aged = scoresAlreadyAged(
    builtInRuleset('myworld'),
    human('myworld'),
    { str: 18, con: 12 },
    { age: 65, lived: 65 },
  );
  expect(formatScores(aged.scores)).toBe('Str 18, Con 12');
  expect(formatScores(grow('myworld', aged, 30).scores)).toBe('Str 18, Con 14');
});

test('scores depend on the age reached, not on the way there', () => {
  const score = fc.integer({ min: 1, max: 25 });
  const ages = fc.array(fc.integer({ min: 0, max: 130 }), { minLength: 1 });
  fc.assert(
    fc.property(
      fc.constantFrom(...RULESET_IDS),
      fc.record({ str: score, dex: score, con: score, wis: score }),
      ages,
      (id, scores, way) => {
        expect(through(id, scores, ...way)).toBe(through(id, scores, way.at(-1)));
      },
    ),
  );
});
