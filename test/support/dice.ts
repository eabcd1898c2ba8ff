import { enteredDice } from '../../src/dice/entered.js';
import { type Roller, seededRoller } from '../../src/dice/roller.js';

/** A roller that gives these faces first. */
export function faces(...entered: number[]): Roller {
  return enteredDice(entered.join(' ')).before(seededRoller('the rest'));
}

/** Runs a rule on every combination of faces, and returns the chance of each result. */
export function enumerate(rule: (roller: Roller) => number) {
  const chances = new Map<number, number>();
  const path: { sides: number; face: number }[] = [];
  do {
    let used = 0;
    const result = rule((count, sides) => ({
      sides,
      faces: Array.from({ length: count }, () => {
        path[used] ??= { sides, face: 1 };
        return path[used++].face;
      }),
    }));
    chances.set(result, (chances.get(result) ?? 0) + path.reduce((chance, die) => chance / die.sides, 1));
    while (path.length > 0 && path.at(-1).face === path.at(-1).sides) path.pop();
    if (path.length > 0) path.at(-1).face++;
  } while (path.length > 0);
  return chances;
}
