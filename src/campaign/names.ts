import { hash } from 'node:crypto';
import { refuseUnknown } from '../input/glossary.js';
import { keyOf, quoted, validateName } from '../input/normalise.js';
import { LIMITS } from '../limits.js';
import { refuse, refuseField } from '../refusal.js';
import { type Campaign, isGm } from './campaign.js';
import type { Character, UserId } from './character.js';

const HIDDEN_MARK = '(hidden)';

export function inNameOrder(characters: readonly Character[]): Character[] {
  return characters
    .map((character) => ({ character, key: `${character.name.toLowerCase()}\0${character.id}` }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ character }) => character);
}

export function labelOf({ name, hidden }: Pick<Character, 'name' | 'hidden'>): string {
  return hidden ? `${name} ${HIDDEN_MARK}` : name;
}

/** The characters that exist, as far as this user knows. */
export function knownTo(campaign: Campaign, user: UserId): readonly Character[] {
  return isGm(campaign, user) ? campaign.characters : campaign.characters.filter(({ hidden }) => !hidden);
}

/** "Ann" is the visible one if there are two; "Ann (hidden)" is the other. */
function finder(known: readonly Character[]): (typed: string) => Character | undefined {
  const hidden = known.filter((character) => character.hidden);
  const byKey = new Map([
    ...hidden.map((character) => [keyOf(character.name), character] as const),
    ...hidden.map((character) => [keyOf(labelOf(character)), character] as const),
    ...known.filter((character) => !character.hidden).map((character) => [keyOf(character.name), character] as const),
  ]);
  return (typed) => {
    const marked = typed.toLowerCase().endsWith(HIDDEN_MARK) ? keyOf(typed.slice(0, -HIDDEN_MARK.length)) : undefined;
    return marked === undefined ? byKey.get(keyOf(typed)) : hidden.find(({ name }) => keyOf(name) === marked);
  };
}

export function findCharacter(campaign: Campaign, user: UserId, typed: string): Character {
  const known = knownTo(campaign, user);
  return finder(known)(typed) ?? refuseUnknown('character', typed, known.map(labelOf));
}

/** One name, or several with commas. */
export function findCharacters(campaign: Campaign, user: UserId, typed: string): Character[] {
  const known = knownTo(campaign, user);
  const find = finder(known);
  const parts = typed
    .split(',')
    .map((part) => part.trim())
    .filter(Boolean);
  const whole = find(typed);
  // "Jo, Ann" is two characters where both exist, even if a third is called Joann.
  const isList = parts.length > 1 && parts.every(find) && !whole?.name.includes(',');
  if (whole && !isList) return [whole];
  const names = parts.length > 0 ? parts : [typed];
  return [...new Set(names.map((name) => find(name) ?? refuseUnknown('character', name, known.map(labelOf))))];
}

export function ensurePlays(campaign: Campaign, user: UserId, character: Character): void {
  if (character.player !== user && !isGm(campaign, user)) {
    refuse(`${character.name} is not your character. Only its player or a GM can do that.`);
  }
}

/** Visible and hidden characters are checked apart, so that no refusal tells a player of a hidden one. */
export function ensureRoomFor(
  campaign: Campaign,
  { id, name, hidden }: Pick<Character, 'id' | 'name' | 'hidden'>,
): void {
  validateName(name);
  if (name.toLowerCase().endsWith(HIDDEN_MARK)) refuseField('name', `cannot end in ${HIDDEN_MARK}. Leave that off.`);
  const peers = campaign.characters.filter((other) => other.hidden === hidden && other.id !== id);
  const kind = hidden ? 'hidden character' : 'character';
  const key = keyOf(name);
  const namesake = peers.find((other) => keyOf(other.name) === key);
  if (namesake) refuseField('name', `There is already a ${kind} called ${quoted(namesake.name)}. Choose another name.`);
  if (peers.length >= LIMITS.characters) {
    refuse(`A campaign holds at most ${LIMITS.characters} ${kind}s. A GM can make room with /character remove.`);
  }
}

/**
 * The id picks the character's dice and shows in buttons. It comes from the name, not from a counter, so that adding
 * characters in another order is no reroll and no id betrays how many are hidden.
 */
export function newCharacterId(campaign: Campaign, name: string, hidden: boolean): string {
  const used = new Set([...campaign.retired, ...campaign.characters.map(({ id }) => id)]);
  for (let generation = 0; ; generation++) {
    const id = hash('sha256', `${hidden}/${generation}/${keyOf(name)}`).slice(0, 16);
    if (!used.has(id)) return id;
  }
}

/** Whether a name, or any in a list, would mean a hidden character to a GM. */
export function namesHidden({ characters }: Campaign, typed: string): boolean {
  const find = finder(characters);
  return [typed, ...typed.split(',')].some((name) => find(name.trim())?.hidden);
}
