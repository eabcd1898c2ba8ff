import { FieldRefusal } from '../common/index.js';
import { quoted } from '../input/normalise.js';
import type { RosterRow } from './columns.js';

/** These match a Died cell that says "alive", and one that says "dead" without giving a date. */
const ALIVE = /^(no?|false|0|alive|living)$/i;
const DEAD = /^(y|yes|[x✓✔†]|true|dead|died|deceased|r\.?i\.?p\.?)$/i;

const LIVING_STATUS = /^(alive|living|active)$/i;
/** Matches a death with an optional remark, such as "Dead", "RIP (a troll)" or "Killed by orcs", but not "Dead?". */
const DEAD_STATUS =
  /^(dead|died|deceased|r\.?i\.?p\.?|killed|slain|murdered|executed|assassinated|hanged|beheaded|strangled|drowned|eaten|perished|martyred|stillborn|passed away|kia|†)( ?[(,:;!\p{Pd}][^?\d]*| (by|of|in|at) [^?\d]*|\.)?$/iu;
const BACK_FROM_DEATH = /\b(raised|resurrected|revived|reincarnated|undead)\b/i;
/** Matches a Status that may or may not mean dead, such as "Presumed dead", "d. 1641", or a bare Y or N. */
const AMBIGUOUS_STATUS =
  /\b(dead|died|deceased|rip|killed|slain|murdered|executed)\b|^d\.? ?\d|^(y|n|yes|no|true|false)$/i;

export function saysAlive(died: string = ''): boolean {
  return ALIVE.test(died);
}

export function saysDeadWithNoDate(died: string = ''): boolean {
  return DEAD.test(died);
}

export function aliveCellToStatus(cell: string | undefined): string | undefined {
  if (/^(y|yes|true|1|[✓✔])$/i.test(cell ?? '')) return 'Alive';
  return /^(no?|false|0)$/i.test(cell ?? '') ? 'Dead' : cell;
}

export function mergeStatusIntoDied(row: RosterRow, status: string | undefined): RosterRow {
  if (status === undefined || row.error) return row;
  const { died } = row.cells;
  const withDied = (cell: string): RosterRow => ({ ...row, cells: { ...row.cells, died: died ?? cell } });
  const withConflict = (): RosterRow => {
    const problem = `is ${quoted(status)}, and another cell says ${quoted(died ?? '')}. Fix one of them.`;
    // The file of skipped rows has no Status column, so put both values under Died for the GM to choose between.
    const cells = { ...row.cells, died: `${died} or ${status}` };
    return { ...row, cells, error: new FieldRefusal('status', problem) };
  };

  if (DEAD_STATUS.test(status) && !BACK_FROM_DEATH.test(status))
    return saysAlive(died) ? withConflict() : withDied('dead');
  if (LIVING_STATUS.test(status)) return died === undefined || saysAlive(died) ? withDied('alive') : withConflict();
  if (/^(hidden|secret)$/i.test(status)) return { ...row, isHidden: true };
  if (died !== undefined) return row;
  if (!AMBIGUOUS_STATUS.test(status)) return { ...row, unknownStatus: status };
  const problem = `${quoted(status)} leaves it in doubt who is dead, or since when. Write Dead or Alive, with any date under Died.`;
  return { ...withDied(status), unknownStatus: status, error: new FieldRefusal('status', problem) };
}
