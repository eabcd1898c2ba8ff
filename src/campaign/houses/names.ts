import { keyOf } from '../../input/normalise.js';
import { LIMITS } from '../../limits.js';
import type { Character } from '../character.js';
import { NUMERAL, withNumeralIfTaken } from '../numerals.js';
/** With a first name as long, and a numeral, this still fits in a name. */
export const LONGEST_HOUSE_NAME = 25;

const TITLES =
  /^(the|old|young|sir|dame|lord|lady|king|queen|prince|princess|duke|duchess|count|countess|earl|baron|baroness|master|mistress|father|mother|brother|sister|captain|jr|sr|junior|senior)$/i;

/** The words of a name, without its titles, its numeral, or anything in brackets or after a comma. */
function wordsOf(name: string): string[] {
  const [bare = ''] = name.replace(NUMERAL, '').split(/[,;(]/);
  const words = bare.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}'’-]*/gu) ?? [];
  const own = words.filter((word) => !TITLES.test(word));
  return (own.length > 0 ? own : words).map((word) => [...word].slice(0, LONGEST_HOUSE_NAME).join(''));
}

/** Example: "Lady Maud Marsh II" has the first name Maud. A name with no letter or digit has none. */
export function firstNameOf({ name }: Pick<Character, 'name'>): string | undefined {
  return wordsOf(name)[0];
}

/** A founder's last name. Where another house has that, John Marsh founds House John-Marsh. */
export function nameForHouse({ name }: Pick<Character, 'name'>, isTaken: (name: string) => boolean): string {
  const words = wordsOf(name);
  const last = words.at(-1) ?? 'Nameless';
  if (!isTaken(last)) return last;
  return withNumeralIfTaken([...(words.join('-') || last)].slice(0, LONGEST_HOUSE_NAME).join(''), isTaken);
}

/** Some tags with a house's name among them, if there is room for it. */
export function withTag(tags: readonly string[], name: string): readonly string[] {
  return tags.length >= LIMITS.tags || tags.some((tag) => keyOf(tag) === keyOf(name)) ? tags : [...tags, name];
}
