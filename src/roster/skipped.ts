import { labelOf } from '../campaign/cast.js';
import { groupBy } from '../records.js';
import { type Cells, COLUMNS, PROBLEM } from './columns.js';
import { type Entry, isEntry, type Person } from './entries.js';
import type { Faults } from './faults.js';
import { writeCsv } from './grid.js';
import { COLUMN_OF_RELATION, type Kin, kinOf, RELATIONS } from './kin.js';

/** Gives a fault to each row that links to a bad one, however far down the family. */
export function skipLinkedRows(entries: readonly Entry[], kin: Kin, faults: Faults): void {
  const links = entries.flatMap((from) =>
    RELATIONS.flatMap((relation) => kinOf(kin, from, relation)).map((to) => ({ from, to })),
  );
  const linksTo = groupBy(links, ({ to }) => to);
  const skipped = entries.filter((entry) => faults.has(entry));
  for (const entry of skipped) {
    for (const { from } of linksTo.get(entry) ?? []) {
      if (faults.has(from)) continue;
      faults.addLinked(from, entry.name);
      skipped.push(from);
    }
  }
}

/** A row's cells, with any numeral that one of its relatives has been given. */
function withKinNumbered(entry: Entry, kin: Kin): Cells {
  const isNumbered = (person: Person): boolean => isEntry(person) && person.written !== undefined;
  const cells = RELATIONS.flatMap((relation) => {
    const { people = [], absent = [] } = kin.get(entry)?.[relation] ?? {};
    return people.some(isNumbered)
      ? [[COLUMN_OF_RELATION[relation], [...people.map(labelOf), ...absent].join('; ')]]
      : [];
  });
  return { ...entry.cells, ...Object.fromEntries(cells) };
}

/** The skipped rows as a roster of their own, with a column of causes that an import passes over. */
export function skippedCsv(entries: readonly Entry[], kin: Kin, faults: Faults, headings: Cells): Promise<Uint8Array> {
  const byNumber = new Map(entries.map((entry) => [entry.number, entry]));
  const rows = faults.all.map(({ row, column, problem }) => ({
    cells: withKinNumbered(byNumber.get(row.number) as Entry, kin),
    column,
    cause: column ? `${column}: ${problem}` : problem,
  }));
  const columns = COLUMNS.filter(
    (each) => headings[each] || rows.some(({ cells, column }) => cells[each] || column === each),
  );
  return writeCsv([
    [...columns, PROBLEM],
    ...rows.map(({ cells, cause }) => [...columns.map((column) => cells[column] ?? ''), cause]),
  ]);
}
