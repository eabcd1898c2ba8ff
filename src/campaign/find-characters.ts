import { refuseUnknown } from '../input/name-lookup.js';
import { quoted } from '../input/normalise.js';
import { refuse } from '../refusal.js';
import type { Campaign } from './campaign.js';
import {
  type Cast,
  characterById,
  characterCalled,
  charactersKnownTo,
  labelOf,
  splitHiddenMark,
  VISIBLE_MARK,
} from './cast.js';
import type { Character, UserId } from './character.js';

const AND = / and | & /;

/** A name and then its mark, with or without the brackets. Any other punctuation may be a part of the name. */
const NAME_AND_MARK = /^(.*?)[\s([]*(hidden|visible)[^\p{L}\p{N}]*$/iu;

/** The characters that a name could mean, the visible one first. "Ann (hidden)" and "Ann (visible)" each mean just one. */
function charactersMeantBy(known: Cast, typed: string): Character[] {
  const called = (name: string, kinds: readonly boolean[]): Character[] =>
    kinds.flatMap((hidden) => characterCalled(known, name, hidden) ?? []);
  const plain = splitHiddenMark(typed).marked ? [] : called(typed, [false, true]);
  if (plain.length > 0) return plain;
  const [, name, mark] = NAME_AND_MARK.exec(typed.slice(0, 200)) ?? [];
  return name && mark ? called(name, [mark.toLowerCase() === 'hidden']) : [];
}

function createFinder(known: Cast): (typed: string) => Character | undefined {
  return (typed) => charactersMeantBy(known, typed)[0];
}

/** The whole of what was typed, and each name in it if it is a list. */
function namesIn(typed: string): string[] {
  const parts = typed.split(',').flatMap((part) => [part, ...part.split(AND)]);
  return [...new Set([typed, ...parts.map((name) => name.trim())])];
}

/** Refuses a GM's name that both a visible and a hidden character have. */
export function ensureNoNamesake({ characters }: Campaign, typed: string): void {
  for (const [first, second] of namesIn(typed).map((name) => charactersMeantBy(characters, name))) {
    if (first && second?.hidden && !first.hidden) {
      refuse(
        `Which ${first.name}: ${quoted(`${first.name} ${VISIBLE_MARK}`)} or ${quoted(labelOf(second))}? Give the name as it is written here.`,
      );
    }
  }
}

/** Characters as a user typed their names, or as a button picked them. */
export type Who = string | readonly Pick<Character, 'id'>[];

function pickedAmong(known: Cast, picked: Exclude<Who, string>): Character[] {
  return picked.map(
    ({ id }) => characterById({ characters: known }, id) ?? refuse('That character has just left the table.'),
  );
}

export function findCharacter(campaign: Campaign, user: UserId, who: Who): Character {
  const known = charactersKnownTo(campaign, user);
  if (typeof who !== 'string') return pickedAmong(known, who)[0] ?? refuse('Choose a character.');
  return createFinder(known)(who) ?? refuseUnknown('character', who, known.map(labelOf));
}

/** Finds the characters that an option names: one name, or several with commas or "and". */
export function findCharacters(campaign: Campaign, user: UserId, who: Who): Character[] {
  const known = charactersKnownTo(campaign, user);
  return typeof who === 'string' ? findAmong(known, who) : pickedAmong(known, who);
}

/** Splits a list, but not inside a name that holds the separator. */
export function splitNames(known: Cast, typed: string, separator: string): string[] {
  const parts = typed.split(separator);
  const names: string[] = [];
  while (parts.length > 0) {
    const isName = (length: number): boolean =>
      charactersMeantBy(known, parts.slice(0, length).join(separator))[0]?.name.split(separator).length === length;
    const length = [4, 3, 2].find(isName) ?? 1;
    const name = parts.splice(0, length).join(separator);
    names.push(name.trim());
  }
  return names.filter(Boolean);
}

/** Finds the characters in a list of names. An unknown one is refused with the nearest, unless `withHint` is off. */
export function findAmong(known: Cast, typed: string, withHint: boolean = true): Character[] {
  const find = createFinder(known);
  const parts = splitNames(known, typed, ',');
  const whole = find(typed);
  // "Jo, Ann" is two characters where both exist, even if a third is called Joann.
  const isList = parts.length > 1 && parts.every(find) && whole?.name.split(',').length !== typed.split(',').length;
  if (whole && !isList) return [whole];
  const names = (parts.length > 0 ? parts : [typed]).flatMap((part) => (find(part) ? part : part.split(AND)));
  const refuseName = (name: string): never =>
    withHint
      ? refuseUnknown('character', name, known.map(labelOf))
      : refuse(`There is no character called ${quoted(name)}.`);
  return [...new Set(names.map((name) => find(name) ?? refuseName(name)))];
}

/** Whether a name, or any in a list, would tell of a hidden character. */
export function namesHiddenCharacter({ characters }: Campaign, who: Who): boolean {
  if (typeof who !== 'string') return who.some(({ id }) => characterById({ characters }, id)?.hidden);
  return namesIn(who).some(
    (name) => name.toLowerCase().endsWith(VISIBLE_MARK) || charactersMeantBy(characters, name)[0]?.hidden,
  );
}
