import { clipped, counted, someNames } from '../format.js';
import { quoted } from '../input/normalise.js';
import { LIMITS } from '../limits.js';
import { groupBy } from '../records.js';
import { FieldRefusal, Refusal } from '../refusal.js';
import type { Cells, Column, Row } from './columns.js';

/** What is wrong with one row. */
export interface Fault {
  readonly row: Row;
  readonly column?: Column;
  readonly problem: string;
}

/** The columns that a refusal from further down calls by another name. */
const COLUMN_OF_FIELD: Readonly<Record<string, Column>> = { birthday: 'born', date: 'check' };
/** A fault that this many rows share is told once. */
const FEWEST_IN_GROUP = 3;
const ROWS_NAMED = 5;

/** The first fault of each bad row of an import. */
export class Faults {
  private readonly byRow = new Map<Row['number'], Fault>();

  get all(): Fault[] {
    return [...this.byRow.values()].sort((a, b) => a.row.number - b.row.number);
  }

  get count(): number {
    return this.byRow.size;
  }

  has({ number }: Row): boolean {
    return this.byRow.has(number);
  }

  add(row: Row, error: Refusal): void {
    if (this.has(row)) return;
    const fault =
      error instanceof FieldRefusal
        ? { row, column: COLUMN_OF_FIELD[error.field] ?? (error.field as Column), problem: error.problem }
        : { row, problem: error.message };
    this.byRow.set(row.number, fault);
  }

  /** Does some work for a row. A refusal becomes that row's fault, and the import goes on to the next. */
  attempt<Result>(row: Row, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.add(row, error);
      return undefined;
    }
  }
}

function describeFault(headings: Cells, { row, column, problem }: Fault): string {
  const who = row.cells.name ? ` (${clipped(row.cells.name, LIMITS.nameLength)})` : '';
  return `Row ${row.number}${who}${column ? `, ${headings[column] ?? column}` : ''}: ${problem}`;
}

/** Two faults are the same if they are in one column and have one cure, which is their last sentence. */
function kindOf({ column, problem }: Fault): string {
  const general = problem.replace(/“[^”]*”|\d+/g, '');
  return `${column}: ${general.split(/(?<=\.) /).at(-1)}`;
}

function firstOf(items: readonly string[]): string {
  const named = items.map((name) => ({ name }));
  return someNames(named, ROWS_NAMED);
}

function describeGroup(headings: Cells, group: readonly Fault[]): string {
  const first = group[0] as Fault;
  const values = new Set(group.flatMap(({ row, column }) => (column && row.cells[column]) || []));
  const having = values.size > 1 ? `, with ${firstOf([...values].map(quoted))}` : '';
  const rows = firstOf(group.map(({ row }) => String(row.number)));
  return `${counted(group.length, 'row')} have one fault: ${rows}${having}. ${describeFault(headings, first)}`;
}

/** A line for each fault, with the commonest first. One that many rows share is told once. */
export function describeFaults(headings: Cells, faults: readonly Fault[]): string[] {
  const groups = [...groupBy(faults, kindOf).values()];
  const common = groups.filter(({ length }) => length >= FEWEST_IN_GROUP).sort((a, b) => b.length - a.length);
  const rare = groups.filter(({ length }) => length < FEWEST_IN_GROUP).flat();
  return [
    ...common.map((group) => describeGroup(headings, group)),
    ...rare.sort((a, b) => a.row.number - b.row.number).map((fault) => describeFault(headings, fault)),
  ];
}
