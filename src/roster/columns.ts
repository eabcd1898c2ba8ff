import { LIMITS, type Refusal, refuse } from '../common/index.js';
import { createNameLookup, refuseUnknown } from '../input/name-lookup.js';
import { lookupKey } from '../input/normalise.js';

/** Says who an export is for: a player, a GM, or a GM who has asked for the fates. */
export type ExportAudience = 'player' | 'gm' | 'fates';

interface ColumnDefinition {
  /** The least privileged audience that gets the column in an export. */
  readonly shownTo: ExportAudience;
  /** Other headings that an import accepts for the column. */
  readonly aliases?: readonly string[];
}

/** Lists the columns of a roster, in the order in which they are exported. */
const DEFINITIONS = {
  name: { shownTo: 'player', aliases: ['character', 'character name', 'char', 'full name', 'pc name', 'npc name'] },
  race: { shownTo: 'player', aliases: ['species', 'ancestry'] },
  livesas: { shownTo: 'player', aliases: ['ages as'] },
  class: { shownTo: 'player', aliases: ['class/level', 'class and level'] },
  age: { shownTo: 'player', aliases: ['current age', 'age in years'] },
  born: {
    shownTo: 'player',
    aliases: ['birthday', 'date of birth', 'birth date', 'dob', 'birth', 'birth year', 'year of birth', 'year born'],
  },
  died: { shownTo: 'player', aliases: ['date of death', 'year of death', 'year died', 'death'] },
  cause: { shownTo: 'player', aliases: ['cause of death'] },
  parents: { shownTo: 'player', aliases: ['child of', 'father', 'mother'] },
  spouse: { shownTo: 'player', aliases: ['married to', 'wife', 'husband'] },
  str: { shownTo: 'player', aliases: ['strength'] },
  dex: { shownTo: 'player', aliases: ['dexterity'] },
  con: { shownTo: 'player', aliases: ['constitution'] },
  int: { shownTo: 'player', aliases: ['intelligence'] },
  wis: { shownTo: 'player', aliases: ['wisdom'] },
  cha: { shownTo: 'player', aliases: ['charisma', 'chr'] },
  player: { shownTo: 'player', aliases: ['played by', 'player name'] },
  kind: { shownTo: 'player', aliases: ['type', 'pc/npc', 'character type'] },
  party: { shownTo: 'player' },
  tags: { shownTo: 'player' },
  note: { shownTo: 'gm', aliases: ['gm note', 'dm note'] },
  hidden: { shownTo: 'gm', aliases: ['secret', 'private', 'gm only', 'dm only'] },
  deathage: { shownTo: 'fates' },
  deathday: { shownTo: 'fates' },
  line: { shownTo: 'player', aliases: ['check line'] },
  check: { shownTo: 'player', aliases: ['next check', 'check date'] },
  potions: { shownTo: 'player', aliases: ['longevity potions'] },
  stamp: { shownTo: 'player' },
} as const satisfies Record<string, ColumnDefinition>;

export type Column = keyof typeof DEFINITIONS;

/** The non-empty cells of a row, by column. */
export type Cells = Readonly<Partial<Record<Column, string>>>;

export interface RosterRow {
  /** The row's number, as the spreadsheet shows it. */
  readonly number: number;
  readonly cells: Cells;
  /** An error that was found while reading the file, before the row was checked against the campaign. */
  readonly error?: Refusal;
  /** The text of the Status cell, if it says neither dead nor alive. */
  readonly unknownStatus?: string;
  /** True if the workbook hides the row, or its Status is Hidden. */
  readonly isHidden?: boolean;
}

export const COLUMNS = Object.keys(DEFINITIONS) as Column[];
export const COLUMN_DEFINITIONS: Readonly<Record<Column, ColumnDefinition>> = DEFINITIONS;

/** A sheet may split each of these across several columns, such as Father and Mother. */
export const LIST_COLUMNS: readonly Column[] = ['parents', 'spouse', 'note'];

/** An import reads these columns, but an export never writes them. Status and Alive say who is dead. */
const IMPORT_ONLY_COLUMNS = ['status', 'alive', 'surname'] as const;
export type ImportOnlyColumn = (typeof IMPORT_ONLY_COLUMNS)[number];

export type ColumnMeaning = Column | ImportOnlyColumn | 'ignore';

/** An import skips the columns that a workbook hides, except for these, which give nothing away to the players. */
export const GM_COLUMNS: readonly ColumnMeaning[] = ['note', 'hidden', 'deathage', 'deathday', 'stamp'];

