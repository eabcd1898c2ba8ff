import { LIMITS } from '../../common/index.js';

const ROMAN_DIGITS = Object.entries({
  M: 1000,
  CM: 900,
  D: 500,
  CD: 400,
  C: 100,
  XC: 90,
  L: 50,
  XL: 40,
  X: 10,
  IX: 9,
  V: 5,
  IV: 4,
  I: 1,
});

/** Matches a Roman numeral at the end of a name. A lone L or C does not match, since it is more likely an initial. */
export const NUMERAL = / ([IVX]|[IVXLC]{2,})$/;

function romanNumeral(count: number): string {
  let rest = count;
  let numeral = '';
  for (const [letters, value] of ROMAN_DIGITS) {
    numeral += letters.repeat(Math.floor(rest / value));
    rest %= value;
  }
  return numeral;
}

/** Yields John Marsh II, John Marsh III, and so on without end. */
export function* numberedNames(name: string): Generator<string, never> {
  const letters = [...name.replace(NUMERAL, '')];
  for (let count = 2; ; count++) {
    const numeral = ` ${romanNumeral(count)}`;
    yield letters
      .slice(0, LIMITS.nameLength - numeral.length)
      .join('')
      .trim() + numeral;
  }
}

export function nextFreeName(names: Iterator<string, never>, isTaken: (name: string) => boolean): string {
  for (;;) {
    const { value } = names.next();
    if (!isTaken(value)) return value;
  }
}

export function withNumeralIfTaken(name: string, isTaken: (name: string) => boolean): string {
  return isTaken(name) ? nextFreeName(numberedNames(name), isTaken) : name;
}
