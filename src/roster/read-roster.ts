import { isDeepStrictEqual } from 'node:util';
import {
  compact,
  formatList,
  formatNumber,
  LIMITS,
  pluralise,
  Refusal,
  readField,
  refuse,
  truncate,
} from '../common/index.js';
import { lookupKey, quoted } from '../input/normalise.js';
import { cellText, findCellError, readRowCells, type SheetCells } from './cell-text.js';
import { type Cells, isUnusedStat, parseColumnMappings, parseValueMappings, type RosterRow } from './columns.js';
import { type Grid, readCsvGrids } from './grid.js';
import { findHeader, type HeaderRow, type Heading } from './header.js';
import { aliveCellToStatus, mergeStatusIntoDied } from './status.js';

/** A column whose meaning is unknown or guessed. `sample` is its first non-empty cell. */
export interface UncertainColumn extends Heading {
  readonly sample: string;
}

/** A parsed spreadsheet of characters, which has not yet been checked against a campaign. */
export interface Roster {
  readonly rows: readonly RosterRow[];
  /** The heading of each column, as the file writes it. */
  readonly headings: Cells;
  readonly uncertainColumns: readonly UncertainColumn[];
  /** Sentences that tell the GM how the file was read and what was ignored. */
  readonly remarks: readonly string[];
}

/** Up to this many cells beyond the last allowed row or column are ignored as accidents. More are refused. */
const MAX_OUT_OF_RANGE_CELLS = 5;

/** Maps a normalized race or status to what the GM says it means. */
type ValueMappings = ReadonlyMap<string, string>;

async function readGrids(bytes: Uint8Array): Promise<Grid[]> {
  const isZip = bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3;
  if (!isZip) return readCsvGrids(bytes);
  const { workbookGrids } = await import('./xlsx/workbook.js');
  return workbookGrids(bytes);
}

function readDataRows(header: HeaderRow, headings: SheetCells, values: ValueMappings): RosterRow[] {
  const { grid, index } = header;
  const width = grid.rows[index]?.length ?? 0;
  const mapValue = (cell: string | undefined): string | undefined => cell && (values.get(lookupKey(cell)) ?? cell);
  return grid.rows.slice(index + 1).flatMap((raw, offset): RosterRow[] => {
    const all = readRowCells(raw, header);
    if (Object.keys(all).length === 0 || isDeepStrictEqual(all, headings)) return [];
    const { status, alive, surname, ...cells } = all;
    if (surname) cells.name = compact([cells.name, surname]).join(' ');
    if (cells.race) cells.race = mapValue(cells.race);
    const isDeathUnsure = header.headings.some(
      ({ meaning }, column) => meaning === 'died' && cellText(raw[column]) === '?',
    );
    const plain = { number: index + offset + 2, cells, isHidden: grid.hiddenRows?.has(index + offset + 1) };
    const withAlive = mergeStatusIntoDied(plain, aliveCellToStatus(mapValue(alive)));
    const row = mergeStatusIntoDied(withAlive, mapValue(status) ?? (isDeathUnsure ? '?' : undefined));
    // In a CSV file, extra cells suggest an unquoted separator. In a workbook they are only notes in the margin.
    const overflow =
      grid.worksheet === undefined &&
      raw.slice(width).some((cell) => cellText(cell)) &&
      new Refusal('It has more cells than there are headings. Put quotes round any cell that holds the separator.');
    return [{ ...row, error: overflow || (findCellError({ status, alive, surname }) ?? row.error) }];
  });
}

function findUncertainColumns({ grid, index, headings }: HeaderRow): UncertainColumn[] {
  const rows = grid.rows.slice(index + 1);
  return headings.flatMap((heading, column) => {
    if (!heading.text || (heading.meaning && !heading.isGuess)) return [];
    return [{ ...heading, sample: truncate(cellText(rows.find((row) => row[column])?.[column]), 30) }];
  });
}

function shortList(items: readonly string[]): string {
  return truncate(formatList(items.slice(0, 50)), 600);
}

function describeReading(
  { grid, headings }: HeaderRow,
  grids: readonly Grid[],
  uncertainColumns: readonly UncertainColumn[],
): string[] {
  const { worksheet = '', mergedRanges = [], outOfRangeCells = [] } = grid;
  const ignored = uncertainColumns
    .filter(({ meaning }) => !meaning)
    .map(({ text, sample }) => quoted(text) + (sample && !isUnusedStat(text) ? ` (such as ${quoted(sample)})` : ''));
  const guessed = uncertainColumns.flatMap(({ text, meaning }) => (meaning ? `${quoted(text)} as ${meaning}` : []));
  const unread = headings.filter(({ text, meaning }, column) => text && !meaning && grid.hiddenColumns?.has(column));
  const otherSheets = grids.flatMap((other) => (other !== grid && other.worksheet) || []);
  return compact([
    ignored.length > 0 && `Columns ignored: ${shortList(ignored)}.`,
    unread.length > 0 &&
      `The workbook hides ${shortList(unread.map(({ text }) => quoted(text)))}. A hidden column is read only if you say what it is.`,
    guessed.length > 0 && `Columns read by a guess: ${shortList(guessed)}.`,
    otherSheets.length > 0 &&
      `Only the worksheet ${quoted(worksheet)} is read, and not ${shortList(otherSheets.map(quoted))}.`,
    mergedRanges.length > 0 && `A merged cell counts for each of its rows: ${shortList(mergedRanges)}.`,
    outOfRangeCells.length > 0 && `Cells far outside the table are ignored: ${shortList(outOfRangeCells.map(quoted))}.`,
  ]);
}

function ensureReadable({ unclosedQuoteRow, rows, outOfRangeCells = [] }: Grid): void {
  if (unclosedQuoteRow !== undefined) {
    refuse(
      `Row ${unclosedQuoteRow + 1} has a quotation mark that does not close. Fix it, or send the roster as .xlsx.`,
    );
  }
  const tooMany = `That roster has more than ${formatNumber(LIMITS.rosterRows)} rows`;
  if (rows.length > LIMITS.rosterRows) refuse(`${tooMany}. Copy the cast alone into a new one.`);
  if (outOfRangeCells.length > MAX_OUT_OF_RANGE_CELLS) {
    refuse(`${tooMany} or ${LIMITS.rosterColumns} columns. Copy the cast alone into a new one.`);
  }
}

/** Parses a roster file. `columns` and `values` are the GM's mappings for headings and for cell values. */
export async function readRoster(bytes: Uint8Array, columns?: string, values?: string): Promise<Roster> {
  const overrides = readField('columns', columns, parseColumnMappings) ?? new Map();
  const grids = await readGrids(bytes);
  const header = findHeader(grids, overrides);
  ensureReadable(header.grid);

  const headings = readRowCells(header.grid.rows[header.index] ?? [], header);
  const rows = readDataRows(header, headings, readField('values', values, parseValueMappings) ?? new Map());
  const { visibleCharacters: visible, hiddenCharacters: hidden } = LIMITS;
  if (rows.length > visible + hidden) {
    refuse(
      `That roster has ${pluralise(rows.length, 'character')}, and a campaign holds ${formatNumber(visible)} visible and ${formatNumber(hidden)} hidden, with the dead.`,
    );
  }
  const uncertainColumns = findUncertainColumns(header);
  return { rows, headings, uncertainColumns, remarks: describeReading(header, grids, uncertainColumns) };
}
