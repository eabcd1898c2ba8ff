import { clipped, formatNumber } from '../format.js';
import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';

/** Characters that show nothing. Joiners and selectors are among them, but shape the letters or emoji beside them. */
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u2800]/gu;
const SHAPING_CHARACTER = /\p{Join_Control}|\p{Variation_Selector}|[\u{e0020}-\u{e007f}]/u;

const BETWEEN_JOINERS = /[^\p{Join_Control}\u{e0020}-\u{e007f}]+/gu;

/** Code points such as U+FFFF, which are no text at all. XML forbids some of them, and so SVG does. */
const NONCHARACTERS = /\p{Noncharacter_Code_Point}/gu;

export function hasNoncharacter(text: string): boolean {
  return text.search(NONCHARACTERS) >= 0;
}

/** One line of well-formed text, with no noncharacter, and no control, invisible or direction-changing character. */
export function tidy(text: string): string {
  return text
    .toWellFormed()
    .replace(NONCHARACTERS, '')
    .replace(INVISIBLE, (character) => (SHAPING_CHARACTER.test(character) ? character : ''))
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

/** Lower case, without accents or apostrophes, and with a phone's long dashes made plain. */
export function foldText(text: string): string {
  return text
    .replace(/['‘’ʼ´]/g, '')
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .replace(INVISIBLE, '')
    .replace(/[\p{Pd}−]/gu, '-')
    .toLowerCase();
}

/** As `fold`, for text with numbers in it. Folding alone would read 4² as 42, and 1½ as 11/2. */
export function foldNumbers(text: string): string {
  if (/\p{N}\p{No}|\p{No}\p{N}/u.test(text)) {
    refuse(`${quoted(text)} has a raised figure, a small one or a fraction in a number. Write it in plain digits.`);
  }
  return foldText(text);
}

const THOUSANDS_COMMA = /(?<=\d),(?=\d{3}(?!\d))/g;
/** A comma in a date may also separate the day from the year, so it must be inside a number that is a whole word. */
const THOUSANDS_COMMA_IN_DATE = /(?<=\b\d{1,3}),(?=\d{3}\b)/g;

/** Turns "1,200 years" into "1200 years". Other commas are kept. */
export function stripThousandsSeparators(text: string, kind: 'number' | 'date' = 'number'): string {
  return text.replace(kind === 'date' ? THOUSANDS_COMMA_IN_DATE : THOUSANDS_COMMA, '');
}

/**
 * The key that a name is matched by, without case, spacing or punctuation. A name of only symbols keeps its joiners.
 */
export function keyOf(text: string): string {
  const folded = foldText(text);
  return (
    folded.replace(/[^\p{L}\p{N}\p{M}]/gu, '') ||
    (folded.trim() && text.replace(BETWEEN_JOINERS, foldText).replaceAll(' ', ''))
  );
}

/** What a user typed, short enough to echo in a refusal. */
export function quoted(text: string): string {
  return `“${clipped(tidy(text.slice(0, 1000)), 80)}”`;
}

export function validateName(name: string): string {
  if (keyOf(name) === '') refuse('A name needs a letter, a digit or a symbol in it.');
  const length = [...name].length;
  if (length > LIMITS.nameLength) {
    refuse(`A name has at most ${LIMITS.nameLength} characters, and that one has ${formatNumber(length)}. Shorten it.`);
  }
  return name;
}

/** Terminal users are known by name, whatever its case and with or without an @. */
export function userNamed(typed: string): string {
  return validateName(tidy(typed).replace(/^@/, '').toLowerCase());
}

/** Discord knows users by ids like this one: 100000000000000001. The terminal knows them by name. */
export function isDiscordId(user: string): boolean {
  return /^\d{15,20}$/.test(user);
}
