import type { Day } from '../calendar/calendar.js';
import { groupBy } from '../records.js';
export interface TreePerson {
  readonly id: string;
  readonly name: string;
  readonly years: string;
  readonly born: Day;
  readonly generation: number;
  readonly alive: boolean;
  readonly parents: readonly string[];
  readonly spouses: readonly string[];
  /** Labels such as "+2 children", for the relatives who are left out of the tree here. */
  readonly marks: readonly string[];
}

const LETTERS_IN_LINE = 10;

/** A name on short lines. It breaks only between words, and never before its numeral. */
export function wrapName(name: string): string[] {
  const words = name.split(/ (?!(?:[IVX]|[IVXLC]{2,})(?: |$))/);
  const lines: string[] = [];
  for (const word of words) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && joined.length <= LETTERS_IN_LINE) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines;
}

/**
 * Groups the people into rows of spouses who stand side by side. Someone who married twice stands between the two
 * spouses.
 */
export function spouseRowsOf(people: readonly TreePerson[]): TreePerson[][] {
  const placed = new Set<TreePerson>();
  const householdOf = (person: TreePerson): TreePerson[] => {
    placed.add(person);
    const spouses = people.filter(({ id }) => person.spouses.includes(id));
    const sides = spouses
      .map((spouse) => (placed.has(spouse) ? [] : householdOf(spouse)))
      .filter(({ length }) => length > 0);
    const [first = [], ...others] = sides;
    return others.length > 0 ? [...first.toReversed(), person, ...others.flat()] : [person, ...first];
  };
  return people.flatMap((person) => (placed.has(person) ? [] : [householdOf(person)]));
}

/**
 * Whether the generations should run down the picture. A wide family runs across instead, so that it grows downwards on
 * a phone.
 */
export function isVertical(people: readonly TreePerson[]): boolean {
  const generations = [...groupBy(people, ({ generation }) => generation).values()];
  return Math.max(...generations.map(({ length }) => length)) <= Math.max(4, generations.length + 1);
}
