import { hash } from 'node:crypto';
import { refuseUnknown } from '../input/glossary.js';
import { keyOf, quoted, validateName } from '../input/normalise.js';
import { LIMITS } from '../limits.js';
import { derived } from '../memoize.js';
import { refuse, refuseField } from '../refusal.js';
import { type Campaign, isGm } from './campaign.js';
import type { Character, UserId } from './character.js';

const HIDDEN_MARK = '(hidden)';
const VISIBLE_MARK = '(visible)';

const nameKey = derived(({ name }: Character) => keyOf(name));
const sortKey = derived(({ name, id }: Character) => `${name.toLowerCase()}\0${id}`);

export function inNameOrder(characters: readonly Character[]): Character[] {
  return characters.toSorted((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
}

export function labelOf({ name, hidden }: Pick<Character, 'name' | 'hidden'>): string {
  return hidden ? `${name} ${HIDDEN_MARK}` : name;
}

/** The characters that exist, as far as this user knows. */
export function knownTo(campaign: Campaign, user: UserId): readonly Character[] {
  return isGm(campaign, user) ? campaign.characters : campaign.characters.filter(({ hidden }) => !hidden);
}

/** The characters that a name could mean, the visible one first. "Ann (hidden)" and "Ann (visible)" each mean just one. */
function meantBy(known: readonly Character[], typed: string): Character[] {
  const called = (name: string, hidden?: boolean): Character[] => {
    const key = keyOf(name);
    return known.filter((each) => nameKey(each) === key && each.hidden === (hidden ?? each.hidden));
  };
  const plain = typed.toLowerCase().endsWith(HIDDEN_MARK) ? [] : called(typed);
  if (plain.length > 0) return plain.sort((a, b) => Number(a.hidden) - Number(b.hidden));
  const [, name, mark] = /^(.*?)\W*(hidden|visible)\W*$/i.exec(typed) ?? [];
  return name && mark ? called(name, mark.toLowerCase() === 'hidden') : [];
}

function finder(known: readonly Character[]): (typed: string) => Character | undefined {
  return (typed) => meantBy(known, typed)[0];
}

/** The whole of what was typed, and each name in it if it is a list. */
function namesIn(typed: string): string[] {
  return [...new Set([typed, ...typed.split(',').map((name) => name.trim())])];
}

/** Refuses a GM's name that both a visible and a hidden character have. */
export function ensureNoNamesake({ characters }: Campaign, typed: string): void {
  for (const [first, second] of namesIn(typed).map((name) => meantBy(characters, name))) {
    if (first && second?.hidden && !first.hidden) {
      refuse(
        `Which ${first.name}: ${quoted(`${first.name} ${VISIBLE_MARK}`)} or ${quoted(labelOf(second))}? Give the name as it is written here.`,
      );
    }
  }
}

/** What to type for each of these characters, so that namesakes are told apart. */
export function labelsOf(known: readonly Character[]): string[] {
  const hidden = new Set(known.filter((each) => each.hidden).map(nameKey));
  return known.map((each) =>
    !each.hidden && hidden.has(nameKey(each)) ? `${each.name} ${VISIBLE_MARK}` : labelOf(each),
  );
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
  const namesake = peers.find((other) => nameKey(other) === key);
  if (namesake) refuseField('name', `There is already a ${kind} called ${quoted(namesake.name)}. Choose another name.`);
  if (peers.length >= LIMITS.characters) {
    refuse(`A campaign holds at most ${LIMITS.characters} ${kind}s. A GM can make room with /character remove.`);
  }
}

/**
 * The id picks the character's dice. It comes from the name, not from a counter, so that adding
 * characters in another order is no reroll and no id betrays how many are hidden.
 */
export function newCharacterId(campaign: Campaign, name: string, hidden: boolean): string {
  const used = new Set([...campaign.retired, ...campaign.characters.map(({ id }) => id)]);
  for (let generation = 0; ; generation++) {
    const id = hash('sha256', `${hidden}/${generation}/${keyOf(name)}`).slice(0, 16);
    if (!used.has(id)) return id;
  }
}

/** Whether a name, or any in a list, would tell of a hidden character. */
export function namesHidden({ characters }: Campaign, typed: string): boolean {
  return namesIn(typed).some(
    (name) => name.toLowerCase().endsWith(VISIBLE_MARK) || meantBy(characters, name)[0]?.hidden,
  );
}
