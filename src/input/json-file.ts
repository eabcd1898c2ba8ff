import { formatNumber } from '../format.js';
import { refuse } from '../refusal.js';

const MOST_DEPTH = 64;
const [QUOTE, BACKSLASH, COMMA, COLON, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,:[]{}');

function isDigit(byte: number = 0): boolean {
  return byte >= 0x30 && byte <= 0x39;
}

/** Parsing costs by the value, not the byte, so the values are counted first. Numbers cost too little to count. */
function validateShape(bytes: Uint8Array, mostValues: number): void {
  let depth = 0;
  let values = 0;
  let inString = false;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) inString = !inString;
    else if (inString) at += byte === BACKSLASH ? 1 : 0;
    else if (byte === COMMA) values += isDigit(bytes[at - 1]) ? 0 : 1;
    else if (byte === COLON) values++;
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
    else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      values++;
      if (++depth > MOST_DEPTH)
        refuse(`That file is nested more than ${MOST_DEPTH} deep. Send the file as it was saved.`);
    }
  }
  if (values > mostValues) refuse(`That file is too large: it holds more than ${formatNumber(mostValues)} values.`);
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return refuse('That file is not UTF-8 text. Save it as JSON, with the encoding UTF-8.');
  }
}

export function readJson(bytes: Uint8Array, mostValues: number): unknown {
  const text = decode(bytes);
  if (text.trim() === '') refuse('That file is empty.');
  validateShape(bytes, mostValues);
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the file, which may hold secrets, so only the position is kept.
    const position = /position (\d+)/.exec(String(error))?.[1];
    const where = position ? ` at line ${text.slice(0, Number(position)).split('\n').length}` : '';
    return refuse(
      `That file is not valid JSON${where}. It may be cut short, or have a comment, a curly quote or a stray comma.`,
    );
  }
}
