import { listed } from '../format.js';
import { refuseUnknown } from '../input/glossary.js';
import { fold, quoted } from '../input/normalise.js';
import { refuse } from '../refusal.js';
import type { Calendar } from './calendar.js';

/** What a typed date holds, before it is decided which number is which. */
export interface DateWords {
  readonly month?: number;
  readonly numbers: readonly string[];
  /** How many of the numbers stand before the month's name. */
  readonly before: number;
  /** The year has a label such as BC. */
  readonly countsBack: boolean;
}

const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];
const FILLER: readonly string[] = ['the', 'of', 'in', 'on', 'day', 'year', ...WEEKDAYS];
const ERAS: readonly string[] = ['ad', 'ce', 'cy', 'dr', 'ac'];
const BACKWARD_ERAS: readonly string[] = ['bc', 'bce', 'pc'];
const SHORTEST_ABBREVIATION = 3;

function isNumber(word: string): boolean {
  return /^-?\d/.test(word);
}

function wordsOf(text: string): string[] {
  const plain = fold(text)
    .replace(/(?<=\d)(st|nd|rd|th)\b/g, '')
    .replace(/\b([a-z])\.(?=[a-z]\b)/g, '$1');
  return plain.match(/(?<![\p{L}\d.])-\d+|\d+|[\p{L}\p{M}]+/gu) ?? [];
}

/** Spacing does not count, except between numbers: "Month 1 1" is not "Month 11". */
function joined(words: readonly string[]): string {
  return words.map((word) => (isNumber(word) ? `${word}.` : word)).join('');
}

interface Found {
  readonly months: readonly number[];
  readonly at: number;
  readonly length: number;
}

/** The longest run of words that is a month's name, else the first word that begins one. */
function findMonth(
  calendar: Calendar,
  words: readonly string[],
  isIgnored: (word: string) => boolean,
): Found | undefined {
  const keys = calendar.months.map(({ name, aliases }) => [name, ...aliases].map((each) => joined(wordsOf(each))));
  const where = (test: (key: string) => boolean): number[] => keys.flatMap((each, i) => (each.some(test) ? [i] : []));
  let best: Found | undefined;
  let longest = 0;
  for (let at = 0; at < words.length; at++) {
    for (let length = 1; at + length <= words.length; length++) {
      const typed = joined(words.slice(at, at + length));
      if (!keys.some((each) => each.some((key) => key.startsWith(typed)))) break;
      const months = where((key) => key === typed);
      if (months.length > 0 && typed.length > longest) [best, longest] = [{ months, at, length }, typed.length];
    }
  }
  if (best) return best;
  const at = words.findIndex((word) => !isNumber(word) && !isIgnored(word));
  const word = words[at] ?? '';
  const months = word.length < SHORTEST_ABBREVIATION ? [] : where((key) => key.startsWith(word));
  return months.length > 0 ? { months, at, length: 1 } : undefined;
}

export function readDateWords(calendar: Calendar, text: string): DateWords {
  const words = wordsOf(text);
  const ownEras = calendar.eras.flatMap(wordsOf);
  const ignored = [...FILLER, ...ERAS, ...BACKWARD_ERAS, ...ownEras];
  const found = findMonth(calendar, words, (word) => ignored.includes(word));
  const names = calendar.months.map(({ name }) => name);
  if (found && found.months.length > 1) {
    const meant = names.filter((_, index) => found.months.includes(index));
    refuse(`The month in ${quoted(text)} could be ${listed(meant, 'or')}. Write its name in full.`);
  }
  const rest = found ? words.toSpliced(found.at, found.length) : words;
  const stray = rest.find((word) => !isNumber(word) && !ignored.includes(word));
  if (stray && found) refuse(`${quoted(stray)} does not belong in a date. Leave it out.`);
  if (stray) refuseUnknown(`${calendar.name} month`, stray, names);
  return {
    month: found?.months[0],
    numbers: rest.filter(isNumber),
    before: words.slice(0, found?.at).filter(isNumber).length,
    countsBack: rest.some((word) => BACKWARD_ERAS.includes(word) && !ownEras.includes(word)),
  };
}
