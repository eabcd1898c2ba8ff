import type { CellDate } from '../grid.js';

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
export function parseIsoDate(text: string): Required<CellDate> | undefined {
  const [, year, month, day] = /^(-?\d{4,6})-(0[1-9]|1[0-2])-(\d\d)/.exec(text) ?? [];
  return year ? { year: Number(year), month: Number(month) - 1, day: Number(day) } : undefined;
}
