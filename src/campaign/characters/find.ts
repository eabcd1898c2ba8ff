import { compact, groupBy, LIMITS, memoizeByObject, refuse, requireWorker } from '../../common/index.js';
import { refuseUnknown } from '../../input/name-lookup.js';
import { lookupKey, quoted } from '../../input/normalise.js';
import { type Campaign, isGm, type World } from '../campaign.js';
import {
  areAllHidden,
  type Cast,
  characterById,
  characterNamed,
  charactersVisibleTo,
  labelOf,
  splitHiddenMark,
  VISIBLE_MARK,
} from '../cast.js';
import { type Character, isAgeing, type UserId } from '../character.js';
import { clocksOf } from '../time/clocks.js';

/** A party or a tag, which stands for its living members wherever several characters can be named. */
interface PartyOrTag {
  readonly name: string;
  readonly kind: 'party' | 'tag';
  /** Everyone in it that the user knows of, the dead too. */
  readonly members: readonly Character[];
}

const NAME_AND_KIND = /^(.*?)\s*[([]\s*(party|tag)\s*[)\]]$/i;

export function labelOfGroup({ name, kind }: PartyOrTag): string {
  return `${name} (${kind})`;
}

const tagGroupsOf = memoizeByObject((known: Cast): PartyOrTag[] => {
  const tags = known.flatMap((character) => character.tags.map((name) => ({ name, character })));
  return Array.from(groupBy(tags, ({ name }) => lookupKey(name)).values(), (uses) => ({
    name: uses[0]?.name ?? '',
    kind: 'tag',
    members: uses.map(({ character }) => character),
  }));
});

export function groupsIn(world: World, known: Cast): PartyOrTag[] {
  const clocks = world.parties.length > 0 ? clocksOf(world) : [];
  const parties = clocks.map(
    ({ id, name }): PartyOrTag => ({ name, kind: 'party', members: known.filter(({ party }) => party === id) }),
  );
  return [...parties, ...tagGroupsOf(known)];
}

/** The groups that a name could mean. "Red (party)" and "Red (tag)" each mean just one. */
function groupsMatching(groups: readonly PartyOrTag[], typed: string): PartyOrTag[] {
  const whole = groups.filter(({ name }) => lookupKey(name) === lookupKey(typed));
  const [, bare = '', kind] = NAME_AND_KIND.exec(typed.trim().slice(0, 200)) ?? [];
  const marked = groups.filter(
    (group) => group.kind === kind?.toLowerCase() && lookupKey(group.name) === lookupKey(bare),
  );
  return marked.length > 0 ? marked : whole;
}

/** Limits a group to the members that a command can apply to, such as those who are paused. */
interface GroupMemberFilter {
  fits(character: Character): boolean;
  /** The word for those who fit, as in "Red has nobody who is paused". */
  readonly word: string;
}

export const ONLY_AGEING: GroupMemberFilter = { fits: isAgeing, word: 'ageing' };
export const ONLY_PAUSED: GroupMemberFilter = { fits: ({ pausedOn }) => pausedOn !== null, word: 'paused' };

/** Finds the living members of the group with this name, if there is one. A player gets only their own. */
function findGroupMembers(
  campaign: Campaign,
  user: UserId,
  typed: string,
  eligibility?: GroupMemberFilter,
): Character[] | undefined {
  const [group, another] = groupsMatching(groupsIn(campaign, charactersVisibleTo(campaign, user)), typed);
  if (!group) return undefined;
  if (another) {
    refuse(
      `Which ${group.name}: ${quoted(labelOfGroup(group))} or ${quoted(labelOfGroup(another))}? Give the name as it is written here.`,
    );
  }
  const gm = isGm(campaign, user);
  const members = group.members.filter(
    (each) => !each.death && (gm || each.player === user) && (eligibility?.fits(each) ?? true),
  );
  if (members.length === 0) {
    refuse(`${labelOfGroup(group)} has nobody ${gm ? '' : 'of yours '}who is ${eligibility?.word ?? 'alive'}.`);
  }
  if (members.length > LIMITS.lightEvents) requireWorker();
  // Dice results that a GM types in are used in order, so hidden characters go last and cannot take a visible one's.
  return members.sort((a, b) => Number(a.hidden) - Number(b.hidden));
}

const AND_SEPARATOR = / and | & /;

