import { addToGroup, memoizeByObject, refuse } from '../../common/index.js';
import type { Campaign } from '../campaign.js';
import { labelOf } from '../cast.js';
import type { ChangeBuilder, Draft } from '../change.js';
import type { Character, Relation } from '../character.js';
import { joinRelativesHouse, leaveRelativesHouse } from '../houses/enrol.js';
import { mayBeAffectedBy } from '../houses/members.js';
import { parentContradictions, refuseIfImpossible } from './timeline.js';

export const MAX_RELATIVES = { parents: 2, spouses: 50 } as const;

/** Adds or removes one side of a link. The players are told only if they can see both characters. */
function setLink(draft: Draft, relation: Relation, other: Character, linked: boolean): void {
  const { name, weddings, [relation]: old } = draft.character;
  const others = old.filter((id) => id !== other.id && draft.builder.current(id));
  if (linked && others.length >= MAX_RELATIVES[relation])
    refuse(`${name} has ${MAX_RELATIVES[relation]} ${relation} already. Take one away with /family link remove:true.`);
  draft.update({ [relation]: linked ? [...others, other.id] : others });
  if (relation === 'spouses') draft.update({ weddings: weddings.filter(({ spouse }) => others.includes(spouse)) });
  draft.record({ type: 'linked', relation, name: labelOf(other), linked }, other.hidden);
}

/** Makes or breaks one link. A marriage is kept on both spouses. */
export function changeLink(
  builder: ChangeBuilder,
  draft: Draft,
  relation: Relation,
  other: Character,
  linked: boolean,
): void {
  const { character } = draft;
  if (character[relation].includes(other.id) === linked) return;
  if (other.id === character.id)
    refuse(`${character.name} cannot be their own ${relation === 'parents' ? 'ancestor' : 'spouse'}.`);
  // Dates are normally checked after a change, but an ancestry cycle could make the house code loop for ever first.
  if (relation === 'parents' && linked) refuseIfImpossible(parentContradictions(builder.campaign, character, other));
  setLink(draft, relation, other, linked);
  if (relation === 'spouses') setLink(builder.draft(other), relation, character, linked);
  const updateHouse = linked ? joinRelativesHouse : leaveRelativesHouse;
  updateHouse(draft, relation, other.id);
  if (relation === 'spouses') updateHouse(builder.draft(other), relation, character.id);
}

export function recordWedding(one: Draft, other: Draft): void {
  const hidden = one.character.hidden || other.character.hidden;
  const day = Math.min(one.today, other.today);
  one.update({ weddings: [...one.character.weddings, { spouse: other.character.id, day, hidden }] });
  other.update({ weddings: [...other.character.weddings, { spouse: one.character.id, day, hidden }] });
}

/** Whether to date a newly linked marriage today. If a spouse is dead or the two have a child, it must be older. */
export function isNewMarriage({ characters }: Campaign, one: Character, other: Character): boolean {
  const isTheirs = (child: Character): boolean =>
    [one, other].every(({ id }) => child.parents.includes(id)) &&
    [one, other].some((each) => mayBeAffectedBy(each, child));
  return !one.spouses.includes(other.id) && !one.death && !other.death && !characters.some(isTheirs);
}

/** Looks up a person's parents or spouses among the `known` characters. */
export function relativesOf<Person extends Pick<Character, 'id' | Relation>>(
  known: readonly Person[],
  person: Pick<Character, Relation>,
  relation: Relation,
): Person[] {
  if (person[relation].length === 0) return [];
  return person[relation].flatMap((id) => (familyIndexOf(known).byId.get(id) as Person | undefined) ?? []);
}

const familyIndexOf = memoizeByObject((known: readonly Pick<Character, 'id' | Relation>[]) => {
  const children = new Map<string, (typeof known)[number][]>();
  for (const person of known) for (const id of person.parents) addToGroup(children, id, person);
  return { byId: new Map(known.map((person) => [person.id, person])), children };
});

export function childrenOf<Person extends Pick<Character, 'id' | Relation>>(
  known: readonly Person[],
  { id }: Pick<Character, 'id'>,
): Person[] {
  return (familyIndexOf(known).children.get(id) ?? []) as Person[];
}
