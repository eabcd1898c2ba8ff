import { labelOf } from '../campaign/cast.js';
import { type Cells, COLUMNS, PROBLEM_HEADING } from './columns.js';
import { type Entry, isEntry, type Person } from './entries.js';
import { writeCsv } from './grid.js';
import { COLUMN_OF_RELATION, namedRelatives, RELATIONS, type Relatives } from './relatives.js';
import type { RowErrors } from './row-errors.js';

/** A row's cells, with any numeral that one of its relatives has been given. */
function cellsWithNumberedRelatives(entry: Entry, relatives: Relatives): Cells {
  const isNumbered = (person: Person): boolean => isEntry(person) && person.originalName !== undefined;
  const cells = RELATIONS.flatMap((relation) => {
    const { people = [], unknownNames = [] } = relatives.get(entry)?.[relation] ?? {};
    if (!people.some(isNumbered)) return [];
    return [[COLUMN_OF_RELATION[relation], [...people.map(labelOf), ...unknownNames].join('; ')]];
  });
  return { ...entry.cells, ...Object.fromEntries(cells) };
}

/** Why a good row is given back: its link to someone who was skipped is made when both rows are sent again. */
function reasonToResend(entry: Entry, relatives: Relatives, errors: RowErrors): string | undefined {
  const skipped = RELATIONS.flatMap((relation) => namedRelatives(relatives, entry, relation)).find(
    (person) => isEntry(person) && !person.old && errors.has(person),
  );
  return skipped && `Nothing to mend. This row was imported, and sending it again links it to ${skipped.name}.`;
}

/** The skipped rows and those that link to them, as a roster with a column of causes that an import passes over. */
export function skippedCsv(
  entries: readonly Entry[],
  relatives: Relatives,
  errors: RowErrors,
  headings: Cells,
): Promise<Uint8Array> {
  const byNumber = new Map(errors.all.map((error) => [error.row.number, error]));
  const rows = entries.flatMap((entry) => {
    const { column, problem = reasonToResend(entry, relatives, errors) } = byNumber.get(entry.number) ?? {};
    if (problem === undefined) return [];
    const cause = column ? `${column}: ${problem}` : problem;
    return { cells: cellsWithNumberedRelatives(entry, relatives), column, cause };
  });
  const columns = COLUMNS.filter(
    (each) => headings[each] || rows.some(({ cells, column }) => cells[each] || column === each),
  );
  return writeCsv([
    [...columns, PROBLEM_HEADING],
    ...rows.map(({ cells, cause }) => [...columns.map((column) => cells[column] ?? ''), cause]),
  ]);
}
