import { formatNumber, LIMITS, refuse, truncate } from '../common/index.js';

/** Matches invisible characters. These include joiners and selectors, which affect how adjacent characters look. */
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u2800]/gu;
const SHAPING_CHARACTER = /\p{Join_Control}|\p{Variation_Selector}|[\u{e0020}-\u{e007f}]/u;

const TEXT_WITHOUT_JOINERS = /[^\p{Join_Control}\u{e0020}-\u{e007f}]+/gu;

/** Matches code points such as U+FFFF, which are not text. XML, and therefore SVG, forbids some of them. */
const NONCHARACTERS = /\p{Noncharacter_Code_Point}/gu;

export function hasNoncharacter(text: string): boolean {
  return text.search(NONCHARACTERS) >= 0;
}

/** Reduces text to one well-formed line, without noncharacters or control, invisible or bidirectional characters. */
export function sanitiseText(text: string): string {
  return text
    .toWellFormed()
    .replace(NONCHARACTERS, '')
    .replace(INVISIBLE, (character) => (SHAPING_CHARACTER.test(character) ? character : ''))
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

/** Lower-cases text, removes accents and apostrophes, and turns every kind of dash into a hyphen. */
export function foldText(text: string): string {
  return text
    .replace(/['‘’ʼ´]/g, '')
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .replace(INVISIBLE, '')
    .replace(/[\p{Pd}−]/gu, '-')
    .toLowerCase();
}

/** Works like `foldText`, but refuses numbers that folding would corrupt: 4² would become 42, and 1½ would be 11/2. */
export function foldNumbers(text: string): string {
  if (/\p{N}\p{No}|\p{No}\p{N}/u.test(text)) {
    refuse(`${quoted(text)} has a raised figure, a small one or a fraction in a number. Write it in plain digits.`);
  }
  return foldText(text);
}

const THOUSANDS_COMMA = /(?<=\d),(?=\d{3}(?!\d))/g;
/** A date's comma may just follow the day, so this matches only in a whole word: "1,372", but not "July25,576". */
const THOUSANDS_COMMA_IN_DATE = /(?<=\b\d{1,3}),(?=\d{3}\b)/g;

/** Turns "1,200 years" into "1200 years". Other commas are kept. */
export function stripThousandsSeparators(text: string, kind: 'number' | 'date' = 'number'): string {
  return text.replace(kind === 'date' ? THOUSANDS_COMMA_IN_DATE : THOUSANDS_COMMA, '');
}

/**
 * Returns a key that compares names regardless of case, spaces or punctuation. A name with no letters or digits keeps
 * its symbols, and the invisible joiners that make one emoji differ from another.
 */
export function lookupKey(text: string): string {
  const folded = foldText(text);
  return (
    folded.replace(/[^\p{L}\p{N}\p{M}]/gu, '') ||
    (folded.trim() && text.replace(TEXT_WITHOUT_JOINERS, foldText).replaceAll(' ', ''))
  );
}

/** Puts a user's text in quotation marks, shortened so that it can be repeated in a refusal. */
export function quoted(text: string): string {
  return `“${truncate(sanitiseText(text.slice(0, 1000)), 80)}”`;
}

/** Refuses a name that is blank or too long, and otherwise returns it unchanged. */
export function validateName(name: string): string {
  if (lookupKey(name) === '') refuse('A name needs a letter, a digit or a symbol in it.');
  const length = [...name].length;
  if (length > LIMITS.nameLength) {
    refuse(`A name has at most ${LIMITS.nameLength} characters, and that one has ${formatNumber(length)}. Shorten it.`);
  }
  return name;
}

/** The terminal identifies users by name, ignoring case and a leading @. */
export function normaliseUserName(typed: string): string {
  return validateName(sanitiseText(typed).replace(/^@/, '').toLowerCase());
}

/** Tells a Discord user id, such as 100000000000000001, from a terminal user's name. */
export function isDiscordId(user: string): boolean {
  return /^\d{15,20}$/.test(user);
}
