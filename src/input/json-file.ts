import { refuse } from '../common/index.js';

export function readText(bytes: Uint8Array, howToSave: string): string {
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    refuse(`That file is not UTF-8 text. Save it as ${howToSave}.`);
  }
  return /\S/.test(text) ? text : refuse('That file is empty.');
}

/** Matches a first line that looks like CSV: it has a separator, and no sign of JSON, a comment or HTML. */
const ROW_OF_HEADINGS = /^[^{[</\n][^{[\n,;\t]*[,;\t][^{[\n]*(\n|$)/;

export function readJson(bytes: Uint8Array): unknown {
  const text = readText(bytes, 'JSON, with the encoding UTF-8');
  try {
    return JSON.parse(text);
  } catch (error) {
    if (ROW_OF_HEADINGS.test(text.slice(0, 1000)))
      refuse('That file is a spreadsheet, and this needs JSON. For a spreadsheet of characters, use /roster import.');
    // The parser's own message quotes the file, which may hold secrets, so only the position is kept.
    const position = /position (\d+)/.exec(String(error))?.[1];
    const where = position ? ` at line ${text.slice(0, Number(position)).split('\n').length}` : '';
    return refuse(
      `That file is not valid JSON${where}. It may be cut short, or have a comment, a curly quote or a stray comma.`,
    );
  }
}

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

interface SplitJson {
  /** The JSON document, with an empty list in place of the list that was split off. */
  readonly rest: Uint8Array;
  /** Yields each of the list's items as unparsed JSON. */
  items(): Generator<Uint8Array>;
}

/** Splits the list under `key` out of a JSON object, so that a very long list can be parsed one item at a time. */
export function splitOffList(bytes: Buffer, key: string): SplitJson {
  // These are the byte offsets of the list's opening bracket, its commas and its closing bracket.
  const delimiters: number[] = [];
  let [depth, isAfterKey, isClosed] = [0, false, false];
  for (let at = 0; at < bytes.length && !isClosed; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      const start = at + 1;
      for (at = start; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
      if (depth === 1) isAfterKey = at - start === key.length && bytes.toString('utf8', start, at) === key;
    } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (++depth === 2 && isAfterKey && byte === OPEN_LIST) delimiters.push(at);
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
      isClosed = --depth === 1 && delimiters.length > 0;
      if (isClosed) delimiters.push(at);
    } else if (byte === COMMA && depth === 2 && delimiters.length > 0) delimiters.push(at);
  }
  if (!isClosed) return { rest: bytes, *items() {} };
  const [first = 0, last = 0] = [delimiters[0], delimiters.at(-1)];
  return {
    rest: Buffer.concat([bytes.subarray(0, first + 1), bytes.subarray(last)]),
    *items() {
      for (let index = 1; index < delimiters.length; index++) {
        const item = bytes.subarray((delimiters[index - 1] ?? 0) + 1, delimiters[index]);
        if (delimiters.length > 2 || /\S/.test(item.toString('latin1'))) yield item;
      }
    },
  };
}
