import type { Calendar } from '../../calendar/calendar.js';
import type { Sheet } from '../character-fields.js';
import { byBirth } from '../lifetime.js';
import { childrenOf, relativesOf } from './links.js';
export type TreeView = 'descendants' | 'ancestors';

export interface Relative<Person> {
  readonly person: Person;
  /** The generation, counted from the character whose family this is: −1 for a parent, and 1 for a child. */
  readonly generation: number;
}

type FamilyLink = 'parents' | 'spouses' | 'children';

const GENERATION_OFFSETS: Readonly<Record<FamilyLink, number>> = { parents: -1, spouses: 0, children: 1 };

function linkedTo<Person extends Sheet>(
  calendar: Calendar,
  known: readonly Person[],
  person: Person,
  link: FamilyLink,
): Person[] {
  const people = link === 'children' ? childrenOf(known, person) : relativesOf(known, person, link);
  return people.toSorted(byBirth(calendar));
}

/**
 * Lists a character and their relatives, closest first, so that a family tree can draw as many as fit. Each relative is
 * linked to someone earlier in the list. `view` limits it to descendants or ancestors. Without that, the order is
 * spouses, then blood relatives from the nearest outwards, then in-laws.
 */
export function familyOf<Person extends Sheet>(
  calendar: Calendar,
  known: readonly Person[],
  first: Person,
  view?: TreeView,
): Relative<Person>[] {
  const found = new Map<string, Relative<Person>>([[first.id, { person: first, generation: 0 }]]);
  const step = ({ person, generation }: Relative<Person>, link: FamilyLink): Relative<Person>[] =>
    linkedTo(calendar, known, person, link).map((other) => ({
      person: other,
      generation: generation + GENERATION_OFFSETS[link],
    }));
  const addNew = (relatives: readonly Relative<Person>[]): void => {
    for (const each of relatives) if (!found.has(each.person.id)) found.set(each.person.id, each);
  };

  // A blood relative is reached by going up to an ancestor and then down, and never up again.
  const blood = new Map([[first.id, { person: first, generation: 0, isAncestor: true }]]);
  for (const relative of blood.values()) {
    const includesSpouses = view === 'descendants' || (!view && relative.person === first);
    addNew([relative, ...(includesSpouses ? step(relative, 'spouses') : [])]);
    const up = relative.isAncestor && view !== 'descendants' ? step(relative, 'parents') : [];
    const down = view === 'ancestors' ? [] : step(relative, 'children');
    for (const each of [...up, ...down]) {
      if (!blood.has(each.person.id)) blood.set(each.person.id, { ...each, isAncestor: up.includes(each) });
    }
  }
  if (!view) {
    for (const relative of found.values())
      addNew([...step(relative, 'spouses'), ...step(relative, 'parents'), ...step(relative, 'children')]);
  }
  return [...found.values()];
}