/** These headings may mean something else, so they are used only if no other heading has the same meaning. */
const AMBIGUOUS_HEADINGS: Readonly<Record<string, ColumnMeaning>> = {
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

/** These headings are used only if the sheet has no column for the full name. */
const NAME_PART_HEADINGS: Readonly<Record<string, ColumnMeaning>> = {
  'first name': 'name',
  'given name': 'name',
  forename: 'name',
  'last name': 'surname',
  'family name': 'surname',
  surname: 'surname',
};

/** Matches the headings of statistics that character sheets often have and the bot does not use. */
const UNUSED_STAT =
  /^((max |current )?(hp|hit points)|xp|exp|experience|gold|gp|ac|armou?r class|thac0|level|lvl|speed|move(ment)?|init(iative)?)$/i;

export function isUnusedStat(heading: string): boolean {
  return UNUSED_STAT.test(heading);
}

/** These initials are read as ability scores only if the sheet has all six. */
const ABILITY_INITIALS: Readonly<Record<string, Column>> = {
  s: 'str',
  i: 'int',
  w: 'wis',
  d: 'dex',
  c: 'con',
  ch: 'cha',
};

/** Heads the column that explains each error in the file of skipped rows. */
export const PROBLEM_HEADING = 'problem';

const COLUMN_LOOKUP = createNameLookup(
  'column',
  COLUMNS.flatMap((column) =>
    [column, ...(COLUMN_DEFINITIONS[column].aliases ?? [])].map((heading) => [heading, column] as const),
  ),
);
const AMBIGUOUS_LOOKUP = createNameLookup('column', Object.entries(AMBIGUOUS_HEADINGS));
const NAME_PART_LOOKUP = createNameLookup('column', Object.entries(NAME_PART_HEADINGS));

/** Returns the meaning of each heading that is recognized for certain. */
export function knownMeanings(headings: readonly string[]): (ColumnMeaning | undefined)[] {
  const columns = headings.map(columnForHeading);
  if (columns.includes('name')) return columns;
  return headings.map((heading, index) => columns[index] ?? NAME_PART_LOOKUP.find(heading.slice(0, LIMITS.nameLength)));
}

/** Finds the column for a heading, ignoring a unit in brackets such as in "Age (years)". */
function columnForHeading(heading: string): Column | undefined {
  if (heading.length > LIMITS.nameLength) return undefined;
  return COLUMN_LOOKUP.find(heading.replace(/\((years?|yrs?|s)\)/i, ''));
}

/** Guesses the meaning of each heading, for use where `knownMeanings` finds none. */
export function guessedMeanings(headings: readonly string[]): (ColumnMeaning | undefined)[] {
  const truncated = headings.map((heading) => heading.slice(0, LIMITS.nameLength));
  const keys = truncated.map(lookupKey);
  const initials = new Map(
    Object.keys(ABILITY_INITIALS).every((key) => keys.includes(key)) ? Object.entries(ABILITY_INITIALS) : [],
  );
  return truncated.map((heading) => AMBIGUOUS_LOOKUP.find(heading) ?? initials.get(lookupKey(heading)));
}

function readMeaning(typed: string): ColumnMeaning {
  const key = lookupKey(typed);
  if (['ignore', 'ignored', 'none', 'nothing'].includes(key)) return 'ignore';
  return (
    IMPORT_ONLY_COLUMNS.find((extra) => extra === key) ??
    columnForHeading(typed) ??
    refuseUnknown('column', typed, [...COLUMNS, ...IMPORT_ONLY_COLUMNS, 'ignore'])
  );
}

/** Parses "a=b, c=d" into a map with normalized keys. If a key is repeated, the last value wins. */
function parsePairs(typed: string, advice: string): Map<string, string> {
  const pairs = [...typed.matchAll(/[,;\s]*([^=]+)=([^,;=]+)(?=[,;]|$)/gy)];
  const matchedText = pairs.map(([pair]) => pair).join('');
  if (/[^,;\s]/.test(typed.slice(matchedText.length))) refuse(advice);
  return new Map(pairs.map(([, left = '', right = '']) => [lookupKey(left), right.trim()]));
}

export function parseColumnMappings(typed: string): Map<string, ColumnMeaning> {
  const pairs = parsePairs(typed, 'Write each heading with what it holds, as in Class/Lvl=class, Group=party.');
  return new Map([...pairs].map(([heading, meaning]) => [heading, readMeaning(meaning)]));
}

/** Parses the `values` option, in which the GM says what races and statuses mean. */
export function parseValueMappings(typed: string): Map<string, string> {
  return parsePairs(typed, 'Write each race or status with what it means, as in Halfing=Halfling, Lost at sea=dead.');
}
