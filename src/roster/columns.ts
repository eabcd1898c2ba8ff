import { createNameLookup, refuseUnknown } from '../input/name-lookup.js';
import { keyOf } from '../input/normalise.js';
import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';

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

/** What a heading can mean. A Status says who is dead. */
export type Meaning = Column | 'status' | 'ignore';

/** Headings that may mean something else, and so count only where no other heading has their meaning. */
const LIKELY: Readonly<Record<string, Meaning>> = {
  npc: 'name',
  pc: 'name',
  group: 'party',
  'class/lvl': 'class',
  status: 'status',
  dead: 'died',
  deceased: 'died',
};

/** Single letters are scores only where all six stand together. */
const INITIALS: Readonly<Record<string, Column>> = { s: 'str', i: 'int', w: 'wis', d: 'dex', c: 'con', ch: 'cha' };

/** The heading of the causes in a file of skipped rows. */
export const PROBLEM = 'problem';

const GLOSSARY = createNameLookup(
  'column',
  COLUMNS.flatMap((column) => [column, ...HEADINGS[column]].map((heading) => [heading, column] as const)),
);
const LIKELY_GLOSSARY = createNameLookup('column', Object.entries(LIKELY));

/** A unit in brackets, as in "Age (years)", does not count. */
export function columnHeaded(heading: string): Column | undefined {
  return heading.length > LIMITS.nameLength ? undefined : GLOSSARY.find(heading.replace(/\((years?|yrs?|s)\)/i, ''));
}

/** What each of a row's headings is likely to mean, for those that `columnHeaded` does not know. */
export function likelyMeanings(headings: readonly string[]): (Meaning | undefined)[] {
  const short = headings.map((heading) => heading.slice(0, LIMITS.nameLength));
  const keys = short.map(keyOf);
  const initials = new Map(Object.keys(INITIALS).every((key) => keys.includes(key)) ? Object.entries(INITIALS) : []);
  return short.map((heading) => LIKELY_GLOSSARY.find(heading) ?? initials.get(keyOf(heading)));
}

function readMeaning(typed: string): Meaning {
  const key = keyOf(typed);
  if (['ignore', 'ignored', 'none', 'nothing'].includes(key)) return 'ignore';
  if (key === 'status') return key;
  return columnHeaded(typed) ?? refuseUnknown('column', typed, [...COLUMNS, 'status', 'ignore']);
}

/** What a GM says that headings mean, as in "Class/Lvl=class, Group=party". A later word on a heading wins. */
export function parseMeanings(typed: string): Map<string, Meaning> {
  const pairs = [...typed.matchAll(/[,;\s]*([^=]+)=([^,;=]+)(?=[,;]|$)/gy)];
  const read = pairs.map(([pair]) => pair).join('');
  if (/[^,;\s]/.test(typed.slice(read.length)))
    refuse('Write each heading with what it holds, as in Class/Lvl=class, Group=party.');
  return new Map(pairs.map(([, heading = '', meaning = '']) => [keyOf(heading), readMeaning(meaning.trim())]));
}
