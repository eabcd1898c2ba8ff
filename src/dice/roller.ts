import { randomUUID } from 'node:crypto';
import seedrandom from 'seedrandom';

/** Dice of one kind, thrown together. */
export interface Throw {
  readonly sides: number;
  readonly faces: readonly number[];
  /** How many of the faces, from the first, were rolled at the table and typed in. */
  readonly entered?: number;
  /** Only the total of the dice was typed in. The faces share it out evenly, and are not shown. */
  readonly fromTotal?: boolean;
}

export type Roller = (count: number, sides: number) => Throw;

const DRAW_RANGE = 2 ** 32;

/** Twelve random hex digits. Node draws the bytes for UUIDs in advance, which is much quicker than asking each time. */
export function freshSeed(): string {
  return randomUUID().slice(-12);
}

/** A seed gives the same dice in every release: neither the generator nor this mapping may change. */
export function seededRoller(seed: string): Roller {
  const random = seedrandom.alea(seed);
  const face = (sides: number): number => {
    // Draws past the last whole multiple of `sides` would favour the low faces.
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

export function sumOf({ faces }: Throw): number {
  return faces.reduce((sum, face) => sum + face, 0);
}
