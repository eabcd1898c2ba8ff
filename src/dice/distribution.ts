import { type DiceTerm, type Formula, faceValue, faceValues, formulaRange } from './formula.js';
import { type Roller, sumOfFaces } from './roller.js';

interface ValueProbability {
  readonly value: number;
  readonly probability: number;
}

interface DistributionWeights {
  readonly min: number;
  readonly weights: Float64Array;
}

function addDie({ min, weights }: DistributionWeights, term: DiceTerm): DistributionWeights {
  const values = faceValues(term);
  const lowest = Math.min(...values);
  const sums = new Float64Array(weights.length + Math.max(...values) - lowest);
  const shares = weights.map((weight) => weight / term.sides);
  for (const value of values) {
    for (let from = 0, to = value - lowest; from < shares.length; from++, to++) {
      sums[to] = (sums[to] ?? 0) + (shares[from] ?? 0);
    }
  }
  return { min: min + lowest, weights: sums };
}

/** Returns the probability of each total that a formula can give, lowest first, by convolving one die at a time. */
export function distributionOf({ constant, terms }: Formula): ValueProbability[] {
  const dice = terms.flatMap((term) => Array<DiceTerm>(term.count).fill(term));
  const { min, weights } = dice.reduce(addDie, { min: constant, weights: Float64Array.of(1) });
  return [...weights]
    .map((probability, index) => ({ value: min + index, probability }))
    .filter(({ probability }) => probability > 0);
}

const RANDOM_RESOLUTION = 2 ** 30;

/**
 * Returns a roller that makes `formula` total at least `minTotal`, for one roll. The odds are the same as rerolling
 * until the total is high enough, which for 400 on 4d100 would take 100 million tries.
 *
 * The faces are picked one at a time. `slack` is how far the remaining dice may fall short of their maximum in total.
 * A face is weighted by `after[n]`, the number of ways for the later dice to stay within the slack n that it leaves.
 */
export function rollerWithMinimum(roller: Roller, formula: Formula, minTotal: number): Roller {
  const dice = formula.terms.flatMap((term) => Array<DiceTerm>(term.count).fill(term));
  let slack = formulaRange(formula).max - minTotal;
  let laterWeights: readonly number[] = Array<number>(slack + 1).fill(1);
  const weightsByDie = dice.toReversed().map((term) => {
    const after = laterWeights;
    const faceStep = Math.abs(term.times);
    const sums: number[] = [];
    after.forEach((weight, at) => {
      sums.push(weight + (sums[at - faceStep] ?? 0) - (after[at - faceStep * term.sides] ?? 0));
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
