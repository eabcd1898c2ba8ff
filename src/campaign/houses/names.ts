import { LIMITS } from '../../common/index.js';
import { lookupKey } from '../../input/normalise.js';
import type { Character } from '../character.js';
import { NUMERAL, withNumeralIfTaken } from '../characters/numerals.js';
/** Members get names like "John Marsh II", so a name must have room for two words of this length and a numeral. */
export const MAX_HOUSE_NAME_LENGTH = 25;

const TITLES =
  /^(the|old|young|sir|dame|lord|lady|king|queen|prince|princess|duke|duchess|count|countess|earl|baron|baroness|master|mistress|father|mother|brother|sister|captain|jr|sr|junior|senior)$/i;

function wordsOf(name: string): string[] {
  const [bare = ''] = name.replace(NUMERAL, '').split(/[,;(]/);
  const words = bare.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}'’-]*/gu) ?? [];
  const own = words.filter((word) => !TITLES.test(word));
  return (own.length > 0 ? own : words).map((word) => [...word].slice(0, MAX_HOUSE_NAME_LENGTH).join(''));
}

/** Example: "Lady Maud Marsh II" has the first name Maud. A name with no letter or digit has none. */
export function firstNameOf({ name }: Pick<Character, 'name'>): string | undefined {
  return wordsOf(name)[0];
}

/** Names a house after the founder's last name. If that is taken, John Marsh founds House John-Marsh. */
export function nameForHouse({ name }: Pick<Character, 'name'>, isTaken: (name: string) => boolean): string {
  const words = wordsOf(name);
  const last = words.at(-1) ?? 'Nameless';
  if (!isTaken(last)) return last;
  return withNumeralIfTaken([...(words.join('-') || last)].slice(0, MAX_HOUSE_NAME_LENGTH).join(''), isTaken);
}

export function withTag(tags: readonly string[], name: string): readonly string[] {
  return tags.length >= LIMITS.tags || tags.some((tag) => lookupKey(tag) === lookupKey(name)) ? tags : [...tags, name];
}
