import { distance } from 'fastest-levenshtein';
import { formatList, memoizeByObject, refuse } from '../common/index.js';
import { foldText, lookupKey, quoted } from './normalise.js';

/** Looks up names such as races and classes, ignoring case, punctuation and plurals. It never guesses at a typo. */
export interface NameLookup<Meaning> {
  readonly names: readonly string[];
  find(typed: string): Meaning | undefined;
  /** Works like `find`, but refuses an unknown name and suggests the nearest matches. */
  get(typed: string): Meaning;
}

export const MAX_SUGGESTIONS = 25;
const MAX_NAMES_LISTED = 16;

function singular(word: string): string {
  return word
    .replace(/ves$/, 'f')
    .replace(/ies$/, 'y')
    .replace(/men$/, 'man')
    .replace(/(?<=sh|ch|x|ss)es$|(?<!s)s$/, '');
}

function singularKeyOf(text: string): string {
  const words = foldText(text)
    .replaceAll('grey', 'gray')
    .split(/[^\p{L}\p{N}\p{M}]+/u);
  return words.map((word) => (/^(an?|the)$/.test(word) ? '' : singular(word))).join('') || lookupKey(text);
}

export function createNameLookup<Meaning>(
  noun: string,
  terms: readonly (readonly [name: string, meaning: Meaning])[],
): NameLookup<Meaning> {
  const names = terms.map(([name]) => name);
  const byKey = new Map(terms.map(([name, meaning]) => [lookupKey(name), meaning]));
  const byStem = new Map(terms.map(([name, meaning]) => [singularKeyOf(name), meaning]));
  const byName = new Map(names.map((name) => [name, byKey.get(lookupKey(name))]));
  const find = (typed: string): Meaning | undefined =>
    byName.get(typed) ?? byKey.get(lookupKey(typed)) ?? byStem.get(singularKeyOf(typed));
  return { names, find, get: (typed) => find(typed) ?? refuseUnknown(noun, typed, names) };
}

const namesWithLookupKeys = memoizeByObject((names: readonly string[]) =>
  names.map((name) => ({ name, key: lookupKey(name) })),
);

function withLettersSwapped(word: string): Set<string> {
  const swapAt = (at: number): string => word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2);
  return new Set(Array.from({ length: word.length - 1 }, (_, at) => swapAt(at)));
}

/** Returns up to three names that are similar to the text, best first. Poor matches are left out. */
export function nearestNames(typed: string, names: readonly string[]): string[] {
  const wanted = lookupKey(typed).slice(0, 60);
  const maxDistance = Math.min(Math.max(1, Math.floor(wanted.length / 3)), 4);
  const swapped = withLettersSwapped(wanted);
  const ranked = namesWithLookupKeys(names)
    .map(({ name, key }) => ({ name, edits: key.includes(wanted) || swapped.has(key) ? 1 : distance(wanted, key) }))
    .filter(({ edits }) => edits <= maxDistance)
    .sort((a, b) => a.edits - b.edits);
  const best = ranked[0]?.edits ?? 0;
  return [...new Set(ranked.filter(({ edits }) => edits <= best + 1).map(({ name }) => name))].slice(0, 3);
}

export function nearestNamesHint(near: readonly string[]): string | undefined {
  return near.length > 0 ? `Nearest: ${formatList(near, 'or')}.` : undefined;
}

/** Returns a hint to follow an "unknown name" error: the nearest names, or all the names if there are few. */
export function unknownNameHint(typed: string, names: readonly string[]): string {
  const nearest = nearestNamesHint(nearestNames(typed, names));
  if (nearest) return nearest;
  if (names.length === 0) return 'There are none yet.';
  return names.length <= MAX_NAMES_LISTED ? `Choose ${formatList(names, 'or')}.` : 'Check the spelling.';
}

export function refuseUnknown(noun: string, typed: string, names: readonly string[]): never {
  return refuse(`There is no ${noun} called ${quoted(typed)}. ${unknownNameHint(typed, names)}`);
}

/** Autocompletes with names that start with the text, then names that contain it, or failing both the nearest. */
export function suggest(typed: string, names: readonly string[]): string[] {
  const wanted = lookupKey(typed);
  const starting: string[] = [];
  const containing: string[] = [];
  for (const { name, key } of namesWithLookupKeys(names)) {
    const at = key.indexOf(wanted);
    if (at === 0) starting.push(name);
    else if (at > 0) containing.push(name);
    if (starting.length === MAX_SUGGESTIONS) break;
  }
  const found = [...starting, ...containing].slice(0, MAX_SUGGESTIONS);
  return found.length > 0 ? found : nearestNames(typed, names);
}

/** Puts the typed text ahead of the suggestions, so that Enter keeps it. Use it for options that take free text. */
export function withTypedFirst(typed: string, suggestions: readonly string[]): string[] {
  const key = lookupKey(typed);
  const first = suggestions.find((name) => lookupKey(name) === key) ?? typed.trim();
  return [...new Set([first, ...suggestions])].filter(Boolean).slice(0, MAX_SUGGESTIONS);
}

/** Autocompletes the last item of a list such as "fighter/ma". */
export function suggestLastItem(typed: string, names: readonly string[], separators: RegExp): string[] {
  const last = typed.split(separators).at(-1)?.trimStart() ?? '';
  const before = typed.slice(0, typed.length - last.length);
  return suggest(last, names).map((name) => before + name);
}
