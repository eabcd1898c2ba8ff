/** The chance of dying at each age, in whole years. */
export interface Odds {
  /** The chance of dying at each age, lowest age first. The chances sum to 1. */
  readonly distribution: readonly { readonly age: number; readonly probability: number }[];
  /** The age given is past every one that the dice allow, so death comes at that age. */
  readonly overdue: boolean;
}

/** Rounding must not move a percentile that falls exactly on an age. */
const ROUNDING = 1e-9;

/** The odds for a character who has lived to an age, from the weight of each age of death. */
export function oddsFromAge(weights: ReadonlyMap<number, number>, reached: number): Odds {
  const left = [...weights].filter(([age, weight]) => age >= reached && weight > 0).sort(([a], [b]) => a - b);
  const total = left.reduce((sum, [, weight]) => sum + weight, 0);
  if (total === 0) return { distribution: [{ age: reached, probability: 1 }], overdue: true };
  return { distribution: left.map(([age, weight]) => ({ age, probability: weight / total })), overdue: false };
}

export function meanAge({ distribution }: Odds): number {
  return distribution.reduce((sum, { age, probability }) => sum + age * probability, 0);
}

/** The first age by which this share of lives has ended. */
export function percentile({ distribution }: Odds, share: number): number {
  let ended = 0;
  for (const { age, probability } of distribution) {
    ended += probability;
    if (ended >= share - ROUNDING) return age;
  }
  return distribution.at(-1)?.age ?? 0;
}

export function chanceOfReaching({ distribution }: Odds, target: number): number {
  return distribution.reduce((sum, { age, probability }) => (age >= target ? sum + probability : sum), 0);
}
