import { readText } from '../input/json-file.js';
import { LIMITS } from '../limits.js';

/** As much of a date as a workbook shows. January is month 0. */
export interface CellDate {
  readonly year?: number;
  readonly month?: number;
  readonly day?: number;
}

/** A cell as its file has it. Only a workbook has dates. */
export type RawCell = string | CellDate;

/** One way to read a file as rows and columns: a worksheet, or a text split at one separator. */
export interface Grid {
  readonly worksheet?: string;
  /** A workbook's rows have holes for their empty cells. */
  readonly rows: readonly (readonly RawCell[])[];
  /** The index of a row whose quotes do not close. */
  readonly unclosedQuoteRow?: number;
  /** The merged ranges whose value has been given to each of their rows. */
  readonly mergedRanges?: readonly string[];
  /** The addresses of filled cells that are too far out to be read. */
  readonly outOfRangeCells?: readonly string[];
  readonly hiddenRows?: ReadonlySet<number>;
  readonly hiddenColumns?: ReadonlySet<number>;
}

/** What stands in the cell of a formula that was saved without its result. */
export const UNCALCULATED_FORMULA = '#FORMULA!';

const SEPARATORS = [',', ';', '\t', '|'];

/**
 * The text as a grid for each separator. A title above the headings defeats guessing, so the headings decide between
 * them.
 */
export async function readCsvGrids(bytes: Uint8Array): Promise<Grid[]> {
  const { default: Papa } = await import('papaparse');
  const text = readText(bytes, '"CSV UTF-8", or as .xlsx').replace(/\r\n?/g, '\n');
  return SEPARATORS.map((delimiter) => {
    const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n', preview: LIMITS.rosterRows + 1 });
    return { rows: data, unclosedQuoteRow: errors[0]?.row };
  });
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
