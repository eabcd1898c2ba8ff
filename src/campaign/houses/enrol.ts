import { compact, groupBy } from '../../common/index.js';
import { lookupKey } from '../../input/normalise.js';
import type { ChangeBuilder, Draft } from '../change.js';
import type { Character, Membership, Relation } from '../character.js';
import { knownRelatives, mayBeAffectedBy } from './members.js';
import { withTag } from './names.js';

// Membership of a house passes from a blood member to their spouses and children, but never from a hidden character to
// a visible one. Nobody is in two houses.

export function setHouse(draft: Draft, house: Membership): void {
  const { house: old, tags } = draft.character;
  const isOldName = (tag: string): boolean =>
    old !== null && old.name !== house.name && lookupKey(tag) === lookupKey(old.name);
  const otherTags = tags.filter((tag) => !isOldName(tag));
  draft.update({ house, tags: withTag(otherTags, house.name) });
  draft.record({ type: 'housed', name: house.name, peril: house.peril });
}

/** Takes a member out of their house, and drops their pending events. They keep the tag with the house's name. */
export function leaveHouse(draft: Draft): void {
  const { house } = draft.character;
  if (!house) return;
  draft.update({ house: null, prospects: null });
  draft.record({ type: 'housed', name: house.name, peril: null });
}

export interface NewMember {
  readonly character: Character;
  readonly isOfBlood: boolean;
}

/** Finds a character, their descendants, and the spouses of them all, leaving out anyone who is already in a house. */
export function familyToEnrol(builder: ChangeBuilder, first: Character): NewMember[] {
  const links = builder.everyone().flatMap((child) => child.parents.map((parent) => ({ parent, child })));
  const linksOf = groupBy(links, ({ parent }) => parent);
  const mayJoin = (member: Character, other: Character): boolean => !other.house && mayBeAffectedBy(other, member);
  const blood = new Set([first]);
  for (const member of blood) {
    for (const { child } of linksOf.get(member.id) ?? []) if (mayJoin(member, child)) blood.add(child);
  }
  const spouses = [...blood].flatMap((member) =>
    compact(member.spouses.map((id) => builder.current(id))).filter((spouse) => mayJoin(member, spouse)),
  );
  return [...new Set([...blood, ...spouses])].map((character) => ({ character, isOfBlood: blood.has(character) }));
}

/** Puts a character in the house of a new parent or spouse who is a blood member. A child's own family joins too. */
export function joinRelativesHouse(draft: Draft, relation: Relation, relativeId: string): void {
  const { builder, character } = draft;
  const relative = builder.current(relativeId);
  if (character.house || !relative?.house?.isOfBlood || !mayBeAffectedBy(character, relative)) return;
  const newMembers = relation === 'parents' ? familyToEnrol(builder, character) : [{ character, isOfBlood: false }];
  for (const { character: each, isOfBlood } of newMembers)
    setHouse(builder.draft(each), { ...relative.house, isOfBlood });
}

/** Takes a character out of their house, if the link that was just removed was all that kept them in it. */
export function leaveRelativesHouse(draft: Draft, relation: Relation, relativeId: string): void {
  const { builder, character } = draft;
  const { id, house } = character;
  if (!house || house.founder === id || house.isOfBlood !== (relation === 'parents')) return;
  const keepsThemIn = (relative?: Character): boolean =>
    relative?.house?.founder === house.founder && relative.house.isOfBlood && mayBeAffectedBy(character, relative);
  if (keepsThemIn(builder.current(relativeId)) && !knownRelatives(builder, character, relation).some(keepsThemIn))
    leaveHouse(draft);
}
