import { LIMITS, Refusal, refuse, refuseField } from '../common/index.js';
import { lookupKey, quoted, sanitiseText } from '../input/normalise.js';
import {
  type Column,
  type ColumnMeaning,
  GM_COLUMNS,
  guessedMeanings,
  knownMeanings,
  LIST_COLUMNS,
  PROBLEM_HEADING,
} from './columns.js';
import type { Grid } from './grid.js';

export interface Heading {
  readonly text: string;
  readonly meaning?: ColumnMeaning;
  /** True if the meaning was guessed and the GM has not confirmed it. */
  readonly isGuess?: boolean;
}

export interface HeaderRow {
  readonly grid: Grid;
  readonly index: number;
  readonly headings: readonly Heading[];
}

/** Refuses unclear headings, and offers the GM a choice of ways to read them. */
export class HeadingsRefusal extends Refusal {
  constructor(
    message: string,
    readonly question: string,
    readonly answers: readonly { readonly label: string; readonly columns: string }[],
  ) {
    super(message);
  }
}

/** The meanings that the GM gave with the `columns` option, by normalized heading. */
type ColumnOverrides = ReadonlyMap<string, ColumnMeaning>;

const MAX_ROWS_SEARCHED = 50;

/** Formats one pair for the `columns` or `values` option, such as "Group=party". */
export function formatMapping(text: string, meaning: string): string {
  return `${text.replaceAll('=', ' ')}=${meaning}`;
}

function allowsSeveralHeadings(meaning: ColumnMeaning): boolean {
  return meaning === 'ignore' || LIST_COLUMNS.includes(meaning as Column);
}

/** Gives each heading its meaning. The GM's override wins, and takes that meaning away from any other heading. */
function knownHeadings(texts: readonly string[], overrides: ColumnOverrides): Heading[] {
  const knownForText = knownMeanings(texts);
  const overridden = texts.map((text) => (overrides.size > 0 ? overrides.get(lookupKey(text)) : undefined));
  return texts.map((text, column) => {
    const knownMeaning = knownForText[column];
    const isTaken =
      knownMeaning !== undefined && !allowsSeveralHeadings(knownMeaning) && overridden.includes(knownMeaning);
    return { text, meaning: overridden[column] ?? (isTaken ? undefined : knownMeaning) };
  });
}

function withGuesses(header: HeaderRow): HeaderRow {
  const taken = new Set(header.headings.map(({ meaning }) => meaning));
  const likely = guessedMeanings(header.headings.map(({ text }) => text));
  const headings = header.headings.map((heading, column): Heading => {
    const meaning = likely[column];
    if (!heading.meaning && heading.text === PROBLEM_HEADING) return { ...heading, meaning: 'ignore' };
    if (heading.meaning || !meaning || taken.has(meaning)) return heading;
    taken.add(meaning);
    return { ...heading, meaning, isGuess: true };
  });
  return { ...header, headings };
}

const YES_OR_NO = /^\s*((yes|no|true|false|[ynx01])(?![\p{L}\d'’-])|[✓✔])/iu;

/**
 * Ignores the columns that the workbook hides, except `GM_COLUMNS`, and reads a Secrets column as notes unless it holds
 * yes or no. Headings that the GM has overridden are left alone.
 */
function refineHeadingsByContent(header: HeaderRow, overrides: ColumnOverrides): HeaderRow {
  const { grid, index } = header;
  const headings = header.headings.map((heading, column): Heading => {
    const { text, meaning = 'ignore' } = heading;
    if (overrides.has(lookupKey(text))) return heading;
    if (grid.hiddenColumns?.has(column) && meaning !== 'ignore' && !GM_COLUMNS.includes(meaning)) return { text };
    const isNotes =
      lookupKey(text) === 'secrets' &&
      !grid.rows.slice(index + 1).some((row) => YES_OR_NO.test(String(row[column] ?? '')));
    return isNotes ? { text, meaning: 'note', isGuess: true } : heading;
  });
  return { ...header, headings };
}

function hasNameColumn({ headings }: HeaderRow): boolean {
  return headings.some(({ meaning }) => meaning === 'name');
}

function nonEmptyHeadings({ headings }: HeaderRow): string[] {
  return headings.map(({ text }) => text).filter(Boolean);
}

/** Searches the top of each grid for the row with the most known headings, preferring one with a name column. */
function bestHeaderCandidate(grids: readonly Grid[], overrides: ColumnOverrides): HeaderRow | undefined {
  const countKnown = ({ headings }: HeaderRow): number => headings.filter(({ meaning }) => meaning).length;
  const candidates = grids.flatMap((grid) =>
    grid.rows.slice(0, MAX_ROWS_SEARCHED).map((row, index) => {
      const cells = row.slice(0, LIMITS.rosterColumns);
      const texts = Array.from(cells, (cell) => (typeof cell === 'string' ? sanitiseText(cell.slice(0, 200)) : ''));
      return { grid, index, headings: knownHeadings(texts, overrides) };
    }),
  );
  const ranked = candidates.sort((a, b) => countKnown(b) - countKnown(a));
  const namedRow = ranked.find(hasNameColumn);
  const wideRow = ranked.find((each) => nonEmptyHeadings(each).length > 1);
  // "Characters" alone in a row is a title rather than a heading, if a wider row seems to have a name column.
  const isTitle =
    namedRow &&
    wideRow &&
    nonEmptyHeadings(namedRow).length === 1 &&
    countKnown(wideRow) > 0 &&
    hasNameColumn(withGuesses(wideRow));
  return isTitle ? wideRow : (namedRow ?? wideRow ?? ranked[0]);
}

function refuseMissingNameColumn(header: HeaderRow | undefined): never {
  const message =
    'That file has no row of headings with a column called Name or Character. Say which has the names, as in columns:Who=name. Or /roster export gives a roster to start from.';
  const unknown = header?.headings.filter(({ text, meaning }) => text && !meaning) ?? [];
  if (!header || unknown.length === 0 || nonEmptyHeadings(header).length < 2) refuse(message);
  const answers = unknown.map(({ text }) => ({ label: text, columns: formatMapping(text, 'name') }));
  throw new HeadingsRefusal(message, 'Which column has the names?', answers);
}

function ensureNoDuplicateMeaning({ headings, index }: HeaderRow): void {
  for (const [column, { text, meaning }] of headings.entries()) {
    const earlier =
      meaning && !allowsSeveralHeadings(meaning) && headings.slice(0, column).find((each) => each.meaning === meaning);
    if (!earlier) continue;
    const message = `Row ${index + 1}: the columns ${quoted(earlier.text)} and ${quoted(text)} both mean ${meaning}. Rename or remove one.`;
    if (lookupKey(earlier.text) === lookupKey(text)) refuse(message);
    throw new HeadingsRefusal(message, `Which column is the ${meaning}?`, [
      { label: earlier.text, columns: formatMapping(text, 'ignore') },
      { label: text, columns: formatMapping(earlier.text, 'ignore') },
    ]);
  }
}

export function findHeader(grids: readonly Grid[], overrides: ColumnOverrides): HeaderRow {
  const found = bestHeaderCandidate(grids, overrides);
  const header = found && refineHeadingsByContent(withGuesses(found), overrides);
  const keys = new Set(header?.headings.map(({ text }) => lookupKey(text)));
  const missing = [...overrides.keys()].find((key) => !keys.has(key));
  if (missing !== undefined) refuseField('columns', `The file has no heading ${quoted(missing)}. Check the spelling.`);
  if (!header || !hasNameColumn(header)) refuseMissingNameColumn(header);
  ensureNoDuplicateMeaning(header);
  return header;
}
