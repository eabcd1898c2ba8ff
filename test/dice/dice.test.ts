import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Refusal } from '../../src/common/refusal.js';
import { distributionOf } from '../../src/dice/distribution.js';
import { enteredDice } from '../../src/dice/entered.js';
import { formatFormula, formulaRange, parseFormula, rollFormula } from '../../src/dice/formula.js';
import { randomSeed, seededRoller } from '../../src/dice/roller.js';
import { enumerate } from '../support/dice.js';
import { resultOrRefusal } from '../support/refusal.js';

describe('seeded dice', () => {
  test('a pinned seed gives pinned dice, in every release', () => {
    const roll = seededRoller('9f3c41d07ab2');
    expect([100, 10, 20, 365, 30].map((sides) => roll(1, sides).faces[0])).toMatchInlineSnapshot(`
      [
        76,
        6,
        3,
        320,
        10,
      ]
    `);
  });

  test.each([4, 6, 8, 10, 12, 20, 30, 100, 365])('the first d%i of many seeds is uniform', (sides) => {
    const each = 100;
    const counts = Array(sides).fill(0);
    for (let seed = 0; seed < sides * each; seed++) counts[seededRoller(`${seed}`)(1, sides).faces[0] - 1]++;
    const chiSquared = counts.reduce((sum, count) => sum + (count - each) ** 2 / each, 0);
    expect(counts).toHaveLength(sides);
    expect(chiSquared).toBeLessThan(sides - 1 + 4 * Math.sqrt(2 * (sides - 1)));
  });

  test('every roll gets a seed of its own', () => {
    expect(new Set(Array.from({ length: 1000 }, randomSeed)).size).toBe(1000);
  });
});

describe('entered dice', () => {
  const first = (typed: string, sides: number) => enteredDice(typed).before(seededRoller('x'))(1, sides).faces[0];

  test('00 is 100, and 0 is the top face of a d10, d20 or d100', () => {
    expect([first('00', 100), first('0', 100), first('0', 10), first('0', 20), first('07', 100)]).toEqual([
      100, 100, 10, 20, 7,
    ]);
  });

  test.each([
    ['0', 6],
    ['7', 6],
    ['00', 20],
  ])('%s is refused for a d%i, naming the die', (typed, sides) => {
    expect(() => first(typed, sides)).toThrow(`is a d${sides}`);
  });

  test('missing faces are rolled, and only the typed ones are marked', () => {
    expect(enteredDice('3, 4').before(seededRoller('x'))(5, 6)).toMatchObject({
      entered: 2,
      faces: { length: 5, 0: 3, 1: 4 },
    });
  });

  test('a face too many is refused, naming the last die', () => {
    const entered = enteredDice('3 4');
    entered.before(seededRoller('x'))(1, 8);
    expect(entered.finish).toThrow(/uses 1 die, the last a d8/);
  });
});

describe('dice notation', () => {
  test.each([
    ['2D6', '2d6'],
    ['d10–1', '1d10-1'],
    ['2d4 + 20', '20+2d4'],
    ['20+1d4', '20+1d4'],
    ['d%', '1d100'],
    ['1d4 × 10', '1d4x10'],
    ['−1d12', '-1d12'],
    ['2 d 6', '2d6'],
    ['1d8 + -2', '1d8-2'],
    ['1d8+(-2)', '1d8-2'],
    ['1d8 - -2', '2+1d8'],
    ['+3', '3'],
    ['1,000', '1000'],
    ['100d6', '100d6'],
  ])('%s reads as %s', (typed, clean) => {
    expect(formatFormula(parseFormula(typed))).toBe(clean);
  });

  test.each(['101d6', '60d6+41d4', '0d6', 'd0', 'd1001', '2d', '1 2', '2d6 3', '2d6d6', '1.5', 'two', ''])(
    '%j is refused',
    (typed) => {
      expect(() => parseFormula(typed)).toThrow(Refusal);
    },
  );

  test('any text is refused, or reads as dice that roll within their range and write back the same', () => {
    const text = fc.string({ unit: fc.constantFrom(...'0123456789dD%+-–x ,'), maxLength: 10 });
    fc.assert(
      fc.property(text, (typed) => {
        const formula = resultOrRefusal(() => parseFormula(typed));
        if (formula instanceof Refusal) return;
        const { total } = rollFormula(seededRoller(typed), formula);
        expect(total).toBeGreaterThanOrEqual(formulaRange(formula).min);
        expect(total).toBeLessThanOrEqual(formulaRange(formula).max);
        expect(formulaRange(parseFormula(formatFormula(formula)))).toEqual(formulaRange(formula));
      }),
      { numRuns: 3000 },
    );
  });

  test.each(['3d6', '20-2d4+1d8', '2d4x10-1d6', '7'])('the convolution of %s equals brute force', (typed) => {
    const formula = parseFormula(typed);
    const exact = enumerate((roller) => rollFormula(roller, formula).total);
    const convolved = distributionOf(formula);
    expect(convolved).toHaveLength(exact.size);
    for (const { value, probability } of convolved) expect(probability).toBeCloseTo(exact.get(value), 12);
  });
});
