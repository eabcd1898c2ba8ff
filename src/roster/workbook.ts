import { LIMITS } from '../limits.js';
import { Refusal, refuse } from '../refusal.js';
import type { CellDate, Grid, RawCell } from './grid.js';
import { type MendedSheet, mendWorksheet, tagsIn } from './worksheet-xml.js';

/** A workbook's XML files, by their paths. */
type Parts = Record<string, string>;

const BOOK = 'xl/workbook.xml';
const DAY_MS = 86_400_000;
const FIRST_GREGORIAN_DAY = Date.UTC(1582, 9, 15);
const JULIAN_DAY_OF_1970 = 2_440_588;

/** The reader sets no limit on what it unpacks, so it gets the workbook's text alone, unpacked here within one. */
async function unpack(bytes: Uint8Array): Promise<Parts> {
  const { unzipSync, strFromU8 } = await import('fflate');
  let size = 0;
  const files = unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      if (!/\.(xml|rels)$/.test(name)) return false;
      size += originalSize;
      return size <= LIMITS.unzippedBytes || refuse('That workbook is too large. Copy the cast alone into a new one.');
    },
  });
  return Object.fromEntries(Object.entries(files).map(([path, data]) => [path, strFromU8(data)]));
}

async function pack(parts: Parts): Promise<ArrayBuffer> {
  const { zipSync, strToU8 } = await import('fflate');
  const files = Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)]);
  return new Uint8Array(zipSync(Object.fromEntries(files), { level: 0 })).buffer;
}

/** The path of each tab's XML, in the order of the tabs. */
function pathsOfTabs(parts: Parts): string[] {
  const links = tagsIn(parts['xl/_rels/workbook.xml.rels'] ?? '', 'Relationship');
  const targets = new Map(links.map(({ Id, Target }) => [Id, Target]));
  return tagsIn(parts[BOOK] ?? '', 'sheet').map(({ id }) => {
    const target = targets.get(id) ?? '';
    return target.startsWith('/') ? target.slice(1) : `xl/${target}`;
  });
}

function gregorianDate(time: number): CellDate {
  const date = new Date(time);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth(), day: date.getUTCDate() };
}

/** The usual conversion of a Julian day number, which counts years and months from March. */
function julianDate(time: number): CellDate {
  const days = Math.floor(time / DAY_MS) + JULIAN_DAY_OF_1970 + 32_082;
  const years = Math.floor((4 * days + 3) / 1461);
  const dayOfYear = days - Math.floor((1461 * years) / 4);
  const months = Math.floor((5 * dayOfYear + 2) / 153);
  return {
    year: years - 4800 + Math.floor(months / 10),
    month: (months + 2) % 12,
    day: dayOfYear - Math.floor((153 * months + 2) / 5) + 1,
  };
}

/** A cell holds a count of days. Which date that shows depends on the program that wrote it. */
function dateReaderFor(parts: Parts): (time: number) => CellDate {
  const program = `${tagsIn(parts[BOOK] ?? '', 'fileVersion')[0]?.appName} ${parts['docProps/app.xml']}`;
  if (/^Calc |<Application>LibreOffice/.test(program)) {
    return (time) => (time < FIRST_GREGORIAN_DAY ? julianDate(time) : gregorianDate(time));
  }
  // Excel counts a 29 February 1900, which never was.
  const isDayEarly = (time: number): boolean => time >= Date.UTC(1899, 11, 31) && time < Date.UTC(1900, 1, 28);
  if (/^xl |Excel/.test(program)) return (time) => gregorianDate(isDayEarly(time) ? time + DAY_MS : time);
  return gregorianDate;
}

function textOfValue(value: unknown): string {
  // A spreadsheet keeps fifteen digits, so a longer number is no longer what was typed.
  return typeof value === 'number' && Math.abs(value) >= 1e15 ? value.toExponential() : String(value ?? '');
}

/** Gives a cell that is merged down a column to each of its rows, unless the row is otherwise empty. */
function fillMergedCells(rows: RawCell[][], { merges }: MendedSheet): string[] {
  const isUsed = rows.map((row) => row.some((cell) => cell !== ''));
  const filled = new Set<string>();
  for (const { range, column, top, bottom } of merges) {
    const value = rows[top]?.[column] ?? '';
    rows.slice(top + 1, bottom + 1).forEach((row, below) => {
      if (value === '' || !isUsed[top + 1 + below]) return;
      row[column] = value;
      filled.add(range);
    });
  }
  return [...filled];
}

async function readTabs(parts: Parts): Promise<Grid[]> {
  const { default: readExcelFile } = await import('read-excel-file/universal');
  const paths = pathsOfTabs(parts);
  const mended = new Map([...new Set(paths)].map((path) => [path, mendWorksheet(parts[path] ?? '')]));
  const readable: Parts = { ...parts, [BOOK]: parts[BOOK]?.replace(/date1904=["']true["']/, 'date1904="1"') ?? '' };
  for (const [path, { xml }] of mended) readable[path] = xml;

  const dateOf = dateReaderFor(parts);
  const cellOf = (value: unknown): RawCell => (value instanceof Date ? dateOf(value.getTime()) : textOfValue(value));
  const tabs = await readExcelFile(await pack(readable));
  return tabs.flatMap(({ sheet, data }, at) => {
    const tab = mended.get(paths[at] ?? '');
    // A chart's tab has no cells.
    if (!data || !tab) return [];
    const rows = data.map((row) => row.map(cellOf));
    return [{ worksheet: sheet, rows, merged: fillMergedCells(rows, tab), strays: tab.strays }];
  });
}

/** Each worksheet of an xlsx file, with its cells as the spreadsheet shows them. */
export async function workbookGrids(bytes: Uint8Array): Promise<Grid[]> {
  try {
    return await readTabs(await unpack(bytes));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return refuse('That file cannot be read as a workbook. Save it as .xlsx, or as "CSV UTF-8".');
  }
}
