// The xlsx reader does not see merged cells, takes an error for an empty cell, and makes room for every cell up to the
// furthest. This mends a worksheet's XML before the reader gets it.

import { LIMITS } from '../limits.js';

/** A cell that is merged down a column. Rows and columns count from 0. */
interface Merge {
  readonly range: string;
  readonly column: number;
  readonly top: number;
  readonly bottom: number;
}

export interface MendedSheet {
  readonly xml: string;
  readonly merges: readonly Merge[];
  /** The addresses of the filled cells that lie past the last row or column that a roster may have. */
  readonly strays: readonly string[];
}

/** What stands in the cell of a formula that was saved without its result. */
const NO_RESULT = '#FORMULA!';

const ROW_OR_CELL = /(?=<(?:\w+:)?(?:row|c)[\s>/]|<\/(?:\w+:)?(?:row|sheetData)>)/;
const START = /^<(\w+:)?(row|c)(?=[\s>/])([^<>]*)>/;
const VALUE = /<(?:\w+:)?[vt](?:\s[^<>]*)?>[^<]/;
const FORMULA = /<(?:\w+:)?f[\s>/]/;
const ROW_END = /^<\/(?:\w+:)?row>/;

function attributesIn(tag: string): Partial<Record<string, string>> {
  const pairs = tag.matchAll(/\s(?:\w+:)?(\w+)=(["'])([^<]*?)\2/g);
  return Object.fromEntries(Array.from(pairs, ([, name, , value]) => [name, value]));
}

/** The attributes of each tag of one name. */
export function tagsIn(xml: string, name: string): Partial<Record<string, string>>[] {
  return Array.from(xml.matchAll(new RegExp(`<(?:\\w+:)?${name}\\s[^<>]*>`, 'g')), ([tag]) => attributesIn(tag));
}

/** "B3" is row 2 and column 1. */
function placeOf(address: string = ''): { row: number; column: number } {
  const [, letters = 'A', digits = '1'] = /^([A-Z]*)(\d+)$/.exec(address) ?? [];
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { row: Number(digits) - 1, column: column - 1 };
}

function isFar(address?: string): boolean {
  const { row, column } = placeOf(address);
  return row >= LIMITS.rosterRows || column >= LIMITS.rosterColumns;
}

function mergesIn(xml: string): Merge[] {
  return tagsIn(xml, 'mergeCell').map(({ ref: range = '' }) => {
    const [first, last = first] = range.split(':');
    const { row: top, column } = placeOf(first);
    return { range, column, top, bottom: placeOf(last).row };
  });
}

export function mendWorksheet(original: string): MendedSheet {
  const strays: string[] = [];
  let isInFarRow = false;

  const mendPiece = (piece: string): string => {
    const [tag, prefix = '', name, rest = ''] = START.exec(piece) ?? [];
    if (!tag) return isInFarRow ? piece.replace(ROW_END, '') : piece;
    const { r: address, t: type } = attributesIn(rest);
    if (name === 'row') {
      isInFarRow = isFar(address);
      return isInFarRow ? '' : piece;
    }
    if (isInFarRow || isFar(address)) {
      if (VALUE.test(piece)) strays.push(address ?? '');
      return '';
    }
    if (type !== 'str' && FORMULA.test(piece) && !VALUE.test(piece)) {
      const place = address ? ` r="${address}"` : '';
      return `<${prefix}c${place} t="str"><${prefix}v>${NO_RESULT}</${prefix}v></${prefix}c>`;
    }
    return type === 'e' ? piece.replace(/\st=(["'])e\1/, ' t="str"') : piece;
  };

  const pieces = original.replace(/<(?:\w+:)?dimension\s[^<>]*\/>/, '').split(ROW_OR_CELL);
  return { xml: pieces.map(mendPiece).join(''), merges: mergesIn(original), strays };
}
