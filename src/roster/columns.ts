import { createNameLookup } from '../input/name-lookup.js';
import { LIMITS } from '../limits.js';

/** Each column of a roster, in the order of an export, with its other headings. */
const HEADINGS = {
  name: ['character', 'character name', 'char', 'full name', 'pc name', 'npc name'],
  race: ['species', 'ancestry'],
  livesas: ['ages as'],
  class: ['class/level', 'class and level'],
  age: ['current age', 'age in years'],
  born: ['birthday', 'date of birth', 'birth date', 'dob', 'birth', 'birth year', 'year of birth', 'year born'],
  died: ['date of death', 'year of death', 'year died', 'death'],
  cause: ['cause of death'],
  parents: ['child of', 'father', 'mother'],
  spouse: ['married to', 'wife', 'husband'],
  str: ['strength'],
  dex: ['dexterity'],
  con: ['constitution'],
  int: ['intelligence'],
  wis: ['wisdom'],
  cha: ['charisma', 'chr'],
  player: ['played by', 'player name'],
  kind: ['type', 'pc/npc', 'character type'],
  party: [],
  tags: [],
  note: ['gm note', 'dm note'],
  hidden: ['secret', 'private', 'gm only', 'dm only'],
  deathage: [],
  deathday: [],
  line: ['check line'],
  check: ['next check', 'check date'],
  potions: ['longevity potions'],
  stamp: [],
} as const satisfies Record<string, readonly string[]>;

export type Column = keyof typeof HEADINGS;

/** A row's cells that have anything in them. */
export type Cells = Readonly<Partial<Record<Column, string>>>;

export const COLUMNS = Object.keys(HEADINGS) as Column[];

/** A sheet may spread these over several columns, as Father and Mother. */
export const LISTS: readonly Column[] = ['parents', 'spouse'];

const GLOSSARY = createNameLookup(
  'column',
  COLUMNS.flatMap((column) => [column, ...HEADINGS[column]].map((heading) => [heading, column] as const)),
);

/** A unit in brackets, as in "Age (years)", does not count. */
export function columnHeaded(heading: string): Column | undefined {
  return heading.length > LIMITS.nameLength ? undefined : GLOSSARY.find(heading.replace(/\((years?|yrs?|s)\)/i, ''));
}
