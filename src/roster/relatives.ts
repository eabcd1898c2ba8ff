import type { Calendar, DayRange } from '../calendar/calendar.js';
import type { Campaign } from '../campaign/campaign.js';
import { characterNamed } from '../campaign/cast.js';
import type { Character, Relation } from '../campaign/character.js';
import { findByTypedName, namesInList, splitNames } from '../campaign/characters/find.js';
import { YOUNGEST_SPOUSE_OR_PARENT } from '../campaign/family/timeline.js';
import { addToGroup, compact, memoizeByObject, readField, refuse, shortNameList } from '../common/index.js';
import { lookupKey, quoted } from '../input/normalise.js';
import { overlapOf, yearsAfter } from './day-ranges.js';
import { hasRosterRow, type RelativesCell, type RosterEntry, type RosterPerson } from './entries.js';
import { lifeDatesOf } from './life-dates.js';
import { nameKey } from './namesakes.js';
import type { RowErrors } from './row-errors.js';

export const COLUMN_OF_RELATION = { parents: 'parents', spouses: 'spouse' } as const;
export const RELATIONS: readonly Relation[] = ['parents', 'spouses'];

const MAX_CELL_LENGTH = 2000;
const MAX_NAMES_IN_CELL = 100;

export function namedRelatives(person: RosterPerson, relation: Relation): readonly RosterPerson[] {
  return hasRosterRow(person) ? (person.relatives[relation]?.people ?? []) : [];
}

export function minParentAge({ race }: RosterPerson): number {
  return Math.min(YOUNGEST_SPOUSE_OR_PARENT, race?.mature?.from || YOUNGEST_SPOUSE_OR_PARENT);
}

/** Looks people up by name, with or without an added numeral. A renamed character is found under both names. */
function createPersonLookup(
  campaign: Campaign,
  entries: readonly RosterEntry[],
): (typed: string) => readonly RosterPerson[] {
  const rows = new Map<string, RosterEntry[]>();
  for (const entry of entries) {
    const { name, hidden, old, originalName } = entry;
    const keys = compact([name, originalName]).map((each) => nameKey(each, hidden));
    if (old) keys.push(nameKey(old.name, old.hidden));
    for (const key of new Set(keys)) addToGroup(rows, key, entry);
  }
  const asPeople = memoizeByObject((old: Character): RosterPerson[] => [
    { name: old.name, hidden: old.hidden, old, ...lifeDatesOf(campaign, old) },
  ]);
  const withName = (name: string, hidden: boolean): RosterPerson[] | undefined => {
    const character = characterNamed(campaign.characters, name, hidden);
    return rows.get(nameKey(name, hidden)) ?? (character && asPeople(character));
  };
  return (typed) => {
    const [found] = findByTypedName(typed, withName);
    // "John Marsh I" refers to the John Marsh who has no numeral.
    const first = !found && typed.endsWith(' I') ? findByTypedName(typed.slice(0, -2), withName)[0] : undefined;
    return found ?? first?.filter((each) => lookupKey(each.name) === lookupKey(typed.slice(0, -2))) ?? [];
  };
}

/** Creates a check for each relation that says whether two people's dates make it possible. */
function createDateChecks(
  calendar: Calendar,
): Record<Relation, (person: RosterPerson, relative: RosterPerson) => boolean> {
  const adultDays = memoizeByObject(
    (person: RosterPerson): DayRange => ({
      first: yearsAfter(calendar, person.born.first, minParentAge(person)),
      last: person.died?.last ?? Number.POSITIVE_INFINITY,
    }),
  );
  const fertileDays = memoizeByObject((person: RosterPerson): DayRange => {
    const { first, last } = adultDays(person);
    const oldAge = person.race?.old ? yearsAfter(calendar, person.born.last, person.race.old.from) : last;
    return { first, last: Math.min(yearsAfter(calendar, last, 1), oldAge) };
  });
  return {
    // If the parent's race is unknown, assume that they age like their child.
    parents: (child, parent) =>
      overlapOf(child.born, fertileDays(parent.race ? parent : { ...parent, race: child.race })) !== undefined,
    spouses: (one, other) => overlapOf(adultDays(one), adultDays(other)) !== undefined,
  };
}

function refuseAmbiguousName(
  name: string,
  namesakes: readonly RosterPerson[],
  fitting: readonly RosterPerson[],
): never {
  const why = fitting.length > 0 ? `each of ${shortNameList(fitting, 4)}` : `none of ${shortNameList(namesakes, 4)}`;
  return refuse(
    `${quoted(name)} is in doubt, since the dates fit ${why}. Write the one who is meant with their numeral, which is I for the first.`,
  );
}

/** Fills in each entry's parents and spouses. If several people share a name, it picks the one whose dates fit. */
export function resolveRelatives(campaign: Campaign, entries: readonly RosterEntry[], errors: RowErrors): void {
  const peopleCalled = createPersonLookup(campaign, entries);
  const fits = createDateChecks(campaign.calendar);
  const find = (typed: string): RosterPerson | undefined => peopleCalled(typed)[0];
  const namesIn = (cell: string): string[] => {
    if (cell.length >= MAX_CELL_LENGTH || cell.split(/[;,]/).length > MAX_NAMES_IN_CELL) refuse('is too long.');
    return splitNames(find, cell, ';').flatMap((part) => namesInList(find, part));
  };
  const namesAsSpouse = (person: RosterPerson, name: string): boolean =>
    hasRosterRow(person) && lookupKey(person.cells.spouse ?? '').includes(lookupKey(name));

  const choose = (entry: RosterEntry, relation: Relation, name: string, names: readonly string[]): RosterPerson => {
    const all = peopleCalled(name);
    const namesakes = all.length > 1 ? all.filter((each) => each !== entry) : all;
    if (namesakes.length === 1) return namesakes[0] as RosterPerson;
    const fitting = namesakes.filter((each) => fits[relation](entry, each));
    // Prefer a spouse whose own row names this person, or a parent who is married to the other parent.
    const partners =
      relation === 'spouses' ? [entry.originalName ?? entry.name] : names.filter((each) => each !== name);
    const mutual = fitting.filter((each) => partners.some((partner) => namesAsSpouse(each, partner)));
    const [only, another] = mutual.length > 0 ? mutual : fitting;
    return only && !another ? only : refuseAmbiguousName(name, namesakes, fitting);
  };
  const read = (entry: RosterEntry, relation: Relation): RelativesCell | undefined => {
    const column = COLUMN_OF_RELATION[relation];
    return errors.attempt(entry, () =>
      readField(column, entry.cells[column], (cell) => {
        const names = namesIn(cell);
        const people = names.filter(find).map((name) => choose(entry, relation, name, names));
        return { people: [...new Set(people)], unknownNames: names.filter((name) => !find(name)) };
      }),
    );
  };
  for (const entry of entries) {
    for (const relation of RELATIONS) entry.relatives[relation] = read(entry, relation);
  }
}
