import type { Database } from './database.js';

/**
 * A panel is the pinned message that shows a campaign's date and buttons. A `retired` one has been replaced, or its
 * campaign has been deleted, and it has yet to be edited to say so.
 */
export interface Panel {
  readonly message: string;
  readonly campaign: number | null;
  readonly channel: string;
  /** A hash of what the panel shows. */
  readonly shown: string;
  readonly retired: number;
  readonly changedAt: number;
}

export type PostedPanel = Pick<Panel, 'message' | 'channel' | 'shown'>;

export function markPanelsStale(db: Database, campaign: number): void {
  const sql =
    'UPDATE panels SET changed_at = :now, stale_since = coalesce(stale_since, :now) WHERE campaign = :campaign';
  db.run(sql, { campaign, now: Date.now() });
}

export function retirePanels(db: Database, campaign: number): void {
  db.run('UPDATE panels SET retired = 1 WHERE campaign = ?', campaign);
  markPanelsStale(db, campaign);
}

export function addPanel(db: Database, campaign: number, { message, channel, shown }: PostedPanel): void {
  retirePanels(db, campaign);
  const sql = 'INSERT OR REPLACE INTO panels SELECT ?, id, ?, ?, 0, NULL, NULL FROM campaigns WHERE id = ?';
  db.run(sql, message, channel, shown, campaign);
  markPanelsStale(db, campaign);
}

/** Finds the out-of-date panels with no change after `quietSince`, and any that were out of date by `staleSince`. */
export function stalePanels(db: Database, quietSince: number, staleSince: number): Panel[] {
  const sql =
    'SELECT *, changed_at AS changedAt FROM panels WHERE stale_since IS NOT NULL AND (changed_at <= ? OR stale_since <= ?)';
  return db.all(sql, quietSince, staleSince);
}

/** Records what a panel now shows. The panel stays stale if its campaign changed again during the edit. */
export function markPanelShown(db: Database, { message, changedAt }: Panel, shown: string): void {
  const sql =
    'UPDATE panels SET shown = :shown, stale_since = iif(changed_at = :changedAt, NULL, changed_at) WHERE message = :message';
  db.run(sql, { shown, changedAt, message });
}

/** Keeps a panel stale, but hides it from `stalePanels` until the given time or its campaign's next change. */
export function postponePanel(db: Database, { message, changedAt }: Panel, until: number): void {
  const sql =
    'UPDATE panels SET stale_since = :until, changed_at = :until WHERE message = :message AND changed_at = :changedAt';
  db.run(sql, { until, message, changedAt });
}

/** Resumes the panel edits that were postponed while a thread was archived. Using the bot there reopens it. */
export async function resumePanels(db: Database, channel: string): Promise<void> {
  const postponed = 'WHERE stale_since > :now AND channel = :channel';
  const values = { now: Date.now(), channel };
  if (!db.get(`SELECT 1 FROM panels ${postponed}`, values)) return;
  await db.write(() => db.run(`UPDATE panels SET stale_since = :now, changed_at = :now ${postponed}`, values));
}

export function deletePanel(db: Database, { message }: Panel): void {
  db.run('DELETE FROM panels WHERE message = ?', message);
}
