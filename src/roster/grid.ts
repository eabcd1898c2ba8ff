import { LIMITS } from '../common/index.js';
import { readText } from '../input/json-file.js';

/** The parts of a date that a workbook cell displays. January is month 0. */
export interface CellDate {
  readonly year?: number;
  readonly month?: number;
  readonly day?: number;
}

/** A cell's value as read from the file. Only workbooks have date cells. */
export type RawCell = string | CellDate;

/** A file's rows and columns. A workbook has a grid for each worksheet, and a CSV file for each separator we try. */
export interface Grid {
  readonly worksheet?: string;
  /** A workbook's rows are sparse arrays, with holes for the empty cells. */
  readonly rows: readonly (readonly RawCell[])[];
  readonly unclosedQuoteRow?: number;
  /** The merged ranges whose value has been copied to each of their rows. */
  readonly mergedRanges?: readonly string[];
  /** The addresses of non-empty cells beyond the limits on rows and columns. */
  readonly outOfRangeCells?: readonly string[];
  readonly hiddenRows?: ReadonlySet<number>;
  readonly hiddenColumns?: ReadonlySet<number>;
}

/** The placeholder for a formula that was saved without its result. */
export const UNCALCULATED_FORMULA = '#FORMULA!';

const SEPARATORS = [',', ';', '\t', '|'];

/**
 * Parses the text once with each separator. Guessing the separator fails if there is a title above the headings, so the
 * caller picks the grid with the best headings.
 */
export async function readCsvGrids(bytes: Uint8Array): Promise<Grid[]> {
  const { default: Papa } = await import('papaparse');
  const text = readText(bytes, '"CSV UTF-8", or as .xlsx').replace(/\r\n?/g, '\n');
  return SEPARATORS.map((delimiter) => {
    const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n', preview: LIMITS.rosterRows + 1 });
    return { rows: data, unclosedQuoteRow: errors[0]?.row };
  });
}

/** Matches text that a spreadsheet would run as a formula, with or without apostrophes that escape it. */
const FORMULA = /^'*[=+\-@\t\r]/;

export function unescapeFormula(text: string): string {
  return text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
}

/** Writes rows as CSV, with the byte-order mark that tells Excel that the file is UTF-8. */
export async function writeCsv(rows: readonly (readonly string[])[]): Promise<Uint8Array> {
  const { default: Papa } = await import('papaparse');
  const csv = Papa.unparse(rows as string[][], { escapeFormulae: FORMULA, quotes: (cell) => /[;|]/.test(cell) });
  return Buffer.from(`\ufeff${csv}\r\n`);
}
