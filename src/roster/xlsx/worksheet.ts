import { LIMITS } from '../../common/index.js';
import type { Grid, RawCell } from '../grid.js';
import type { StoredCell } from './values.js';
import { isTrue, walkXml } from './xml.js';

const MAX_WORKSHEET_ROWS = 1_048_576;

/** Parses an address into zero-based indexes, so "B3" is row 2, column 1. Throws if the address is invalid. */
function parseAddress(address: string): { row: number; column: number } {
  const [, letters = '', digits = '0'] = /^([A-Z]{0,3})(\d{1,7})$/.exec(address) ?? [];
  const row = Number(digits) - 1;
  if (row < 0 || row >= MAX_WORKSHEET_ROWS) throw new RangeError('A cell is outside the worksheet');
  return { row, column: [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1 };
}

/** Copies the value of a vertically merged cell to each of its rows, except rows that are otherwise empty. */
function fillMergedCells(rows: readonly RawCell[][], ranges: readonly string[]): string[] {
  const filled = new Set<string>();
  let cellsLeft = LIMITS.rosterRows * LIMITS.rosterColumns;
  for (const range of ranges) {
    const [first = '', last = first] = range.split(':');
    const { row: top, column } = parseAddress(first);
    const value = rows[top]?.[column];
    const below = value ? rows.slice(top + 1, parseAddress(last).row + 1) : [];
    cellsLeft -= below.length;
    if (cellsLeft < 0) throw new RangeError('Merged cells overlap');
    for (const row of below.filter(({ length }) => length > 0)) {
      row[column] = value ?? '';
      filled.add(range);
    }
  }
  return [...filled];
}

/** Reads a worksheet into sparse rows, so that empty cells use no memory. */
export function readWorksheet(xml: string | undefined, readCell: (cell: StoredCell) => RawCell): Grid {
  const filled: RawCell[][] = [];
  const [hiddenRows, hiddenColumns] = [new Set<number>(), new Set<number>()];
  const [merges, outOfRangeCells]: [string[], string[]] = [[], []];
  let [row, column, address] = [-1, -1, ''];
  let cell: StoredCell = { value: '', hasFormula: false };
  let isPronunciation = false;

  const storeCell = (value: RawCell): void => {
    if (value === '') return;
    if (row < 0 || row >= LIMITS.rosterRows || column >= LIMITS.rosterColumns) outOfRangeCells.push(address);
    else {
      const cells = filled[row] ?? [];
      cells[column] = value;
      filled[row] = cells;
    }
  };

  walkXml(xml, {
    open: (name, { r, t: type, s: style, hidden, ht, ref, min, max }) => {
      if (name === 'row') {
        [row, column] = [r === undefined ? row + 1 : parseAddress(r).row, -1];
        if (row < LIMITS.rosterRows && (isTrue(hidden) || ht === '0')) hiddenRows.add(row);
      } else if (name === 'c') {
        [column, address] = [r === undefined ? column + 1 : Math.max(0, parseAddress(r).column), r ?? ''];
        cell = { type, style, value: '', hasFormula: false };
      } else if (name === 'col' && isTrue(hidden)) {
        const last = Math.min(Number(max), LIMITS.rosterColumns);
        for (let each = Math.max(1, Number(min)); each <= last; each++) hiddenColumns.add(each - 1);
      } else if (name === 'f') cell.hasFormula = true;
      else if (name === 'rPh') isPronunciation = true;
      else if (name === 'mergeCell' && ref) merges.push(ref);
    },
    close: (name, text) => {
      if (name === 'v' || (name === 't' && !isPronunciation)) cell.value += text;
      else if (name === 'rPh') isPronunciation = false;
      else if (name === 'c') storeCell(readCell(cell));
    },
  });
  const rows = Array.from(filled, (cells) => cells ?? []);
  return { rows, mergedRanges: fillMergedCells(rows, merges), outOfRangeCells, hiddenRows, hiddenColumns };
}
