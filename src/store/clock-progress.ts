import type { Database } from './database.js';
import type { ProgressDocument } from './documents.js';
import { FORMAT_VERSION, upgradeDocument } from './upgrade.js';

export interface ClockProgress extends ProgressDocument {
  readonly clock: string;
  /** When the clock next moves, in milliseconds since 1970. */
  readonly due: number;
  /** True if the clock is waiting for a fate check to be rolled. It is tried again whenever the campaign changes. */
  readonly held: boolean;
}

interface DueClock {
  readonly campaign: number;
  readonly server: string;
  readonly channel: string | null;
  readonly clock: string;
}

interface ProgressRow {
  readonly due: number;
  readonly held_at: string | null;
  readonly version: number;
  readonly data: string;
}

export function loadProgress(db: Database, campaign: number, clock: string): ClockProgress | undefined {
  const row = db.get<ProgressRow>('SELECT * FROM ticks WHERE campaign = ? AND clock = ?', campaign, clock);
  if (!row) return undefined;
  const document = upgradeDocument('progress', row.version, JSON.parse(row.data));
  return { clock, due: row.due, held: row.held_at !== null, ...document };
}

export function saveProgress(db: Database, campaign: number, progress: ClockProgress, now: number): void {
  const { clock, due, held, ...document } = progress;
  db.run(
    `INSERT OR REPLACE INTO ticks (campaign, clock, due, held_at, saved_at, version, data) VALUES
     (:campaign, :clock, :due, (SELECT revision FROM campaigns WHERE id = :campaign AND :held), :now, :version, :data)`,
    { campaign, clock, due, held: Number(held), now, version: FORMAT_VERSION, data: JSON.stringify(document) },
  );
}

export function deleteProgress(db: Database, campaign: number, clock: string): void {
  db.run('DELETE FROM ticks WHERE campaign = ? AND clock = ?', campaign, clock);
}

/**
 * Finds the running clocks that need a tick: those that are due to move, those that are `held` in a campaign that has
 * since changed, and those whose progress seems to have been saved in the future, because the host's time was set back.
 */
export function dueClocks(db: Database, now: number): DueClock[] {
  const select = 'SELECT campaign, server, channel, clock FROM ticks JOIN campaigns ON id = campaign';
  return db.all(
    `${select} WHERE due <= :now
     UNION ${select} WHERE held_at IS NOT NULL AND held_at != revision
     UNION ${select} WHERE saved_at > :now`,
    { now },
  );
}
