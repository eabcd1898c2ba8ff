import { hash } from 'node:crypto';
import { refuseUnknown } from '../input/name-lookup.js';
import { keyOf, quoted, validateName } from '../input/normalise.js';
import { LIMITS } from '../limits.js';
import { derived } from '../memoize.js';
import { refuse, refuseField } from '../refusal.js';
import { type Campaign, isGm } from './campaign.js';
import type { Character, UserId } from './character.js';

const HIDDEN_MARK = '(hidden)';
const VISIBLE_MARK = '(visible)';
/** A name and then its mark, with or without the brackets. Any other punctuation may be a part of the name. */
const NAME_AND_MARK = /^(.*?)[\s([]*(hidden|visible)[^\p{L}\p{N}]*$/iu;
const AND = / and | & /;

const nameKey = derived(({ name }: Character) => keyOf(name));
const sortKey = derived(({ name, id }: Pick<Character, 'name' | 'id'>) => `${name.toLowerCase()}\0${id}`);

export function inNameOrder<Named extends Pick<Character, 'name' | 'id'>>(characters: readonly Named[]): Named[] {
  return characters.toSorted((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
}

export function labelOf({ name, hidden }: Pick<Character, 'name' | 'hidden'>): string {
  return hidden ? `${name} ${HIDDEN_MARK}` : name;
}

type Cast = readonly Character[];

// Each of these is worked out once for a cast, so that finding one character costs no more in a large cast.
export const visibleIn: (cast: Cast) => Cast = derived((cast) => cast.filter(({ hidden }) => !hidden));
const byId = derived((cast: Cast) => new Map(cast.map((character) => [character.id, character])));
const byName = derived((cast: Cast) => {
  const [visible, hidden] = [new Map<string, Character>(), new Map<string, Character>()];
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
export function knownTo(campaign: Campaign, user: UserId): Cast {
  return isGm(campaign, user) ? campaign.characters : visibleIn(campaign.characters);
}

/** A name without its "(hidden)", and whether it had one. */
export function unmarked(typed: string): { name: string; marked: boolean } {
  const marked = typed.toLowerCase().endsWith(HIDDEN_MARK);
  return { name: marked ? typed.slice(0, -HIDDEN_MARK.length).trim() : typed, marked };
}

/** The characters that a name could mean, the visible one first. "Ann (hidden)" and "Ann (visible)" each mean just one. */
function meantBy(known: Cast, typed: string): Character[] {
  const called = (name: string, kinds: readonly boolean[]): Character[] =>
    kinds.flatMap((hidden) => characterCalled(known, name, hidden) ?? []);
  const plain = unmarked(typed).marked ? [] : called(typed, [false, true]);
  if (plain.length > 0) return plain;
  const [, name, mark] = NAME_AND_MARK.exec(typed.slice(0, 200)) ?? [];
  return name && mark ? called(name, [mark.toLowerCase() === 'hidden']) : [];
}

function finder(known: Cast): (typed: string) => Character | undefined {
  return (typed) => meantBy(known, typed)[0];
}

/** The whole of what was typed, and each name in it if it is a list. */
function namesIn(typed: string): string[] {
  return [
    ...new Set([
      typed,
      ...typed
        .split(',')
        .flatMap((part) => [part, ...part.split(AND)])
        .map((name) => name.trim()),
    ]),
  ];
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
export const labelsOf: (known: Cast) => readonly string[] = derived((known) =>
  known.map((each) =>
    !each.hidden && byName(known).hidden.has(nameKey(each)) ? `${each.name} ${VISIBLE_MARK}` : labelOf(each),
  ),
);

/** Characters as a user typed their names, or as a button picked them. */
export type Who = string | readonly Pick<Character, 'id'>[];

function pickedAmong(known: Cast, picked: Exclude<Who, string>): Character[] {
  return picked.map(({ id }) => byId(known).get(id) ?? refuse('That character has just left the table.'));
}

export function findCharacter(campaign: Campaign, user: UserId, who: Who): Character {
  const known = knownTo(campaign, user);
  if (typeof who !== 'string') return pickedAmong(known, who)[0] ?? refuse('Choose a character.');
  return finder(known)(who) ?? refuseUnknown('character', who, known.map(labelOf));
}

/** One name, or several with commas or "and". */
export function findCharacters(campaign: Campaign, user: UserId, who: Who): Character[] {
  const known = knownTo(campaign, user);
  return typeof who === 'string' ? findAmong(known, who) : pickedAmong(known, who);
}

/** Splits a list, but not inside a name that holds the separator. */
export function splitNames(known: Cast, typed: string, separator: string): string[] {
  const parts = typed.split(separator);
  const names: string[] = [];
  while (parts.length > 0) {
    const isName = (length: number): boolean =>
      meantBy(known, parts.slice(0, length).join(separator))[0]?.name.includes(separator) === true;
    names.push(
      parts
        .splice(0, [4, 3, 2].find(isName) ?? 1)
        .join(separator)
        .trim(),
    );
  }
  return names.filter(Boolean);
}

export function findAmong(known: Cast, typed: string): Character[] {
  const find = finder(known);
  const parts = splitNames(known, typed, ',');
  const whole = find(typed);
  // "Jo, Ann" is two characters where both exist, even if a third is called Joann.
  const isList = parts.length > 1 && parts.every(find) && !whole?.name.includes(',');
  if (whole && !isList) return [whole];
  const names = (parts.length > 0 ? parts : [typed]).flatMap((part) => (find(part) ? part : part.split(AND)));
  return [...new Set(names.map((name) => find(name) ?? refuseUnknown('character', name, known.map(labelOf))))];
}

export function ensurePlays(campaign: Campaign, user: UserId, character: Character): void {
  if (character.player !== user && !isGm(campaign, user)) {
    refuse(`${character.name} is not your character. Only its player or a GM can do that.`);
  }
}

/** Visible and hidden characters are checked apart, here and below, so that no refusal tells a player of a hidden one. */
export function ensureNameUnused(
  { characters }: Campaign,
  { id, name, hidden }: Pick<Character, 'id' | 'name' | 'hidden'>,
): void {
  validateName(name);
  if (unmarked(name).marked) refuseField('name', `cannot end in ${HIDDEN_MARK}. Leave that off.`);
  const namesake = characterCalled(characters, name, hidden);
  if (namesake && namesake.id !== id) {
    refuseField(
      'name',
      `There is already a ${hidden ? 'hidden ' : ''}character called ${quoted(namesake.name)}. Choose another name.`,
    );
  }
}

export function ensureWithinLimits(cast: Cast): void {
  const visible = visibleIn(cast).length;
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

/** Whether a name, or any in a list, would tell of a hidden character. */
export function namesHidden({ characters }: Campaign, who: Who): boolean {
  if (typeof who !== 'string') return who.some(({ id }) => byId(characters).get(id)?.hidden);
  return namesIn(who).some((name) => name.toLowerCase().endsWith(VISIBLE_MARK) || meantBy(characters, name)[0]?.hidden);
}
