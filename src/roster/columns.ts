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
export const LISTS: readonly Column[] = ['parents', 'spouse', 'note'];

/** Columns that a sheet may have and an export does not. A Status or an Alive says who is dead. */
const EXTRAS = ['status', 'alive', 'surname'] as const;
export type Extra = (typeof EXTRAS)[number];

/** What a heading can mean. */
export type Meaning = Column | Extra | 'ignore';

/** The columns that tell the table nothing, and so are read even if the workbook hides them. */
export const GMS_ONLY: readonly Meaning[] = ['note', 'hidden', 'deathage', 'deathday', 'stamp'];

/** Headings that may mean something else, and so count only where no other heading has their meaning. */
const LIKELY: Readonly<Record<string, Meaning>> = {
  npc: 'name',
  pc: 'name',
  group: 'party',
  'class/lvl': 'class',
  status: 'status',
  alive: 'alive',
  living: 'alive',
  dead: 'died',
  deceased: 'died',
};

/** These count only in a sheet that has no column for the whole name. */
const NAME_PARTS: Readonly<Record<string, Meaning>> = {
  'first name': 'name',
  'given name': 'name',
  forename: 'name',
  'last name': 'surname',
  'family name': 'surname',
  surname: 'surname',
};

/** What a character sheet often has, and the bot has no use for. */
const OF_NO_USE =
  /^((max |current )?(hp|hit points)|xp|exp|experience|gold|gp|ac|armou?r class|thac0|level|lvl|speed|move(ment)?|init(iative)?)$/i;

export function isOfNoUse(heading: string): boolean {
  return OF_NO_USE.test(heading);
}

/** Single letters are scores only where all six stand together. */
const INITIALS: Readonly<Record<string, Column>> = { s: 'str', i: 'int', w: 'wis', d: 'dex', c: 'con', ch: 'cha' };

/** The heading of the causes in a file of skipped rows. */
export const PROBLEM = 'problem';

const GLOSSARY = createNameLookup(
  'column',
  COLUMNS.flatMap((column) => [column, ...HEADINGS[column]].map((heading) => [heading, column] as const)),
);
const LIKELY_GLOSSARY = createNameLookup('column', Object.entries(LIKELY));

const NAME_PARTS_GLOSSARY = createNameLookup('column', Object.entries(NAME_PARTS));

/** What each of a row's headings is known to mean. */
export function usualMeanings(headings: readonly string[]): (Meaning | undefined)[] {
  const columns = headings.map(columnHeaded);
  if (columns.includes('name')) return columns;
  return headings.map((heading, at) => columns[at] ?? NAME_PARTS_GLOSSARY.find(heading.slice(0, LIMITS.nameLength)));
}

/** A unit in brackets, as in "Age (years)", does not count. */
function columnHeaded(heading: string): Column | undefined {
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
  return (
    EXTRAS.find((extra) => extra === key) ??
    columnHeaded(typed) ??
    refuseUnknown('column', typed, [...COLUMNS, ...EXTRAS, 'ignore'])
  );
}

/** Reads "a=b, c=d", by the key of each left side. Of two for one key, the later wins. */
function parsePairs(typed: string, advice: string): Map<string, string> {
  const pairs = [...typed.matchAll(/[,;\s]*([^=]+)=([^,;=]+)(?=[,;]|$)/gy)];
  const read = pairs.map(([pair]) => pair).join('');
  if (/[^,;\s]/.test(typed.slice(read.length))) refuse(advice);
  return new Map(pairs.map(([, left = '', right = '']) => [keyOf(left), right.trim()]));
}

/** What a GM says that headings mean. */
export function parseMeanings(typed: string): Map<string, Meaning> {
  const pairs = parsePairs(typed, 'Write each heading with what it holds, as in Class/Lvl=class, Group=party.');
  return new Map([...pairs].map(([heading, meaning]) => [heading, readMeaning(meaning)]));
}

/** What a GM says that some races and statuses mean. */
export function parseValues(typed: string): Map<string, string> {
  return parsePairs(typed, 'Write each race or status with what it means, as in Halfing=Halfling, Lost at sea=dead.');
}
