import { pluralise, refuseField, withRefusalsInField } from '../common/index.js';
import { foldNumbers, quoted } from '../input/normalise.js';
import type { DiceRoll, Roller } from './roller.js';

/** Dice that a user rolled physically and typed in. They are used in the order in which the rules ask for dice. */
export interface EnteredDice {
  /** Returns a roller that uses the entered faces first, and then falls back to `roller`. */
  before(roller: Roller): Roller;
  /** Refuses the command if any entered face was not used. */
  finish(): void;
}

const DICE_WITH_ZERO_FACE: readonly number[] = [10, 20, 100];

function faceNumber(typed: string, sides: number): number {
  if (typed === '00') return 100;
  return typed === '0' && DICE_WITH_ZERO_FACE.includes(sides) ? sides : Number(typed);
}

/** Reads `typed[0]` as the total of all `count` dice, if any number in `typed` is too large for one such die. */
function readAsTotal(typed: readonly string[], count: number, sides: number): DiceRoll | undefined {
  const total = Number(typed[0]);
  if (count === 1 || total < count || total > count * sides) return undefined;
  if (typed.every((face) => faceNumber(face, sides) <= sides)) return undefined;
  const faces = Array.from({ length: count }, (_, index) => Math.floor((total + index) / count));
  return { sides, faces, entered: count, fromTotal: true };
}

function parseFace(typed: string, sides: number, position: number): number {
  const face = faceNumber(typed, sides);
  if (face < 1 || face > sides) {
    refuseField(
      'dice',
      `Die ${position} is a d${sides}, which cannot show ${quoted(typed)}. Enter a face from 1 to ${sides}.`,
    );
  }
  return face;
}

export function enteredDice(text: string = ''): EnteredDice {
  const typed = withRefusalsInField('dice', () => foldNumbers(text))
    .replace(/\bd00\b/gi, '00')
    .split(/[\s,;]+/)
    .filter(Boolean);
  const invalid = typed.find((face) => !/^\d+$/.test(face));
  if (invalid)
    refuseField(
      'dice',
      `${quoted(invalid)} is not a number on a die. Enter the dice in the order rolled, such as 11 3.`,
    );
  let used = 0;
  let lastSides = 0;
  return {
    before: (roller) => (count, sides) => {
      if (used === typed.length) return roller(count, sides);
      const next = typed.slice(used, used + count);
      const total = readAsTotal(next, count, sides);
      lastSides = sides;
      if (total) {
        used++;
        return total;
      }
      const faces = next.map((face, index) => parseFace(face, sides, used + index + 1));
      used += faces.length;
      return { sides, faces: [...faces, ...roller(count - faces.length, sides).faces], entered: faces.length };
    },
    finish: () => {
      if (used === typed.length) return;
      if (used === 0) refuseField('dice', 'This uses no dice, so enter none.');
      refuseField(
        'dice',
        `Too many dice: this roll uses ${pluralise(used, 'die', 'dice')}, the last a d${lastSides}, and you entered ` +
          `${typed.length}. Leave off the faces from ${quoted(typed[used] ?? '')} on.`,
      );
    },
  };
}
