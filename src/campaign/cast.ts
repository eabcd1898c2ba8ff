import { hash } from 'node:crypto';
import { formatNumber, LIMITS, memoizeByObject, refuse, refuseField } from '../common/index.js';
import { lookupKey, quoted, validateName } from '../input/normalise.js';
import { type Campaign, isGm } from './campaign.js';
import type { Character, UserId } from './character.js';

const HIDDEN_MARK = '(hidden)';
export const VISIBLE_MARK = '(visible)';

const nameKey = memoizeByObject(({ name }: Character) => lookupKey(name));
const sortKey = memoizeByObject(({ name, id }: Pick<Character, 'name' | 'id'>) => `${name.toLowerCase()}\0${id}`);

export function inNameOrder<Named extends Pick<Character, 'name' | 'id'>>(characters: readonly Named[]): Named[] {
  return characters.toSorted((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
}

export function labelOf({ name, hidden }: Pick<Character, 'name' | 'hidden'>): string {
  return hidden ? `${name} ${HIDDEN_MARK}` : name;
}

export type Cast = readonly Character[];

export const visibleCharacters: (cast: Cast) => Cast = memoizeByObject((cast) => cast.filter(({ hidden }) => !hidden));

/** An index of a list of characters, so that finding one takes no longer in a large campaign. */
interface CastIndex {
  readonly byId: ReadonlyMap<string, number>;
  readonly byVisibleName: ReadonlyMap<string, number>;
  readonly byHiddenName: ReadonlyMap<string, number>;
}

const castIndexes = new WeakMap<Cast, CastIndex>();

function castIndexOf(cast: Cast): CastIndex {
  const known = castIndexes.get(cast);
  if (known) return known;
  const index = { byId: new Map(), byVisibleName: new Map(), byHiddenName: new Map() };
  for (const [position, character] of cast.entries()) {
    const byName = character.hidden ? index.byHiddenName : index.byVisibleName;
    // In an old campaign, two names may differ only by an invisible Unicode character. A lookup finds the first.
    if (!byName.has(nameKey(character))) byName.set(nameKey(character), position);
    index.byId.set(character.id, position);
  }
  castIndexes.set(cast, index);
  return index;
}

export function characterById({ characters }: Pick<Campaign, 'characters'>, id: string): Character | undefined {
  const position = castIndexOf(characters).byId.get(id);
  return position === undefined ? undefined : characters[position];
}

/** Looks up the character with each item's `id`, without repeats. It skips any who have been removed. */
export function charactersIn(campaign: Campaign, items: readonly { readonly id: string }[]): Character[] {
  return [...new Set(items.flatMap(({ id }) => characterById(campaign, id) ?? []))];
}

export function characterNamed(cast: Cast, name: string, hidden: boolean): Character | undefined {
  const position = castIndexOf(cast)[hidden ? 'byHiddenName' : 'byVisibleName'].get(lookupKey(name));
  return position === undefined ? undefined : cast[position];
}

/** Whether the index must be rebuilt for a character: they are new, renamed, or newly hidden or shown. */
export function needsReindex(characters: Cast, { id, name, hidden }: Character): boolean {
  const old = characterById({ characters }, id);
  return old?.name !== name || old.hidden !== hidden;
}

/** Replaces or adds some characters. The index is reused if nobody's position changes. */
export function withCharactersUpdated(cast: Cast, changed: readonly Character[]): Cast {
  const index = castIndexOf(cast);
  const result = [...cast];
  for (const character of changed) result[index.byId.get(character.id) ?? result.length] = character;
  if (changed.some((character) => needsReindex(cast, character))) return inNameOrder(result);
  castIndexes.set(result, index);
  return result;
}

export function livingFirst<AnySheet extends Pick<Character, 'death'>>(characters: readonly AnySheet[]): AnySheet[] {
  return [...characters.filter(({ death }) => !death), ...characters.filter(({ death }) => death)];
}

/** Every character for a GM, and only the visible ones for a player. */
export function charactersVisibleTo(campaign: Campaign, user: UserId): Cast {
  return isGm(campaign, user) ? campaign.characters : visibleCharacters(campaign.characters);
}

export function splitHiddenMark(typed: string): { name: string; marked: boolean } {
  const marked = typed.toLowerCase().endsWith(HIDDEN_MARK);
  return { name: marked ? typed.slice(0, -HIDDEN_MARK.length).trim() : typed, marked };
}

/** The name to type for a character. It ends in "(hidden)" or "(visible)" where that is needed to tell two apart. */
export function distinctLabelOf(known: Cast, character: Character): string {
  const hasHiddenNamesake = !character.hidden && castIndexOf(known).byHiddenName.has(nameKey(character));
  return hasHiddenNamesake ? `${character.name} ${VISIBLE_MARK}` : labelOf(character);
}

/** The names to type for these characters, with the living first. */
export const namesToSuggest: (known: Cast) => readonly string[] = memoizeByObject((known) =>
  livingFirst(known).map((each) => distinctLabelOf(known, each)),
);

const retiredIdSet = memoizeByObject((retired: readonly string[]) => new Set(retired));

/** Refuses a name that is taken. Hidden names are checked separately, so that a refusal cannot reveal one. */
export function ensureNameUnused(
  { characters }: Campaign,
  { id, name, hidden }: Pick<Character, 'id' | 'name' | 'hidden'>,
): void {
  validateName(name);
  if (splitHiddenMark(name).marked) refuseField('name', `cannot end in ${HIDDEN_MARK}. Leave that off.`);
  const namesake = characterNamed(characters, name, hidden);
  if (namesake && namesake.id !== id) {
    refuseField(
      'name',
      `There is already a ${hidden ? 'hidden ' : ''}character called ${quoted(namesake.name)}. Choose another name.`,
    );
  }
}

/**
 * A character's id decides their dice. It comes from the name and not from a counter, so that adding characters in
 * another order is not a reroll, and an id does not show how many characters are hidden.
 */
export function newCharacterId(campaign: Campaign, name: string, hidden: boolean): string {
  for (let generation = 0; ; generation++) {
    const id = hash('sha256', `${hidden}/${generation}/${lookupKey(name)}`).slice(0, 16);
    if (!characterById(campaign, id) && !retiredIdSet(campaign.retired).has(id)) return id;
  }
}

/** The characters that a change's description may name: the visible ones, or all of them if they are all hidden. */
export function visibleUnlessAllHidden(characters: Cast): Cast {
  return areAllHidden(characters) ? characters : visibleCharacters(characters);
}

export function areAllHidden(characters: Cast): boolean {
  return characters.every(({ hidden }) => hidden);
}

export function maxCharacters(hidden: boolean): number {
  return hidden ? LIMITS.hiddenCharacters : LIMITS.visibleCharacters;
}

/** Refuses a change that adds characters past a limit. Raising the dead adds nobody, so it is never refused. */
export function ensureCapacity(before: Cast, after: Cast): void {
  for (const hidden of [false, true]) {
    const all = after.filter((each) => each.hidden === hidden);
    const newcomers = all.filter(({ id }) => characterById({ characters: before }, id)?.hidden !== hidden);
    const kind = hidden ? 'hidden characters' : 'characters';
    const living = all.filter(({ death }) => !death);
    const refuseFull = (max: number, which: string): never =>
      refuse(`A campaign holds at most ${formatNumber(max)} ${which}. A GM can make room with /character remove.`);
    const isCrowded = living.length > LIMITS.livingCharacters && newcomers.some(({ death }) => !death);
    if (isCrowded) refuseFull(LIMITS.livingCharacters, `${kind} who are alive`);
    if (newcomers.length > 0 && all.length > maxCharacters(hidden))
      refuseFull(maxCharacters(hidden), `${kind}, with the dead`);
  }
}
