import { isDeepStrictEqual } from 'node:util';
import { GREGORIAN } from '../calendar/gregorian.js';
import { clipped, counted, formatNumber, listed } from '../format.js';
import { quoted, tidy } from '../input/normalise.js';
import { LIMITS } from '../limits.js';
import { compact } from '../records.js';
import { FieldRefusal, Refusal, readField, refuse } from '../refusal.js';
import { type Cells, type Column, parseMeanings } from './columns.js';
import { type Grid, type RawCell, readGrids, unescapeFormula } from './grid.js';
import { findHeader, type Header, type Heading } from './header.js';
import { withStatus } from './status.js';

export interface Row {
  /** The row's number, as the spreadsheet shows it. */
  readonly number: number;
  readonly cells: Cells;
  /** What is wrong with the row in any campaign. */
  readonly fault?: Refusal;
  /** A Status that says neither dead nor alive. */
  readonly oddStatus?: string;
}

/** A column whose meaning is unknown or guessed, with the first thing in it. */
export interface UnsureColumn extends Heading {
  readonly sample: string;
}

/** A spreadsheet of characters, before any campaign has read it. */
export interface Roster {
  readonly rows: readonly Row[];
  /** The heading of each column, as the file writes it. */
  readonly headings: Cells;
  readonly unsure: readonly UnsureColumn[];
  /** Sentences on how the file was read, and what was left unread. */
  readonly remarks: readonly string[];
}

