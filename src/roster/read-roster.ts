import { isDeepStrictEqual } from 'node:util';
import { clipped, counted, formatNumber, listed } from '../format.js';
import { keyOf, quoted } from '../input/normalise.js';
import { LIMITS } from '../limits.js';
import { compact } from '../records.js';
import { Refusal, readField, refuse } from '../refusal.js';
import { cellsIn, errorIn, type SheetCells, textOf } from './cell-text.js';
import { type Cells, isOfNoUse, parseMeanings, parseValues, type Row } from './columns.js';
import { type Grid, textGrids } from './grid.js';
import { findHeader, type Header, type Heading } from './header.js';
import { statusOfAlive, withStatus } from './status.js';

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

/** More filled cells than this past the last row or column are no slip of the hand. */
const MOST_STRAYS = 5;

/** What the GM says that some races and statuses mean, by their keys. */
type Values = ReadonlyMap<string, string>;

async function readGrids(bytes: Uint8Array): Promise<Grid[]> {
  const isZip = bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3;
  if (!isZip) return textGrids(bytes);
  const { workbookGrids } = await import('./xlsx/workbook.js');
  return workbookGrids(bytes);
}

function rowsUnder(header: Header, headings: SheetCells, values: Values): Row[] {
  const { grid, index } = header;
  const width = grid.rows[index]?.length ?? 0;
  const meant = (cell: string | undefined): string | undefined => cell && (values.get(keyOf(cell)) ?? cell);
  return grid.rows.slice(index + 1).flatMap((raw, at): Row[] => {
    const all = cellsIn(raw, header);
    if (Object.keys(all).length === 0 || isDeepStrictEqual(all, headings)) return [];
    const { status, alive, surname, ...cells } = all;
    if (surname) cells.name = compact([cells.name, surname]).join(' ');
    if (cells.race) cells.race = meant(cells.race);
    const isUnsure = header.headings.some(({ meaning }, place) => meaning === 'died' && textOf(raw[place]) === '?');
    const plain = { number: index + at + 2, cells, isHidden: grid.hiddenRows?.has(index + at + 1) };
    const withAlive = withStatus(plain, statusOfAlive(meant(alive)));
    const row = withStatus(withAlive, meant(status) ?? (isUnsure ? '?' : undefined));
    // A workbook has no separator, so a cell under no heading is only a note in its margin.
    const overflow =
      grid.worksheet === undefined &&
      raw.slice(width).some((cell) => textOf(cell)) &&
      new Refusal('It has more cells than there are headings. Put quotes round any cell that holds the separator.');
    return [{ ...row, fault: overflow || (errorIn({ status, alive, surname }) ?? row.fault) }];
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

function remarksOn({ grid, headings }: Header, grids: readonly Grid[], unsure: readonly UnsureColumn[]): string[] {
  const { worksheet = '', merged = [], strays = [] } = grid;
  const ignored = unsure
    .filter(({ meaning }) => !meaning)
    .map(({ text, sample }) => quoted(text) + (sample && !isOfNoUse(text) ? ` (such as ${quoted(sample)})` : ''));
  const guessed = unsure.flatMap(({ text, meaning }) => (meaning ? `${quoted(text)} as ${meaning}` : []));
  const unread = headings.filter(({ text, meaning }, at) => text && !meaning && grid.hiddenColumns?.has(at));
  const otherSheets = grids.flatMap((other) => (other !== grid && other.worksheet) || []);
  return compact([
    ignored.length > 0 && `Columns ignored: ${some(ignored)}.`,
    unread.length > 0 &&
      `The workbook hides ${some(unread.map(({ text }) => quoted(text)))}. A hidden column is read only if you say what it is.`,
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

/** `columns` and `values` are what the GM says that some headings and some cells mean. */
export async function readRoster(bytes: Uint8Array, columns?: string, values?: string): Promise<Roster> {
  const said = readField('columns', columns, parseMeanings) ?? new Map();
  const grids = await readGrids(bytes);
  const header = findHeader(grids, said);
  ensureReadable(header.grid);

  const headings = cellsIn(header.grid.rows[header.index] ?? [], header);
  const rows = rowsUnder(header, headings, readField('values', values, parseValues) ?? new Map());
  const { visibleCharacters: visible, hiddenCharacters: hidden } = LIMITS;
  if (rows.length > visible + hidden) {
    refuse(
      `That roster has ${counted(rows.length, 'character')}, and a campaign holds ${formatNumber(visible)} visible and ${formatNumber(hidden)} hidden, with the dead.`,
    );
  }
  const unsure = unsureColumnsOf(header);
  return { rows, headings, unsure, remarks: remarksOn(header, grids, unsure) };
}
