import { format, getFormatDateInfo, getFormatFromId, isValidFormat } from 'numfmt';
import { LIMITS } from '../../common/index.js';
import { type CellDate, type RawCell, UNCALCULATED_FORMULA } from '../grid.js';
import { walkXml } from './xml.js';

const DAY_MS = 86_400_000;
const SERIAL_EPOCH_MS = Date.UTC(1899, 11, 30);
const DAYS_BEFORE_1904 = 1462;
const FIRST_GREGORIAN_DAY = Date.UTC(1582, 9, 15);
const JULIAN_DAY_OF_1970 = 2_440_588;

function gregorianDate(time: number): Required<CellDate> {
  const date = new Date(time);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth(), day: date.getUTCDate() };
}

/** Converts to the Julian calendar with the standard day-number algorithm, whose years start in March. */
function julianDate(time: number): Required<CellDate> {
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

/** Converts a cell's serial number to a date. The result depends on which program wrote the workbook. */
export function createDateReader(program: string, countsFrom1904: boolean): (serial: number) => Required<CellDate> {
  const [isLibreOffice, isExcel] = [/^Calc |LibreOffice/.test(program), /^xl |Excel/.test(program)];
  return (serial) => {
    // The extra second keeps a midnight that was saved as 0.9999999 on its own day.
    const days = Math.floor(serial + 1 / 86_400) + (countsFrom1904 ? DAYS_BEFORE_1904 : 0);
    // Excel counts 29 February 1900, which did not exist.
    const time = SERIAL_EPOCH_MS + (isExcel && days >= 1 && days < 60 ? days + 1 : days) * DAY_MS;
    return isLibreOffice && time < FIRST_GREGORIAN_DAY ? julianDate(time) : gregorianDate(time);
  };
}

/** Parses a date that is stored as ISO 8601 text, ignoring its time and zone. */
function parseIsoDate(text: string): Required<CellDate> | undefined {
  const [, year, month, day] = /^(-?\d{4,6})-(0[1-9]|1[0-2])-(\d\d)/.exec(text) ?? [];
  return year ? { year: Number(year), month: Number(month) - 1, day: Number(day) } : undefined;
}

export interface StoredCell {
  readonly type?: string;
  readonly style?: string;
  value: string;
  hasFormula: boolean;
}

/** The workbook-wide data that is needed to read a cell. */
interface WorkbookContext {
  readonly strings: readonly string[];
  readonly formats: readonly string[];
  dateOf(serial: number): Required<CellDate>;
  /** True if the program that saved the file did not calculate formulas, and may have written 0 for each. */
  readonly isUncalculated: boolean;
}

const MAX_FORMAT_LENGTH = 255;

/** Decodes the escapes that a workbook uses for control characters, such as _x000D_. */
function unescapeText(text: string): string {
  return text.replace(/_x([\da-f]{4})_/gi, (_escape, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

export function readSharedStrings(xml: string | undefined): string[] {
  const strings: string[] = [];
  let string = '';
  let isPronunciation = false;
  walkXml(xml, {
    open: (name) => {
      if (name === 'si') string = '';
      if (name === 'rPh') isPronunciation = true;
    },
    close: (name, text) => {
      if (name === 't' && !isPronunciation) string += text;
      if (name === 'rPh') isPronunciation = false;
      if (name === 'si') strings.push(unescapeText(string));
    },
  });
  return strings;
}

export function readFormats(xml: string | undefined): string[] {
  const custom = new Map<string | undefined, string | undefined>();
  const formats: string[] = [];
  let section = '';
  walkXml(xml, {
    open: (name, { numFmtId, formatCode }) => {
      if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(name)) section = name;
      if (name === 'numFmt' && section === 'numFmts') custom.set(numFmtId, formatCode?.slice(0, MAX_FORMAT_LENGTH));
      if (name === 'xf' && section === 'cellXfs')
        formats.push(custom.get(numFmtId) ?? getFormatFromId(Number(numFmtId)) ?? 'General');
    },
  });
  return formats;
}

/** Returns which parts of a date a number format shows, or undefined if it is not a date format. */
function datePartsShown(code: string): ReturnType<typeof getFormatDateInfo> | undefined {
  const shown = isValidFormat(code) ? getFormatDateInfo(code) : undefined;
  return shown?.type === 'none' ? undefined : shown;
}

/** Reads cells as the spreadsheet shows them. A date has only the parts that its format has, so 14-Mar has no year. */
export function createCellReader(book: WorkbookContext): (cell: StoredCell) => RawCell {
  const partsByFormat = new Map<string, ReturnType<typeof datePartsShown>>();
  return ({ type, style, value, hasFormula }) => {
    if (hasFormula && (value === '' ? type !== 'str' : value === '0' && book.isUncalculated))
      return UNCALCULATED_FORMULA;
    if (value === '') return '';
    if (type === 's') return book.strings[Number(value)] ?? '#REF!';
    if (type === 'b') return String(value !== '0');
    if (type !== undefined && type !== 'n' && type !== 'd') return unescapeText(value);

    const code = book.formats[Number(style ?? 0)] ?? 'General';
    if (!partsByFormat.has(code)) partsByFormat.set(code, datePartsShown(code));
    const shown = partsByFormat.get(code);
    const number = Number(value);
    const date =
      type === 'd' ? parseIsoDate(value) : shown && Math.abs(number) < LIMITS.year * 366 && book.dateOf(number);
    if (!date) {
      if (Number.isNaN(number)) return value;
      // If the cell's format adds a word to the number, as in 50 BC, we apply the format to keep that word.
      if (/"[^"]*\p{L}[^"]*"/u.test(code)) return format(code, number, { throws: false });
      // A spreadsheet keeps only 15 digits. We write a longer number with an exponent, so it is not taken as exact.
      return Math.abs(number) >= 1e15 ? number.toExponential() : String(Number(number.toPrecision(15)));
    }
    if (!shown || (shown.year && shown.day)) return date;
    if (shown.year) return shown.month ? { year: date.year, month: date.month } : { year: date.year };
    return shown.month && shown.day ? { month: date.month, day: date.day } : format(code, number, { throws: false });
  };
}
