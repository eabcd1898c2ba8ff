import type { Database } from './database.js';

/** How far a running clock has got. */
export interface Tick {
  readonly clock: string;
  /** When it next moves, in milliseconds since 1970. */
  readonly due: number;
  /** The game days that have fallen due and have not passed yet. */
  readonly owed: number;
  /** A due check is holding it up, so any change to the campaign may free it. */
  readonly held: boolean;
  /** The deaths that the GMs have been warned of. */
  readonly warned: readonly string[];
}

export interface DueTick {
  readonly campaign: number;
  readonly server: string;
  readonly channel: string | null;
  readonly clock: string;
}

export function loadTick(db: Database, campaign: number, clock: string): Tick | undefined {
  const sql = 'SELECT due, owed, held_at AS heldAt, warned FROM ticks WHERE campaign = ? AND clock = ?';
  const row = db.get<{ due: number; owed: number; heldAt: string | null; warned: string }>(sql, campaign, clock);
  return row && { clock, due: row.due, owed: row.owed, held: row.heldAt !== null, warned: JSON.parse(row.warned) };
}

export function saveTick(db: Database, campaign: number, { clock, due, owed, held, warned }: Tick): void {
  db.run(
    `INSERT OR REPLACE INTO ticks VALUES
     (:campaign, :clock, :due, :owed, (SELECT revision FROM campaigns WHERE id = :campaign AND :held), :warned)`,
    { campaign, clock, due, owed, held: Number(held), warned: JSON.stringify(warned) },
  );
}

export function deleteTick(db: Database, campaign: number, clock: string): void {
  db.run('DELETE FROM ticks WHERE campaign = ? AND clock = ?', campaign, clock);
}

export function dueTicks(db: Database, now: number): DueTick[] {
  const select = 'SELECT campaign, server, channel, clock FROM ticks JOIN campaigns ON id = campaign';
  return db.all(`${select} WHERE due <= ? UNION ${select} WHERE held_at IS NOT NULL AND held_at != revision`, now);
}