/** Matches a name followed by "hidden" or "visible", with or without brackets. */
const NAME_AND_MARK = /^(.*?)[\s([]*(hidden|visible)[^\p{L}\p{N}]*$/iu;

/** Finds the visible and then the hidden character of this name. Adding "(hidden)" or "(visible)" picks just one. */
export function findByTypedName<Found>(
  typed: string,
  findByName: (name: string, hidden: boolean) => Found | undefined,
): Found[] {
  const among = (name: string, kinds: readonly boolean[]): Found[] =>
    compact(kinds.map((kind) => findByName(name, kind)));
  const plain = splitHiddenMark(typed).marked ? [] : among(typed, [false, true]);
  if (plain.length > 0) return plain;
  const [, name, mark] = NAME_AND_MARK.exec(typed.slice(0, 200)) ?? [];
  return name && mark ? among(name, [mark.toLowerCase() === 'hidden']) : [];
}

function charactersMatching(known: Cast, typed: string): Character[] {
  return findByTypedName(typed, (name, hidden) => characterNamed(known, name, hidden));
}

function possibleNamesIn(typed: string): string[] {
  const parts = typed.split(',').flatMap((part) => [part, ...part.split(AND_SEPARATOR)]);
  return [...new Set([typed, ...parts.map((name) => name.trim())])];
}

/** Refuses a typed name as ambiguous if both a visible and a hidden character have it. It is only for a GM's input. */
export function ensureNoNamesake({ characters }: Campaign, typed: string): void {
  for (const [first, second] of possibleNamesIn(typed).map((name) => charactersMatching(characters, name))) {
    if (first && second?.hidden && !first.hidden) {
      refuse(
        `Which ${first.name}: ${quoted(`${first.name} ${VISIBLE_MARK}`)} or ${quoted(labelOf(second))}? Give the name as it is written here.`,
      );
    }
  }
}

/** Some characters, either as the names that a user typed or as the ids that a button holds. */
export type CharacterRefs = string | readonly Pick<Character, 'id'>[];

function findByIds(known: Cast, picked: Exclude<CharacterRefs, string>): Character[] {
  return picked.map(
    ({ id }) => characterById({ characters: known }, id) ?? refuse('That character has just left the campaign.'),
  );
}

export function findCharacter(campaign: Campaign, user: UserId, who: CharacterRefs): Character {
  const known = charactersVisibleTo(campaign, user);
  if (typeof who !== 'string') return findByIds(known, who)[0] ?? refuse('Choose a character.');
  const [found] = charactersMatching(known, who);
  if (found) return found;
  if (groupsMatching(groupsIn(campaign, known), who).length > 0)
    refuse(`${quoted(who)} is a group, and this takes one character.`);
  return refuseUnknown('character', who, known.map(labelOf));
}

/** Finds the characters that an option names: one name or group, or several with commas or "and". */
export function findCharacters(
  campaign: Campaign,
  user: UserId,
  who: CharacterRefs,
  eligibility?: GroupMemberFilter,
): Character[] {
  const known = charactersVisibleTo(campaign, user);
  if (typeof who !== 'string') return findByIds(known, who);
  const find = (name: string): Character | undefined => charactersMatching(known, name)[0];
  const findGroup = (name: string): Character[] | undefined => findGroupMembers(campaign, user, name, eligibility);
  const refuseName = (name: string): never =>
    refuseUnknown('character', name, [...known.map(labelOf), ...groupsIn(campaign, known).map(labelOfGroup)]);
  // A character's name wins over a group's.
  const names = namesInList(find, who, (name) => findGroup(name) !== undefined);
  return [...new Set(names.flatMap((name) => find(name) ?? findGroup(name) ?? refuseName(name)))];
}

type NameFinder = (typed: string) => { readonly name: string } | undefined;

/** Splits a list of names at a separator, but not inside a name that contains the separator. */
export function splitNames(find: NameFinder, typed: string, separator: string): string[] {
  const parts = typed.split(separator);
  const names: string[] = [];
  while (parts.length > 0) {
    const isName = (length: number): boolean =>
      length <= parts.length && find(parts.slice(0, length).join(separator))?.name.split(separator).length === length;
    const length = [4, 3, 2].find(isName) ?? 1;
    const name = parts.splice(0, length).join(separator);
    names.push(name.trim());
  }
  return names.filter(Boolean);
}

/** Splits a list of names at commas and at "and". `isGroup` recognises the names of parties and tags. */
export function namesInList(find: NameFinder, typed: string, isGroup?: (name: string) => boolean): string[] {
  const parts = splitNames(find, typed, ',');
  const whole = find(typed);
  // "Jo, Ann" is two characters where both exist, even if a third is called Joann.
  const isList = parts.length > 1 && parts.every(find) && whole?.name.split(',').length !== typed.split(',').length;
  if (whole && !isList) return [typed];
  return (parts.length > 0 ? parts : [typed]).flatMap((part) =>
    find(part) || isGroup?.(part) ? part : part.split(AND_SEPARATOR),
  );
}

/** Whether showing these names would give away a hidden character, or a tag that only hidden characters have. */
export function namesHiddenCharacter(campaign: Campaign, who: CharacterRefs): boolean {
  const { characters } = campaign;
  if (typeof who !== 'string') return who.some(({ id }) => characterById(campaign, id)?.hidden);
  return possibleNamesIn(who).some((name) => {
    if (name.toLowerCase().endsWith(VISIBLE_MARK)) return true;
    const [character] = charactersMatching(characters, name);
    if (character) return character.hidden;
    return groupsMatching(groupsIn(campaign, characters), name).some(
      ({ kind, members }) => kind === 'tag' && areAllHidden(members),
    );
  });
}
