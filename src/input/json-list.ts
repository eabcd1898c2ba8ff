const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

export interface SplitJson {
  /** The JSON document with the list emptied. */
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
