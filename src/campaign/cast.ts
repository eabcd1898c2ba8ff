import { hash } from 'node:crypto';
import { keyOf, quoted, validateName } from '../input/normalise.js';
import { LIMITS } from '../limits.js';
import { memoizeByObject } from '../memoize.js';
import { refuse, refuseField } from '../refusal.js';
import { type Campaign, isGm } from './campaign.js';
import type { Character, UserId } from './character.js';

const HIDDEN_MARK = '(hidden)';
export const VISIBLE_MARK = '(visible)';

const nameKey = memoizeByObject(({ name }: Character) => keyOf(name));
const sortKey = memoizeByObject(({ name, id }: Pick<Character, 'name' | 'id'>) => `${name.toLowerCase()}\0${id}`);

export function inNameOrder<Named extends Pick<Character, 'name' | 'id'>>(characters: readonly Named[]): Named[] {
  return characters.toSorted((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
}

export function labelOf({ name, hidden }: Pick<Character, 'name' | 'hidden'>): string {
  return hidden ? `${name} ${HIDDEN_MARK}` : name;
}

export type Cast = readonly Character[];

// These indexes are built once for a cast, so that finding one character costs no more in a large cast.
export const visibleCharacters: (cast: Cast) => Cast = memoizeByObject((cast) => cast.filter(({ hidden }) => !hidden));
const byId = memoizeByObject((cast: Cast) => new Map(cast.map((character) => [character.id, character])));
const byName = memoizeByObject((cast: Cast) => {
  const visible = new Map<string, Character>();
  const hidden = new Map<string, Character>();
  // Version 1 allowed two names that differ by only an invisible letter. The first is found, until it is renamed.
  for (const character of cast.toReversed()) (character.hidden ? hidden : visible).set(nameKey(character), character);
  return { visible, hidden };
});

export function characterById({ characters }: Pick<Campaign, 'characters'>, id: string): Character | undefined {
  return byId(characters).get(id);
}

export function characterCalled(cast: Cast, name: string, hidden: boolean): Character | undefined {
  return byName(cast)[hidden ? 'hidden' : 'visible'].get(keyOf(name));
}

/** The characters that exist, as far as this user knows. */
export function charactersKnownTo(campaign: Campaign, user: UserId): Cast {
  return isGm(campaign, user) ? campaign.characters : visibleCharacters(campaign.characters);
}

/** A name without its "(hidden)", and whether it had one. */
export function splitHiddenMark(typed: string): { name: string; marked: boolean } {
  const marked = typed.toLowerCase().endsWith(HIDDEN_MARK);
  return { name: marked ? typed.slice(0, -HIDDEN_MARK.length).trim() : typed, marked };
}

/** What to type for each of these characters, so that namesakes are told apart. */
export const labelsOf: (known: Cast) => readonly string[] = memoizeByObject((known) =>
  known.map((each) =>
    !each.hidden && byName(known).hidden.has(nameKey(each)) ? `${each.name} ${VISIBLE_MARK}` : labelOf(each),
  ),
);

/** Visible and hidden characters are checked apart, here and below, so that no refusal tells a player of a hidden one. */
export function ensureNameUnused(
  { characters }: Campaign,
  { id, name, hidden }: Pick<Character, 'id' | 'name' | 'hidden'>,
): void {
  validateName(name);
  if (splitHiddenMark(name).marked) refuseField('name', `cannot end in ${HIDDEN_MARK}. Leave that off.`);
  const namesake = characterCalled(characters, name, hidden);
  if (namesake && namesake.id !== id) {
    refuseField(
      'name',
      `There is already a ${hidden ? 'hidden ' : ''}character called ${quoted(namesake.name)}. Choose another name.`,
    );
  }
}

export function ensureWithinLimits(cast: Cast): void {
  const visible = visibleCharacters(cast).length;
  if (Math.max(visible, cast.length - visible) <= LIMITS.characters) return;
  const kind = visible > LIMITS.characters ? 'characters' : 'hidden characters';
  refuse(`A campaign holds at most ${LIMITS.characters} ${kind}. A GM can make room with /character remove.`);
}

/**
 * The id picks the character's dice. It comes from the name, not from a counter, so that adding
 * characters in another order is no reroll and no id betrays how many are hidden.
 */
export function newCharacterId(campaign: Campaign, name: string, hidden: boolean): string {
  for (let generation = 0; ; generation++) {
    const id = hash('sha256', `${hidden}/${generation}/${keyOf(name)}`).slice(0, 16);
    if (!characterById(campaign, id) && !campaign.retired.includes(id)) return id;
  }
}

/** Whom to name for a change to these characters: the visible ones, or all if it is a secret because none is. */
export function visibleOrAll(characters: Cast): Cast {
  const visible = characters.filter(({ hidden }) => !hidden);
  return visible.length > 0 ? visible : characters;
}
