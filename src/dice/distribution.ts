import { type DiceTerm, type Formula, faceValues } from './formula.js';

interface Chance {
  readonly value: number;
  readonly probability: number;
}

interface Weights {
  readonly min: number;
  readonly weights: Float64Array;
}

function addDie({ min, weights }: Weights, term: DiceTerm): Weights {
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
export function distributionOf({ constant, terms }: Formula): Chance[] {
  const dice = terms.flatMap((term) => Array<DiceTerm>(term.count).fill(term));
  const { min, weights } = dice.reduce(addDie, { min: constant, weights: Float64Array.of(1) });
  return [...weights]
    .map((probability, index) => ({ value: min + index, probability }))
    .filter(({ probability }) => probability > 0);
}
