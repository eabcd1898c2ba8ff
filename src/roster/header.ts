import { keyOf, quoted, tidy } from '../input/normalise.js';
import { LIMITS } from '../limits.js';
import { Refusal, refuse, refuseField } from '../refusal.js';
import { type Column, GMS_ONLY, LISTS, likelyMeanings, type Meaning, PROBLEM, usualMeanings } from './columns.js';
import type { Grid } from './grid.js';

/** One column of the file. */
export interface Heading {
  readonly text: string;
  readonly meaning?: Meaning;
  /** The meaning is only a likely one, and the GM has not confirmed it. */
  readonly isGuess?: boolean;
}

/** The row that heads a roster's columns. */
export interface Header {
  readonly grid: Grid;
  readonly index: number;
  readonly headings: readonly Heading[];
}

/** A refusal of the headings that the GM can settle, by picking one of some ways to read them. */
export class UnclearHeadings extends Refusal {
  constructor(
    message: string,
    readonly question: string,
    readonly answers: readonly { readonly label: string; readonly columns: string }[],
  ) {
    super(message);
  }
}

const ROWS_SEARCHED = 50;

/** How the `columns` option says what one heading means. */
export function columnsSaying(text: string, meaning: string): string {
  return `${text.replaceAll('=', ' ')}=${meaning}`;
}

function isList(meaning: Meaning): boolean {
  return meaning === 'ignore' || LISTS.includes(meaning as Column);
}

/** The GM's word on a heading comes first, and takes its meaning away from any other heading. */
function knownHeadings(texts: readonly string[], said: ReadonlyMap<string, Meaning>): Heading[] {
  const usuals = usualMeanings(texts);
  const given = texts.map((text) => (said.size > 0 ? said.get(keyOf(text)) : undefined));
  return texts.map((text, at) => {
    const usual = usuals[at];
    const isTaken = usual !== undefined && !isList(usual) && given.includes(usual);
    return { text, meaning: given[at] ?? (isTaken ? undefined : usual) };
  });
}

function withGuesses(header: Header): Header {
  const taken = new Set(header.headings.map(({ meaning }) => meaning));
  const likely = likelyMeanings(header.headings.map(({ text }) => text));
  const headings = header.headings.map((heading, at): Heading => {
    const meaning = likely[at];
    if (!heading.meaning && heading.text === PROBLEM) return { ...heading, meaning: 'ignore' };
    if (heading.meaning || !meaning || taken.has(meaning)) return heading;
    taken.add(meaning);
    return { ...heading, meaning, isGuess: true };
  });
  return { ...header, headings };
}

const YES_OR_NO = /^\s*((yes|no|true|false|[ynx01])(?![\p{L}\d'’-])|[✓✔])/iu;

/** Two meanings that depend on more than a heading's words. What the GM has said of a heading stands. */
function withColumnsSeen(header: Header, said: ReadonlyMap<string, Meaning>): Header {
  const { grid, index } = header;
  const headings = header.headings.map((heading, at): Heading => {
    const { text, meaning = 'ignore' } = heading;
    if (said.has(keyOf(text))) return heading;
    if (grid.hiddenColumns?.has(at) && meaning !== 'ignore' && !GMS_ONLY.includes(meaning)) return { text };
    const isNotes =
      keyOf(text) === 'secrets' && !grid.rows.slice(index + 1).some((row) => YES_OR_NO.test(String(row[at] ?? '')));
    return isNotes ? { text, meaning: 'note', isGuess: true } : heading;
  });
  return { ...header, headings };
}

function hasName({ headings }: Header): boolean {
  return headings.some(({ meaning }) => meaning === 'name');
}

function filledIn({ headings }: Header): string[] {
  return headings.map(({ text }) => text).filter(Boolean);
}

/** Of all the first rows of all the grids, the one that heads the most columns and among them the name. */
function likeliestHeader(grids: readonly Grid[], said: ReadonlyMap<string, Meaning>): Header | undefined {
  const known = ({ headings }: Header): number => headings.filter(({ meaning }) => meaning).length;
  const candidates = grids.flatMap((grid) =>
    grid.rows.slice(0, ROWS_SEARCHED).map((row, index) => {
      const cells = row.slice(0, LIMITS.rosterColumns);
      const texts = Array.from(cells, (cell) => (typeof cell === 'string' ? tidy(cell.slice(0, 200)) : ''));
      return { grid, index, headings: knownHeadings(texts, said) };
    }),
  );
  const ranked = candidates.sort((a, b) => known(b) - known(a));
  const named = ranked.find(hasName);
  const wide = ranked.find((each) => filledIn(each).length > 1);
  // "Characters" on a row of its own is a title, if a wider row may have the names.
  const isTitle = named && wide && filledIn(named).length === 1 && known(wide) > 0 && hasName(withGuesses(wide));
  return isTitle ? wide : (named ?? wide ?? ranked[0]);
}

function refuseNameless(header: Header | undefined): never {
  const message =
    'That file has no row of headings with a column called Name or Character. Say which has the names, as in columns:Who=name. Or /roster export gives a roster to start from.';
  const unknown = header?.headings.filter(({ text, meaning }) => text && !meaning) ?? [];
  if (!header || unknown.length === 0 || filledIn(header).length < 2) refuse(message);
  const answers = unknown.map(({ text }) => ({ label: text, columns: columnsSaying(text, 'name') }));
  throw new UnclearHeadings(message, 'Which column has the names?', answers);
}

function ensureNoClash({ headings, index }: Header): void {
  for (const [at, { text, meaning }] of headings.entries()) {
    const earlier = meaning && !isList(meaning) && headings.slice(0, at).find((each) => each.meaning === meaning);
    if (!earlier) continue;
    const message = `Row ${index + 1}: the columns ${quoted(earlier.text)} and ${quoted(text)} both mean ${meaning}. Rename or remove one.`;
    if (keyOf(earlier.text) === keyOf(text)) refuse(message);
    throw new UnclearHeadings(message, `Which column is the ${meaning}?`, [
      { label: earlier.text, columns: columnsSaying(text, 'ignore') },
      { label: text, columns: columnsSaying(earlier.text, 'ignore') },
    ]);
  }
}

/** Finds the headings. `said` has the meanings that the GM gave, by each heading's key. */
export function findHeader(grids: readonly Grid[], said: ReadonlyMap<string, Meaning>): Header {
  const found = likeliestHeader(grids, said);
  const header = found && withColumnsSeen(withGuesses(found), said);
  const keys = new Set(header?.headings.map(({ text }) => keyOf(text)));
  const missing = [...said.keys()].find((key) => !keys.has(key));
  if (missing !== undefined) refuseField('columns', `The file has no heading ${quoted(missing)}. Check the spelling.`);
  if (!header || !hasName(header)) refuseNameless(header);
  ensureNoClash(header);
  return header;
}
