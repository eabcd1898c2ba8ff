import { readText } from '../input/json-file.js';
import { LIMITS } from '../limits.js';
import { Refusal, refuse } from '../refusal.js';

/** A cell as its file has it. Only a workbook has dates. */
export type RawCell = string | Date;

/** One way to read a file as rows and columns: a worksheet, or a text split at one separator. */
export interface Grid {
  readonly worksheet?: string;
  readonly rows: readonly (readonly RawCell[])[];
  /** The index of a row whose quotes do not close. */
  readonly brokenRow?: number;
}

const SEPARATORS = [',', ';', '\t', '|'];

function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3;
}

/** The reader sets no limit on what it unpacks, so it gets the workbook's text alone, unpacked here within one. */
async function unpackWorkbook(bytes: Uint8Array): Promise<ArrayBuffer> {
  const { unzipSync, zipSync } = await import('fflate');
  let size = 0;
  const files = unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      if (!/\.(xml|rels)$/.test(name)) return false;
      size += originalSize;
      return (
        size <= LIMITS.unzippedExportBytes || refuse('That workbook is too large. Copy the cast alone into a new one.')
      );
    },
  });
  return new Uint8Array(zipSync(files, { level: 0 })).buffer;
}

function cellOf(value: unknown): RawCell {
  if (value instanceof Date) return value;
  // A spreadsheet keeps fifteen digits, so a longer number is no longer what was typed.
  return typeof value === 'number' && Math.abs(value) >= 1e15 ? value.toExponential() : String(value ?? '');
}

async function workbookGrids(bytes: Uint8Array): Promise<Grid[]> {
  const { default: readWorkbook } = await import('read-excel-file/universal');
  try {
    const sheets = await readWorkbook(await unpackWorkbook(bytes));
    return sheets.map(({ sheet, data }) => ({ sheet, rows: data.map((row) => row.map(cellOf)) }));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return refuse('That file cannot be read as a workbook. Save it as .xlsx, or as "CSV UTF-8".');
  }
}

/**
 * The text as a grid for each separator. A title above the headings defeats guessing, so the headings decide between
 * them.
 */
async function textGrids(bytes: Uint8Array): Promise<Grid[]> {
  const { default: Papa } = await import('papaparse');
  const text = readText(bytes, '"CSV UTF-8", or as .xlsx').replace(/\r\n?/g, '\n');
  return SEPARATORS.map((delimiter) => {
    const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n', preview: LIMITS.rosterRows + 1 });
    return { rows: data, brokenRow: errors[0]?.row };
  });
}

export function readGrids(bytes: Uint8Array): Promise<Grid[]> {
  return isZip(bytes) ? workbookGrids(bytes) : textGrids(bytes);
}

/** Text that a spreadsheet would run as a formula, or that would look like such text escaped. */
const FORMULA = /^'*[=+\-@\t\r]/;

export function unescapeFormula(text: string): string {
  return text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
}

/** Writes rows as CSV, with the byte-order mark that tells Excel that the file is UTF-8. */
export async function writeCsv(rows: readonly (readonly string[])[]): Promise<Uint8Array> {
  const { default: Papa } = await import('papaparse');
  return Buffer.from(
    `\ufeff${Papa.unparse(rows as string[][], { escapeFormulae: FORMULA, quotes: (cell) => /[;|]/.test(cell) })}\r\n`,
  );
}
