import { type DiceTerm, type Formula, faceValue, faceValues, formulaRange } from './formula.js';
import { type Roller, sumOf } from './roller.js';

const RANDOM_RESOLUTION = 2 ** 30;

/**
 * A roller for one formula whose total always reaches `least`. Each set of faces that does so is as likely as any
 * other, just as if the formula were rolled until it did, which for 4d100 to reach 400 would take 100 million tries.
 *
 * It counts how far each die falls short of its best. `fits[i][room]` is in proportion to the chance that the dice from
 * the i-th on fall short by no more than `room` between them, and a face is weighted by the room that it leaves.
 */
export function rollerReaching(roller: Roller, formula: Formula, minTotal: number): Roller {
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
    const drawn = (total * (sumOf(roller(1, RANDOM_RESOLUTION)) - 1)) / RANDOM_RESOLUTION;
    const face = bounds.findIndex((bound) => bound > drawn) + 1;
    slack -= best - faceValue(term, face);
    return face;
  });
  return (count, sides) => ({ sides, faces: faces.splice(0, count) });
}