/** The time of day that a spreadsheet may write after a date. */
const MIDNIGHT = /(?<=\d)[ T]0?0:00(:00(\.000)?)?Z?$/;
export const DATE_COLUMNS = ['born', 'died', 'check'] as const;
const WITH_MIDNIGHT: readonly string[] = [...DATE_COLUMNS, 'deathday'];
/** What people write in a cell to leave it empty. */
const EMPTY = /^(\p{Pd}*|\?|n\/a|#n\/a)$/iu;
const UNKNOWN = /^(unknown|unk\.?|\?+)$/i;
/** What a spreadsheet shows where a formula failed, or a column is too narrow. */
const ERROR = /^(#(REF|VALUE|DIV\/0|NUM|NULL|SPILL|CALC|ERROR|FORMULA)!|#NAME\?|#{4,}|Err:\d{3})$/;
/** More filled cells than this past the last row or column are no slip of the hand. */
const MOST_STRAYS = 5;

function textOf(cell: RawCell | undefined, column: string = ''): string {
  if (typeof cell === 'object') {
    const day = `${cell.day} ${GREGORIAN.spans[cell.month]?.name}`;
    // A spreadsheet adds a year to a day of the year.
    return column === 'deathday' ? day : `${day} ${cell.year}`;
  }
  const text = tidy((cell ?? '').slice(0, 2 * LIMITS.noteLength).normalize());
  return unescapeFormula(WITH_MIDNIGHT.includes(column) ? text.replace(MIDNIGHT, '') : text);
}

function isEmpty(text: string, column: Column | 'status', isExported: boolean): boolean {
  // An exported row always has a name, even if that is N/A.
  if (column === 'name' && isExported) return text === '';
  // A lookup that failed must not make a secret public.
  if (column === 'hidden' && text === '#N/A') return false;
  return EMPTY.test(text) || ((column === 'age' || column === 'born') && UNKNOWN.test(text));
}

type CellsAndStatus = Partial<Record<Column | 'status', string>>;

function cellsIn(row: readonly RawCell[], { headings }: Header): CellsAndStatus {
  const cells: CellsAndStatus = {};
  const isExported = !EMPTY.test(textOf(row[headings.findIndex(({ meaning }) => meaning === 'stamp')]));
  headings.forEach(({ meaning }, at) => {
    if (!meaning || meaning === 'ignore') return;
    const text = textOf(row[at], meaning);
    if (!isEmpty(text, meaning, isExported)) cells[meaning] = cells[meaning] ? `${cells[meaning]}; ${text}` : text;
  });
  return cells;
}

function faultOfCells(cells: CellsAndStatus): Refusal | undefined {
  for (const [column, cell] of Object.entries(cells)) {
    const error = cell.split('; ').find((part) => ERROR.test(part) || (column === 'hidden' && part === '#N/A'));
    if (error)
      return new FieldRefusal(column, `holds the error ${quoted(error)}. Put a value in its place, or empty it.`);
  }
  return undefined;
}

function rowsUnder(header: Header, headings: CellsAndStatus): Row[] {
  const { grid, index } = header;
  const width = grid.rows[index]?.length ?? 0;
  return grid.rows.slice(index + 1).flatMap((raw, at): Row[] => {
    const all = cellsIn(raw, header);
    if (Object.keys(all).length === 0 || isDeepStrictEqual(all, headings)) return [];
    const { status, ...cells } = all;
    const isUnsure = header.headings.some(({ meaning }, place) => meaning === 'died' && textOf(raw[place]) === '?');
    const row = withStatus({ number: index + at + 2, cells }, status ?? (isUnsure ? '?' : undefined));
    const overflow =
      raw.slice(width).some((cell) => textOf(cell)) &&
      new Refusal('It has more cells than there are headings. Put quotes round any cell that holds the separator.');
    return [{ ...row, fault: overflow || (faultOfCells(all) ?? row.fault) }];
  });
}

function unsureColumnsOf({ grid, index, headings }: Header): UnsureColumn[] {
  const rows = grid.rows.slice(index + 1);
  return headings.flatMap((heading, at) => {
    if (!heading.text || (heading.meaning && !heading.isGuess)) return [];
    return [{ ...heading, sample: clipped(textOf(rows.find((row) => row[at])?.[at]), 30) }];
  });
}

function some(items: readonly string[]): string {
  return clipped(listed(items.slice(0, 50)), 600);
}

function remarksOn({ grid }: Header, grids: readonly Grid[], unsure: readonly UnsureColumn[]): string[] {
  const { worksheet = '', merged = [], strays = [] } = grid;
  const ignored = unsure
    .filter(({ meaning }) => !meaning)
    .map(({ text, sample }) => quoted(text) + (sample && ` (such as ${quoted(sample)})`));
  const guessed = unsure.flatMap(({ text, meaning }) => (meaning ? `${quoted(text)} as ${meaning}` : []));
  const otherSheets = grids.flatMap((other) => (other !== grid && other.worksheet) || []);
  return compact([
    ignored.length > 0 && `Columns ignored: ${some(ignored)}.`,
    guessed.length > 0 && `Columns read by a guess: ${some(guessed)}.`,
    otherSheets.length > 0 &&
      `Only the worksheet ${quoted(worksheet)} is read, and not ${some(otherSheets.map(quoted))}.`,
    merged.length > 0 && `A merged cell counts for each of its rows: ${some(merged)}.`,
    strays.length > 0 && `Cells far outside the table are ignored: ${some(strays.map(quoted))}.`,
  ]);
}

function ensureReadable({ brokenRow, rows, strays = [] }: Grid): void {
  if (brokenRow !== undefined) {
    refuse(`Row ${brokenRow + 1} has a quotation mark that does not close. Mend it, or send the roster as .xlsx.`);
  }
  const tooMany = `That roster has more than ${formatNumber(LIMITS.rosterRows)} rows`;
  if (rows.length > LIMITS.rosterRows) refuse(`${tooMany}. Copy the cast alone into a new one.`);
  if (strays.length > MOST_STRAYS) {
    refuse(`${tooMany} or ${LIMITS.rosterColumns} columns. Copy the cast alone into a new one.`);
  }
}

/** `columns` is what the GM says that some headings mean. */
export async function readRoster(bytes: Uint8Array, columns?: string): Promise<Roster> {
  const said = readField('columns', columns, parseMeanings) ?? new Map();
  const grids = await readGrids(bytes);
  const header = findHeader(grids, said);
  ensureReadable(header.grid);

  const headings = cellsIn(header.grid.rows[header.index] ?? [], header);
  const rows = rowsUnder(header, headings);
  const { visibleCharacters: visible, hiddenCharacters: hidden } = LIMITS;
  if (rows.length > visible + hidden) {
    refuse(
      `That roster has ${counted(rows.length, 'character')}, and a campaign holds ${formatNumber(visible)} visible and ${formatNumber(hidden)} hidden, with the dead.`,
    );
  }
  const unsure = unsureColumnsOf(header);
  return { rows, headings, unsure, remarks: remarksOn(header, grids, unsure) };
}
