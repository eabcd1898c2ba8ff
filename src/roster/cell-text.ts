import { GREGORIAN } from '../calendar/built-in-definitions.js';
import { compact, FieldRefusal, LIMITS, type Refusal } from '../common/index.js';
import { quoted, sanitiseText } from '../input/normalise.js';
import type { Column, ImportOnlyColumn } from './columns.js';
import { type CellDate, type RawCell, UNCALCULATED_FORMULA, unescapeFormula } from './grid.js';
import type { HeaderRow } from './header.js';

/** Matches the time of midnight that a spreadsheet may write after a date. */
const MIDNIGHT = /(?<=\d)[ T]0?0:00(:00(\.000)?)?Z?$/;

/** Genealogies write 11 Feb 1621/22, because the year once began in March. We use the later year. */
const DOUBLE_YEAR = /(?<=\b(?:jan|feb|mar)\p{L}*\.? (?:\d\d?,? )?)(\d{4})\/(\d{1,4})$/iu;

export const DATE_COLUMNS = ['born', 'died', 'check'] as const;
const DATE_LIKE_COLUMNS: readonly string[] = [...DATE_COLUMNS, 'deathday'];

/** Matches the placeholders that people write to leave a cell empty. */
const EMPTY = /^(\p{Pd}*|\?|n\/a|#n\/a)$/iu;
const UNKNOWN = /^(unknown|unk\.?|\?+)$/i;
/** Matches what a spreadsheet shows when a formula fails or a column is too narrow. */
const ERROR_VALUE = /^(#(REF|VALUE|DIV\/0|NUM|NULL|SPILL|CALC|ERROR|FORMULA)!|#NAME\?|#{4,}|Err:\d{3})$/;

function dateCellText({ year, month, day }: CellDate, column: string): string {
  // The `deathday` column holds a fate's day of the year, so we drop the year that the spreadsheet added to it.
  const shownYear = column === 'deathday' ? undefined : year;
  const monthName = month === undefined ? undefined : GREGORIAN.spans[month]?.name;
  return compact([day, monthName, shownYear]).join(' ');
}

function laterOfDoubleYear(typed: string, first: string, second: string): string {
  const later = String(Number(first) + 1);
  return later.endsWith(second) ? later : typed;
}

export function cellText(cell: RawCell | undefined, column: string = ''): string {
  if (typeof cell === 'object') return dateCellText(cell, column);
  const text = unescapeFormula(sanitiseText((cell ?? '').slice(0, 2 * LIMITS.noteLength).normalize()));
  return DATE_LIKE_COLUMNS.includes(column) ? text.replace(MIDNIGHT, '').replace(DOUBLE_YEAR, laterOfDoubleYear) : text;
}

function isEmpty(text: string, column: Column | ImportOnlyColumn, isExported: boolean): boolean {
  // An exported row always has a name, even if that is N/A.
  if (column === 'name' && isExported) return text === '';
  // Treating a failed lookup as empty would make a hidden character visible.
  if (column === 'hidden' && text === '#N/A') return false;
  return EMPTY.test(text) || ((column === 'age' || column === 'born') && UNKNOWN.test(text));
}

export type SheetCells = Partial<Record<Column | ImportOnlyColumn, string>>;

export function readRowCells(row: readonly RawCell[], { headings }: HeaderRow): SheetCells {
  const cells: SheetCells = {};
  const isExported = !EMPTY.test(cellText(row[headings.findIndex(({ meaning }) => meaning === 'stamp')]));
  headings.forEach(({ meaning }, index) => {
    if (!meaning || meaning === 'ignore') return;
    const text = cellText(row[index], meaning);
    if (!isEmpty(text, meaning, isExported)) cells[meaning] = cells[meaning] ? `${cells[meaning]}; ${text}` : text;
  });
  return cells;
}

/** Returns a refusal for the first cell that holds a spreadsheet error, such as #REF!. */
export function findCellError(
  cells: SheetCells,
  isUnchanged: (column: Column) => boolean = () => false,
): Refusal | undefined {
  for (const [column, cell = ''] of Object.entries(cells)) {
    const error = cell.split('; ').find((part) => ERROR_VALUE.test(part) || (column === 'hidden' && part === '#N/A'));
    if (!error || isUnchanged(column as Column)) continue;
    if (error === UNCALCULATED_FORMULA)
      return new FieldRefusal(column, 'has a formula that was never worked out. Open the workbook, and save it again.');
    return new FieldRefusal(column, `holds the error ${quoted(error)}. Put a value in its place, or empty it.`);
  }
  return undefined;
}
