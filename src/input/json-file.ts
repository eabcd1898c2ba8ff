import { refuse } from '../refusal.js';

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
