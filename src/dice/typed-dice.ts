import { fold, quoted } from '../input/normalise.js';
import { refuse } from '../refusal.js';
import { formatFormula } from './formula.js';

const USUAL_SIDES = [2, 3, 4, 6, 8, 10, 12, 20, 100];

/** The dice that the old books mean by a range: 10-40 is 1d4x10, 2-12 is 2d6, and 2-5 is 1+1d4. */
function diceForRange(least: number, most: number): string {
  const sides = most / least;
  if (USUAL_SIDES.includes(sides)) return least % 10 === 0 ? `1d${sides}x${least}` : `${least}d${sides}`;
  return formatFormula({ constant: least - 1, terms: [{ count: 1, sides: most - least + 1, times: 1 }] });
}

/** Dice typed in a command. A file's "10-40" is a subtraction, as released, but a person who types it means a range. */
export function ensureNotRange(typed: string): void {
  const plain = fold(typed).replace(/(?<=\d),(?=\d{3}\b)/g, '');
  const [, from, to] = /^[-+ ]*(\d+) ?(?:-|to) ?-?(\d+)[-+\d ]*$/.exec(plain) ?? [];
  if (from === undefined) return;
  const least = Math.min(Number(from), Number(to));
  const most = Math.max(Number(from), Number(to));
  refuse(
    `${quoted(typed)} could be a range or a subtraction. For a range, give dice: ${diceForRange(least, most)}. Otherwise give one number.`,
  );
}
