import { labelOf } from '../campaign/cast.js';
import { type Cells, COLUMNS, PROBLEM } from './columns.js';
import { type Entry, isEntry, type Person } from './entries.js';
import type { Faults } from './faults.js';
import { writeCsv } from './grid.js';
import { COLUMN_OF_RELATION, type Kin, kinOf, RELATIONS } from './kin.js';

/** A row's cells, with any numeral that one of its relatives has been given. */
function withKinNumbered(entry: Entry, kin: Kin): Cells {
  const isNumbered = (person: Person): boolean => isEntry(person) && person.written !== undefined;
  const cells = RELATIONS.flatMap((relation) => {
    const { people = [], absent = [] } = kin.get(entry)?.[relation] ?? {};
    if (!people.some(isNumbered)) return [];
    return [[COLUMN_OF_RELATION[relation], [...people.map(labelOf), ...absent].join('; ')]];
  });
  return { ...entry.cells, ...Object.fromEntries(cells) };
}

/** Why a good row is given back: its link to someone who was skipped is made when both rows are sent again. */
function whyGivenBack(entry: Entry, kin: Kin, faults: Faults): string | undefined {
  const skipped = RELATIONS.flatMap((relation) => kinOf(kin, entry, relation)).find(
    (person) => isEntry(person) && !person.old && faults.has(person),
  );
  return skipped && `Nothing to mend. This row was imported, and sending it again links it to ${skipped.name}.`;
}

/** The skipped rows and those that link to them, as a roster with a column of causes that an import passes over. */
export function skippedCsv(entries: readonly Entry[], kin: Kin, faults: Faults, headings: Cells): Promise<Uint8Array> {
  const byNumber = new Map(faults.all.map((fault) => [fault.row.number, fault]));
  const rows = entries.flatMap((entry) => {
    const { column, problem = whyGivenBack(entry, kin, faults) } = byNumber.get(entry.number) ?? {};
    if (problem === undefined) return [];
    return { cells: withKinNumbered(entry, kin), column, cause: column ? `${column}: ${problem}` : problem };
  });
  const columns = COLUMNS.filter(
    (each) => headings[each] || rows.some(({ cells, column }) => cells[each] || column === each),
  );
  return writeCsv([
    [...columns, PROBLEM],
    ...rows.map(({ cells, cause }) => [...columns.map((column) => cells[column] ?? ''), cause]),
  ]);
}
