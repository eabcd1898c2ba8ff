import { randomUUID } from 'node:crypto';
import seedrandom from 'seedrandom';

/** The result of rolling one or more dice with the same number of sides. */
export interface DiceRoll {
  readonly sides: number;
  readonly faces: readonly number[];
  /** How many of `faces`, counting from the first, a user rolled with real dice and typed in. */
  readonly entered?: number;
  /** True if the user typed only the total. The faces then divide it evenly, and are not shown. */
  readonly fromTotal?: boolean;
}

export type Roller = (count: number, sides: number) => DiceRoll;

const DRAW_RANGE = 2 ** 32;

/** Returns twelve random hex digits. Node buffers the random bytes for UUIDs, which makes this the fastest source. */
export function randomSeed(): string {
  return randomUUID().slice(-12);
}

/** A seed must give the same dice in every release, so never change the generator or how its numbers become faces. */
export function seededRoller(seed: string): Roller {
  const random = seedrandom.alea(seed);
  const face = (sides: number): number => {
    // A random number at or above this multiple of `sides` is drawn again, because it would favour the low faces.
    const unbiasedLimit = DRAW_RANGE - (DRAW_RANGE % sides);
    let draw: number;
    do draw = Math.floor(random() * DRAW_RANGE);
    while (draw >= unbiasedLimit);
    return (draw % sides) + 1;
  };
  return (count, sides) => {
    const faces = new Array<number>(count);
    for (let index = 0; index < count; index++) faces[index] = face(sides);
    return { sides, faces };
  };
}

export function sumOfFaces({ faces }: DiceRoll): number {
  return faces.reduce((sum, face) => sum + face, 0);
}
