import { distance } from 'fastest-levenshtein';
import { listed } from '../format.js';
import { refuse } from '../refusal.js';
import { fold, keyOf, quoted } from './normalise.js';

/** Terms such as races and classes, found however they are typed and never guessed. */
export interface Glossary<Meaning> {
  readonly names: readonly string[];
  find(typed: string): Meaning | undefined;
  /** Refuses an unknown term with the nearest matches. */
  get(typed: string): Meaning;
}

const MOST_SUGGESTIONS = 25;

function singular(word: string): string {
  return word
    .replace(/ves$/, 'f')
    .replace(/ies$/, 'y')
    .replace(/men$/, 'man')
    .replace(/(?<=sh|ch|x|ss)es$|(?<!s)s$/, '');
}

function stemOf(text: string): string {
  const words = fold(text)
    .replaceAll('grey', 'gray')
    .split(/[^\p{L}\p{N}\p{M}]+/u);
  return words.map((word) => (/^(an?|the)$/.test(word) ? '' : singular(word))).join('') || keyOf(text);
}

export function createGlossary<Meaning>(
  noun: string,
  terms: readonly (readonly [name: string, meaning: Meaning])[],
): Glossary<Meaning> {
  const names = terms.map(([name]) => name);
  const byKey = new Map(terms.map(([name, meaning]) => [keyOf(name), meaning]));
  const byStem = new Map(terms.map(([name, meaning]) => [stemOf(name), meaning]));
  const byName = new Map(names.map((name) => [name, byKey.get(keyOf(name))]));
  const find = (typed: string): Meaning | undefined =>
    byName.get(typed) ?? byKey.get(keyOf(typed)) ?? byStem.get(stemOf(typed));
  return { names, find, get: (typed) => find(typed) ?? refuseUnknown(noun, typed, names) };
}

/** The names most like what was typed, best first. */
export function nearest(typed: string, names: readonly string[]): string[] {
  const key = keyOf(typed).slice(0, 60);
  const gap = (name: string): number => (keyOf(name).includes(key) ? 1 : distance(key, keyOf(name)));
  const ranked = names.map((name) => ({ name, gap: gap(name) })).sort((a, b) => a.gap - b.gap);
  const best = ranked[0]?.gap ?? 0;
  return ranked
    .filter((match) => match.gap <= best + 1)
    .slice(0, 3)
    .map((match) => match.name);
}

export function refuseUnknown(noun: string, typed: string, names: readonly string[]): never {
  const hint = names.length > 0 ? `Nearest: ${listed(nearest(typed, names), 'or')}.` : 'There are none yet.';
  return refuse(`There is no ${noun} called ${quoted(typed)}. ${hint}`);
}

/** Autocomplete: names that start with what was typed, then those that contain it, else the nearest. */
export function suggest(typed: string, names: readonly string[]): string[] {
  const key = keyOf(typed);
  const starting = names.filter((name) => keyOf(name).startsWith(key));
  const containing = names.filter((name) => keyOf(name).includes(key));
  const found = [...new Set([...starting, ...containing])];
  return found.length > 0 ? found.slice(0, MOST_SUGGESTIONS) : nearest(typed, names);
}

/** Autocomplete for the last item of a list such as "fighter/ma". */
export function suggestLast(typed: string, names: readonly string[], separators: RegExp): string[] {
  const last = typed.split(separators).at(-1)?.trimStart() ?? '';
  const before = typed.slice(0, typed.length - last.length);
  return suggest(last, names).map((name) => before + name);
}
