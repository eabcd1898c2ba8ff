import { formatNumber, LIMITS, refuse } from '../common/index.js';
import { foldNumbers, quoted, stripThousandsSeparators } from '../input/normalise.js';
import type { DiceRoll, Roller } from './roller.js';

export interface DiceTerm {
  readonly count: number;
  readonly sides: number;
  /** The multiplier for each face. It is negative for dice that are subtracted. */
  readonly times: number;
  /** True if the die's top face counts as 0, as in "a d10, read 0-9". */
  readonly topIsZero?: boolean;
}

/** A parsed dice expression, such as 20+1d4. */
export interface Formula {
  readonly constant: number;
  readonly terms: readonly DiceTerm[];
}

export interface RolledTerm {
  readonly dice: DiceRoll;
  readonly value: number;
}

const DICE_TERM_PATTERN = /([+-]|^)(?:(\d{0,6})d(\d{1,6}|%)(?:[x×*](\d{1,4}))?|(\d{1,6}))/gy;

const STANDARD_SIDES = [2, 3, 4, 6, 8, 10, 12, 20, 100];

/** Converts a range from the old rulebooks to dice: 10-40 is 1d4x10, 2-12 is 2d6, and 2-5 is 1+1d4. */
export function diceForRange(from: number, to: number): string {
  const [min, max] = [Math.min(from, to), Math.max(from, to)];
  const sides = max / min;
  if (STANDARD_SIDES.includes(sides)) return min % 10 === 0 ? `1d${sides}x${min}` : `${min}d${sides}`;
  return formatFormula({ constant: min - 1, terms: [{ count: 1, sides: max - min + 1, times: 1 }] });
}

const RANGE_PATTERN = /^[-+]*(\d+)(?:-| ?to ?)-?(\d+)[-+\d ]*$/;

/** Parses a dice expression. "10-40" is refused, because it could be a range or a subtraction. */
export function parseFormula(text: string): Formula {
  const compact = stripThousandsSeparators(foldNumbers(text))
    .replace(/\s*([-+x×*])\s*/g, '$1')
    .replace(/(?<=[-+])\(([-+]\d+)\)/g, '$1')
    .replace(/(?<=d[\d%x×*]+)([-+])([-+])/g, (_both, first, second) => (first === second ? '+' : '-'))
    .replace(/(?<=^|[-+])(\d*) ?d ?/g, '$1d')
    .trim();
  const [, from, to] = RANGE_PATTERN.exec(compact) ?? [];
  if (from && to) {
    refuse(
      `${quoted(text)} could be a range or a subtraction. For a range, give dice: ${diceForRange(Number(from), Number(to))}. Otherwise give one number.`,
    );
  }
  const matches = [...compact.matchAll(DICE_TERM_PATTERN)];
  if (compact === '' || matches.map(([whole]) => whole).join('') !== compact) {
    refuse(`${quoted(text)} is not a whole number or dice. Write it like 3, -5, 2d6, 20+1d4 or 1d4x10.`);
  }
  let constant = 0;
  const terms: DiceTerm[] = [];
  for (const [, sign, count, sides, times, number] of matches) {
    const direction = sign === '-' ? -1 : 1;
    const sideCount = sides === '%' || sides === '00' ? 100 : Number(sides);
    if (number) constant += direction * Number(number);
    else terms.push({ count: Number(count || 1), sides: sideCount, times: direction * Number(times ?? 1) });
  }
  validateTerms(text, terms);
  return { constant, terms };
}

function validateTerms(text: string, terms: readonly DiceTerm[]): void {
  if (terms.some(({ count, times }) => count === 0 || times === 0)) {
    refuse(`${quoted(text)} has dice that count for nothing. Use at least one die, as in 1d6.`);
  }
  if (terms.some(({ sides }) => sides < 1 || sides > LIMITS.sides)) {
    refuse(`${quoted(text)} has a die that cannot be rolled. A die has from 1 to ${formatNumber(LIMITS.sides)} sides.`);
  }
  if (terms.reduce((sum, { count }) => sum + count, 0) > LIMITS.dicePerFormula) {
    refuse(`${quoted(text)} has too many dice. The most in one expression is ${LIMITS.dicePerFormula}.`);
  }
}

export function formatFormula({ constant, terms }: Formula): string {
  const dice = terms.map(({ count, sides, times }) => {
    return `${times < 0 ? '-' : '+'}${count}d${sides}${Math.abs(times) > 1 ? `x${Math.abs(times)}` : ''}`;
  });
  const parts = constant > 0 ? [constant, ...dice] : [...dice, constant || ''];
  return parts.join('').replace(/^\+/, '') || '0';
}

export function faceValue({ sides, times, topIsZero }: DiceTerm, face: number): number {
  return topIsZero && face === sides ? 0 : face * times;
}

export function faceValues(term: DiceTerm): number[] {
  return Array.from({ length: term.sides }, (_, index) => faceValue(term, index + 1));
}

export function rollFormula(roller: Roller, formula: Formula): { total: number; rolled: RolledTerm[] } {
  const rolled = formula.terms.map((term) => {
    const dice = roller(term.count, term.sides);
    return { dice, value: dice.faces.reduce((sum, face) => sum + faceValue(term, face), 0) };
  });
  return { total: rolled.reduce((sum, { value }) => sum + value, formula.constant), rolled };
}

export function formulaRange({ constant, terms }: Formula): { min: number; max: number } {
  const ends = terms.map(({ count, sides, times, topIsZero }) =>
    (topIsZero ? [0, sides - 1] : [1, sides]).map((face) => face * times * count),
  );
  const total = (extreme: typeof Math.min): number => ends.reduce((sum, pair) => sum + extreme(...pair), constant);
  return { min: total(Math.min), max: total(Math.max) };
}
