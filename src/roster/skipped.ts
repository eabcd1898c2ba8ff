import { labelOf } from '../campaign/cast.js';
import { type Cells, COLUMNS, PROBLEM_HEADING } from './columns.js';
import { hasRosterRow, type RosterEntry, type RosterPerson } from './entries.js';
import { writeCsv } from './grid.js';
import { COLUMN_OF_RELATION, namedRelatives, RELATIONS } from './relatives.js';
import type { RowErrors } from './row-errors.js';

/** Returns a row's cells, with relatives' names updated to include any numerals that were added. */
function cellsWithNumberedRelatives(entry: RosterEntry): Cells {
  const isNumbered = (person: RosterPerson): boolean => hasRosterRow(person) && person.originalName !== undefined;
  const cells = RELATIONS.flatMap((relation) => {
    const { people = [], unknownNames = [] } = entry.relatives[relation] ?? {};
    if (!people.some(isNumbered)) return [];
    return [[COLUMN_OF_RELATION[relation], [...people.map(labelOf), ...unknownNames].join('; ')]];
  });
  return { ...entry.cells, ...Object.fromEntries(cells) };
}

/** Explains why an imported row is in the file too: it links to a skipped row, so both must be sent again. */
function reasonToResend(entry: RosterEntry, errors: RowErrors): string | undefined {
  const skipped = RELATIONS.flatMap((relation) => namedRelatives(entry, relation)).find(
    (person) => hasRosterRow(person) && !person.old && errors.has(person),
  );
  return skipped && `Nothing to fix. This row was imported, and sending it again links it to ${skipped.name}.`;
}

/** Writes the skipped rows, and rows that link to them, as CSV. An import ignores its extra column of errors. */
export function skippedCsv(entries: readonly RosterEntry[], errors: RowErrors, headings: Cells): Promise<Uint8Array> {
  const byNumber = new Map(errors.all.map((error) => [error.row.number, error]));
  const rows = entries.flatMap((entry) => {
    const { column, problem = reasonToResend(entry, errors) } = byNumber.get(entry.number) ?? {};
    if (problem === undefined) return [];
    const cause = column ? `${column}: ${problem}` : problem;
    return { cells: cellsWithNumberedRelatives(entry), column, cause };
  });
  const columns = COLUMNS.filter(
    (each) => headings[each] || rows.some(({ cells, column }) => cells[each] || column === each),
  );
  return writeCsv([
    [...columns, PROBLEM_HEADING],
    ...rows.map(({ cells, cause }) => [...columns.map((column) => cells[column] ?? ''), cause]),
  ]);
}
