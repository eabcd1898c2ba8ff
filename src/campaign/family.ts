import type { Calendar } from '../calendar/calendar.js';
import { memoizeByObject } from '../memoize.js';
import { refuse } from '../refusal.js';
import { labelOf } from './cast.js';
import type { ChangeBuilder, Draft } from './change.js';
import type { Character } from './character.js';
import { birthDayOf, type Lifetime } from './lifetime.js';
import type { Sheet } from './table-view.js';

export type Relation = 'parents' | 'spouses';

const MOST = { parents: 2, spouses: 50 } as const;

/** Everyone is born after their parents. That alone keeps anyone from being their own ancestor. */
export function isBornAfter(calendar: Calendar, child: Lifetime, parent: Lifetime): boolean {
  return birthDayOf(calendar, child) > birthDayOf(calendar, parent);
}

function ensureBornAfter(calendar: Calendar, child: Character | undefined, parent: Character | undefined): void {
  if (!child || !parent || isBornAfter(calendar, child, parent)) return;
  refuse(
    `${parent.name} cannot be a parent of ${child.name}, and must be born before them. Nobody is older than a parent, or their own ancestor.`,
  );
}

/** After an edit of a date of birth, refuses a character who is older than a parent or younger than a child. */
export function ensureGenerations(builder: ChangeBuilder, id: string): void {
  const { calendar, characters } = builder.campaign;
  const character = builder.current(id);
  for (const parent of character?.parents ?? []) ensureBornAfter(calendar, character, builder.current(parent));
  for (const child of characters.map((each) => builder.current(each.id))) {
    if (child?.parents.includes(id)) ensureBornAfter(calendar, child, character);
  }
}

/** The table hears of a link only if it can see both ends. */
function setLink(builder: ChangeBuilder, draft: Draft, relation: Relation, other: Character, linked: boolean): void {
  const { name, [relation]: old } = draft.character;
  const others = old.filter((id) => id !== other.id && builder.current(id));
  if (linked && others.length >= MOST[relation])
    refuse(`${name} has ${MOST[relation]} ${relation} already. Take one away with /family link remove:true.`);
  draft.update({ [relation]: linked ? [...others, other.id] : others });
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
  if (relation === 'parents' && linked) ensureBornAfter(builder.campaign.calendar, character, other);
  setLink(builder, draft, relation, other, linked);
  if (relation === 'spouses') setLink(builder, builder.draft(other), relation, character, linked);
}

/** The people on one side of a link, among those that the viewer knows of. */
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
  for (const person of known) for (const id of person.parents) children.set(id, [...(children.get(id) ?? []), person]);
  return { byId: new Map(known.map((person) => [person.id, person])), children };
});

export interface Relative<Person> {
  readonly person: Person;
  /** The relative's generation, counted from the first person's: −1 for a parent, and 1 for a child. */
  readonly generation: number;
}

/** Everyone who is linked to someone by birth or marriage, however far, nearest first. */
export function familyOf<Person extends Sheet>(known: readonly Person[], first: Person): Relative<Person>[] {
  const found = new Map([[first.id, { person: first, generation: 0 }]]);
  for (const { person, generation } of found.values()) {
    const children = (familyIndexOf(known).children.get(person.id) ?? []) as Person[];
    const near = [
      [relativesOf(known, person, 'parents'), -1],
      [relativesOf(known, person, 'spouses'), 0],
      [children, 1],
    ] as const;
    for (const [people, step] of near) {
      for (const other of people)
        if (!found.has(other.id)) found.set(other.id, { person: other, generation: generation + step });
    }
  }
  return [...found.values()];
}
