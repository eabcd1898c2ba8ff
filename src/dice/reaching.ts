import { type DiceTerm, type Formula, faceValue, faceValues, formulaRange } from './formula.js';
import { type Roller, sumOfFaces } from './roller.js';

const RANDOM_RESOLUTION = 2 ** 30;

/**
 * Returns a roller for one formula whose total is at least `minTotal`. Every qualifying set of faces is equally likely,
 * as if the formula were rerolled until it qualified, which for 400 on 4d100 would take 100 million tries.
 *
 * `slack` is how far the dice may still fall short of their maximum. For each die, `after[n]` is proportional to the
 * chance that the later dice fall short by at most n in total. Each face is weighted by `after` at the slack it leaves.
 */
export function rollerWithMinimum(roller: Roller, formula: Formula, minTotal: number): Roller {
  const dice = formula.terms.flatMap((term) => Array<DiceTerm>(term.count).fill(term));
  let slack = formulaRange(formula).max - minTotal;
  let laterWeights: readonly number[] = Array<number>(slack + 1).fill(1);
  const weightsByDie = dice.toReversed().map((term) => {
    const after = laterWeights;
    const pip = Math.abs(term.times);
    const sums: number[] = [];
    after.forEach((weight, at) => {
      sums.push(weight + (sums[at - pip] ?? 0) - (after[at - pip * term.sides] ?? 0));
    });
    laterWeights = sums;
    return { term, after };
  });

  const faces = weightsByDie.toReversed().map(({ term, after }) => {
    const values = faceValues(term);
    const best = Math.max(...values);
    let total = 0;
    const bounds = values.map((value) => {
      total += after[slack - (best - value)] ?? 0;
      return total;
    });
    const drawn = (total * (sumOfFaces(roller(1, RANDOM_RESOLUTION)) - 1)) / RANDOM_RESOLUTION;
    const face = bounds.findIndex((bound) => bound > drawn) + 1;
    slack -= best - faceValue(term, face);
    return face;
  });
  return (count, sides) => ({ sides, faces: faces.splice(0, count) });
}
