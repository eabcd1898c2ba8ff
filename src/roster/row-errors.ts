import {
  catchRefusal,
  FieldRefusal,
  groupBy,
  LIMITS,
  pluralise,
  type Refusal,
  shortNameList,
  truncate,
} from '../common/index.js';
import { quoted } from '../input/normalise.js';
import type { Cells, Column, RosterRow } from './columns.js';

export interface RowError {
  readonly row: RosterRow;
  readonly column?: Column;
  readonly problem: string;
}

/** Maps the field names in refusals from the campaign code to the roster's columns, where they differ. */
const COLUMN_OF_FIELD: Readonly<Record<string, Column>> = { birthday: 'born', date: 'check' };
/** An error that at least this many rows share is reported once for all of them. */
const MIN_ROWS_TO_GROUP = 3;
const MAX_EXAMPLES_LISTED = 5;

/** Collects the first error of each row in an import. */
export class RowErrors {
  private readonly byRow = new Map<RosterRow['number'], RowError>();

  get all(): RowError[] {
    return [...this.byRow.values()].sort((a, b) => a.row.number - b.row.number);
  }

  get count(): number {
    return this.byRow.size;
  }

  has({ number }: RosterRow): boolean {
    return this.byRow.has(number);
  }

  add(row: RosterRow, error: Refusal): void {
    if (this.has(row)) return;
    const rowError =
      error instanceof FieldRefusal
        ? { row, column: COLUMN_OF_FIELD[error.field] ?? (error.field as Column), problem: error.problem }
        : { row, problem: error.message };
    this.byRow.set(row.number, rowError);
  }

  /** Runs `work`, and records any refusal as the row's error so that the import can continue. */
  attempt<Result>(row: RosterRow, work: () => Result): Result | undefined {
    return catchRefusal(work, (refusal) => void this.add(row, refusal));
  }
}

function describeRowError(headings: Cells, { row, column, problem }: RowError): string {
  const who = row.cells.name ? ` (${truncate(row.cells.name, LIMITS.nameLength)})` : '';
  return `Row ${row.number}${who}${column ? `, ${headings[column] ?? column}` : ''}: ${problem}`;
}

/** Errors are grouped if they are in the same column and suggest the same fix, which is their last sentence. */
function groupKeyOf({ column, problem }: RowError): string {
  const withoutValues = problem.replace(/“[^”]*”|\d+/g, '');
  return `${column}: ${withoutValues.split(/(?<=\.) /).at(-1)}`;
}

function describeGroup(headings: Cells, group: readonly RowError[]): string {
  const first = group[0] as RowError;
  const values = new Set(group.flatMap(({ row, column }) => (column && row.cells[column]) || []));
  const valuesClause = values.size > 1 ? `, with ${shortNameList([...values].map(quoted), MAX_EXAMPLES_LISTED)}` : '';
  const numbers = group.map(({ row }) => String(row.number));
  const rows = shortNameList(numbers, MAX_EXAMPLES_LISTED);
  return `${pluralise(group.length, 'row')} have the same problem: ${rows}${valuesClause}. ${describeRowError(headings, first)}`;
}

/** Describes the errors, most common first. An error that many rows share gets a single line. */
export function describeRowErrors(headings: Cells, errors: readonly RowError[]): string[] {
  const groups = [...groupBy(errors, groupKeyOf).values()];
  const common = groups.filter(({ length }) => length >= MIN_ROWS_TO_GROUP).sort((a, b) => b.length - a.length);
  const rare = groups.filter(({ length }) => length < MIN_ROWS_TO_GROUP).flat();
  return [
    ...common.map((group) => describeGroup(headings, group)),
    ...rare.sort((a, b) => a.row.number - b.row.number).map((rowError) => describeRowError(headings, rowError)),
  ];
}
