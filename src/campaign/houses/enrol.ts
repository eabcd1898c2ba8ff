import { keyOf } from '../../input/normalise.js';
import { compact, groupBy } from '../../records.js';
import type { ChangeBuilder, Draft } from '../change.js';
import type { Character } from '../character.js';
import type { Relation } from '../family.js';
import type { Membership } from './membership.js';
import { withTag } from './names.js';
import { knownRelatives, knowsOf } from './standing.js';
// Who is in a house. Membership passes from one of the blood to their spouses and children, but never from the hidden to
// the visible. Nobody is in two houses.

/** Gives a character a house and its tag, in place of any that they had. */
export function setHouse(draft: Draft, house: Membership): void {
  const { house: old, tags } = draft.character;
  const isOldName = (tag: string): boolean => old !== null && old.name !== house.name && keyOf(tag) === keyOf(old.name);
  const otherTags = tags.filter((tag) => !isOldName(tag));
  draft.update({ house, tags: withTag(otherTags, house.name) });
  draft.record({ type: 'housed', name: house.name, peril: house.peril });
}

/** Takes a member out of their house, and drops what was pending. They keep its tag. */
export function leaveHouse(draft: Draft): void {
  const { house } = draft.character;
  if (!house) return;
  draft.update({ house: null, prospects: null });
  draft.record({ type: 'housed', name: house.name, peril: null });
}

/** Someone who would join a house with its founder, or with one of the blood. */
export interface Entrant {
  readonly character: Character;
  readonly isOfBlood: boolean;
}

/** A character, their descendants and the spouses of all those, as far as they are in no house yet. */
export function lineOf(builder: ChangeBuilder, first: Character): Entrant[] {
  const links = builder.everyone().flatMap((child) => child.parents.map((parent) => ({ parent, child })));
  const linksOf = groupBy(links, ({ parent }) => parent);
  const mayJoin = (member: Character, other: Character): boolean => !other.house && knowsOf(other, member);
  const blood = new Set([first]);
  for (const member of blood) {
    for (const { child } of linksOf.get(member.id) ?? []) if (mayJoin(member, child)) blood.add(child);
  }
  const spouses = [...blood].flatMap((member) =>
    compact(member.spouses.map((id) => builder.current(id))).filter((spouse) => mayJoin(member, spouse)),
  );
  return [...new Set([...blood, ...spouses])].map((character) => ({ character, isOfBlood: blood.has(character) }));
}

/** After a new link to one of the blood, a character joins their house. A child brings their own line along. */
export function joinThrough(draft: Draft, relation: Relation, relativeId: string): void {
  const { builder, character } = draft;
  const relative = builder.current(relativeId);
  if (character.house || !relative?.house?.isOfBlood || !knowsOf(character, relative)) return;
  const entrants = relation === 'parents' ? lineOf(builder, character) : [{ character, isOfBlood: false }];
  for (const { character: each, isOfBlood } of entrants)
    setHouse(builder.draft(each), { ...relative.house, isOfBlood });
}

/** After a link is taken away, a member leaves the house if it was that link which held them in it. */
export function leaveWithout(draft: Draft, relation: Relation, relativeId: string): void {
  const { builder, character } = draft;
  const { id, house } = character;
  if (!house || house.founder === id || house.isOfBlood !== (relation === 'parents')) return;
  const holdsThem = (relative?: Character): boolean =>
    relative?.house?.founder === house.founder && relative.house.isOfBlood && knowsOf(character, relative);
  if (holdsThem(builder.current(relativeId)) && !knownRelatives(builder, character, relation).some(holdsThem))
    leaveHouse(draft);
}
