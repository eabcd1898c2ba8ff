import type { Database } from './database.js';
import { FORMAT_VERSION, upgradeDocument } from './upgrade.js';

/** How far a running clock has got. */
export interface ClockProgress {
  readonly clock: string;
  /** When the clock next moves, in milliseconds since 1970. */
  readonly due: number;
  /** The game days that have fallen due and have not passed yet. */
  readonly owed: number;
  /** A due check is holding it up, so any change to the campaign may free it. */
  readonly held: boolean;
  /** The moves that fell due in a long gap. They are made only if a GM says so. */
  readonly missed: number;
  /** The deaths that the GMs have been warned of. */
  readonly warned: readonly string[];
}

export interface DueClock {
  readonly campaign: number;
  readonly server: string;
  readonly channel: string | null;
  readonly clock: string;
}

/** The part of a tick that no query looks into. */
export type ProgressDocument = Omit<ClockProgress, 'clock' | 'due' | 'held'>;

interface ProgressRow {
  readonly due: number;
  readonly held_at: string | null;
  readonly version: number;
  readonly data: string;
}

export function loadProgress(db: Database, campaign: number, clock: string): ClockProgress | undefined {
  const row = db.get<ProgressRow>('SELECT * FROM ticks WHERE campaign = ? AND clock = ?', campaign, clock);
  if (!row) return undefined;
  return {
    clock,
    due: row.due,
    held: row.held_at !== null,
    ...upgradeDocument('progress', row.version, JSON.parse(row.data)),
  };
}

export function saveProgress(
  db: Database,
  campaign: number,
  { clock, due, held, ...document }: ClockProgress,
  now: number,
): void {
  db.run(
    `INSERT OR REPLACE INTO ticks (campaign, clock, due, held_at, saved_at, version, data) VALUES
     (:campaign, :clock, :due, (SELECT revision FROM campaigns WHERE id = :campaign AND :held), :now, :version, :data)`,
    { campaign, clock, due, held: Number(held), now, version: FORMAT_VERSION, data: JSON.stringify(document) },
  );
}

export function deleteProgress(db: Database, campaign: number, clock: string): void {
  db.run('DELETE FROM ticks WHERE campaign = ? AND clock = ?', campaign, clock);
}

/** The clocks that are due, that a change may have freed, or that were saved at a time which the host has gone back on. */
export function dueClocks(db: Database, now: number): DueClock[] {
  const select = 'SELECT campaign, server, channel, clock FROM ticks JOIN campaigns ON id = campaign';
  return db.all(
    `${select} WHERE due <= :now
     UNION ${select} WHERE held_at IS NOT NULL AND held_at != revision
     UNION ${select} WHERE saved_at > :now`,
    { now },
  );
}
