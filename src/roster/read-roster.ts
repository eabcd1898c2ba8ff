import { isDeepStrictEqual } from 'node:util';
import { GREGORIAN } from '../calendar/gregorian.js';
import { clipped, counted, formatNumber, listed } from '../format.js';
import { quoted, tidy } from '../input/normalise.js';
import { LIMITS } from '../limits.js';
import { compact } from '../records.js';
import { refuse } from '../refusal.js';
import { type Cells, type Column, columnHeaded, LISTS } from './columns.js';
import { type Grid, type RawCell, readGrids, unescapeFormula } from './grid.js';

export interface Row {
  /** The row's number, as the spreadsheet shows it. */
  readonly number: number;
  readonly cells: Cells;
  /** The row has more cells than there are columns. */
  readonly overflows: boolean;
}

/** A spreadsheet of characters, before any campaign has read it. */
export interface Roster {
  readonly rows: readonly Row[];
  /** The heading of each column, as the file writes it. */
  readonly headings: Cells;
  /** Sentences on what was left unread, such as unknown columns. */
  readonly remarks: readonly string[];
}

const ROWS_SEARCHED = 50;
/** The time of day that a spreadsheet may write after a date. */
const MIDNIGHT = /(?<=\d)[ T]0?0:00(:00(\.000)?)?Z?$/;
const DATES: readonly Column[] = ['born', 'died', 'deathday', 'check'];
/** What people write in a cell to leave it empty. */
const EMPTY = /^(\p{Pd}*|\?|n\/a|#n\/a)$/iu;

interface Header {
  readonly grid: Grid;
  readonly index: number;
  readonly columns: readonly (Column | undefined)[];
  readonly known: number;
}

/** The row, in any grid, that heads the most columns and among them the name. */
function findHeader(grids: readonly Grid[]): Header {
  const candidates = grids.flatMap((grid) =>
    grid.rows.slice(0, ROWS_SEARCHED).map((row, index) => {
      const columns = row.slice(0, LIMITS.rosterColumns).map((cell) => columnHeaded(String(cell)));
      return { grid, index, columns, known: columns.filter(Boolean).length };
    }),
  );
  const [best] = candidates.filter(({ columns }) => columns.includes('name')).sort((a, b) => b.known - a.known);
  return (
    best ??
    refuse(
      'That file has no row of headings with a column called Name or Character. /roster export gives a roster to start from.',
    )
  );
}

function textOf(cell: RawCell, column: Column): string {
  if (typeof cell === 'string') {
    const text = tidy(cell.slice(0, 2 * LIMITS.noteLength).normalize());
    return unescapeFormula(DATES.includes(column) ? text.replace(MIDNIGHT, '') : text);
  }
  const day = `${cell.getUTCDate()} ${GREGORIAN.spans[cell.getUTCMonth()]?.name}`;
  // A spreadsheet adds a year to a day of the year.
  return column === 'deathday' ? day : `${day} ${cell.getUTCFullYear()}`;
}

function headingsOf({ grid, index, columns }: Header): Cells {
  const headings: Partial<Record<Column, string>> = {};
  columns.forEach((column, at) => {
    if (!column) return;
    const heading = tidy(String(grid.rows[index]?.[at]));
    const earlier = headings[column];
    if (earlier && !LISTS.includes(column))
      refuse(
        `Row ${index + 1}: the columns ${quoted(earlier)} and ${quoted(heading)} both mean ${column}. Rename or remove one.`,
      );
    headings[column] = earlier ? `${earlier}; ${heading}` : heading;
  });
  return headings;
}

function cellsIn(row: readonly RawCell[], { columns }: Header): Cells {
  const cells: Partial<Record<Column, string>> = {};
  const isExported = !EMPTY.test(textOf(row[columns.indexOf('stamp')] ?? '', 'stamp'));
  columns.forEach((column, at) => {
    if (!column) return;
    const text = textOf(row[at] ?? '', column);
    // An exported row always has a name, even if that is N/A.
    const isEmpty = column === 'name' && isExported ? text === '' : EMPTY.test(text);
    if (!isEmpty) cells[column] = cells[column] ? `${cells[column]}; ${text}` : text;
  });
  return cells;
}

function remarksOn({ grid, index, columns }: Header, grids: readonly Grid[]): string[] {
  const ignored = (grid.rows[index] ?? []).map(String).filter((heading, at) => !columns[at] && heading.trim());
  const otherSheets = grids.flatMap((other) => (other !== grid && other.worksheet) || []);
  const some = (names: readonly string[]): string => clipped(listed(names.slice(0, 50).map(quoted)), 600);
  return compact([
    ignored.length > 0 && `Columns ignored: ${some(ignored)}.`,
    otherSheets.length > 0 &&
      `Only the worksheet ${quoted(grid.worksheet ?? '')} is read, and not ${some(otherSheets)}.`,
  ]);
}

export async function readRoster(bytes: Uint8Array): Promise<Roster> {
  const grids = await readGrids(bytes);
  const header = findHeader(grids);
  const { grid, index } = header;
  if (grid.brokenRow !== undefined)
    refuse(`Row ${grid.brokenRow + 1} has a quotation mark that does not close. Mend it, or send the roster as .xlsx.`);
  if (grid.rows.length > LIMITS.rosterRows)
    refuse(`That roster has more than ${formatNumber(LIMITS.rosterRows)} rows. Copy the cast alone into a new one.`);
  const headings = headingsOf(header);
  const width = grid.rows[index]?.length ?? 0;

  const rows = grid.rows.slice(index + 1).map((row, at): Row => {
    const overflows = row.slice(width).some((cell) => String(cell).trim());
    return { number: index + at + 2, cells: cellsIn(row, header), overflows };
  });
  const ofCharacters = rows.filter(({ cells }) => Object.keys(cells).length > 0 && !isDeepStrictEqual(cells, headings));
  if (ofCharacters.length > LIMITS.visibleCharacters + LIMITS.hiddenCharacters) {
    refuse(
      `That roster has ${counted(ofCharacters.length, 'character')}, and a campaign holds ${formatNumber(LIMITS.visibleCharacters)} visible and ${formatNumber(LIMITS.hiddenCharacters)} hidden, with the dead.`,
    );
  }
  return { rows: ofCharacters, headings, remarks: remarksOn(header, grids) };
}
