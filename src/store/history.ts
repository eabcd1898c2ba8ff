import type { UserId } from '../campaign/character.js';
import type { LifeEvent, News } from '../campaign/events.js';
import type { Database } from './database.js';
import { FORMAT_VERSION, upgrade } from './upgrade.js';

/** What one change did to one character. */
export interface HistoryRecord<Told extends LifeEvent = LifeEvent> {
  readonly character: string;
  /** Null once they have left the campaign. */
  readonly actor: UserId | null;
  readonly undone: boolean;
  readonly events: readonly Told[];
}

interface HistoryRow {
  readonly character: string;
  readonly actor: UserId | null;
  readonly undone: number;
  readonly version: number;
  readonly entries: string;
}

function recordOf({ character, actor, undone, version, entries }: HistoryRow): HistoryRecord {
  const stored: unknown[] = JSON.parse(entries);
  return { character, actor, undone: undone === 1, events: stored.map((event) => upgrade('event', version, event)) };
}

/** `step` is the undo step that would take the record back. */
export function addRecord(
  db: Database,
  campaign: number,
  step: number | null,
  { character, actor, undone, events }: HistoryRecord,
): void {
  const sql =
    'INSERT INTO history (campaign, character, change, actor, undone, version, entries) VALUES (?, ?, ?, ?, ?, ?, ?)';
  db.run(sql, campaign, character, step, actor, Number(undone), FORMAT_VERSION, JSON.stringify(events));
}

export function addNews(
  db: Database,
  campaign: number,
  step: number | null,
  actor: UserId,
  news: readonly News[],
): void {
  const byCharacter = new Map<string, LifeEvent[]>();
  for (const { id, event } of news) {
    const events = byCharacter.get(id);
    if (events) events.push(event);
    else byCharacter.set(id, [event]);
  }
  for (const [character, events] of byCharacter)
    addRecord(db, campaign, step, { character, actor, undone: false, events });
}

/** Returns the characters that the step's records are about. */
export function markUndone(db: Database, step: number): Set<string> {
  const sql = 'UPDATE history SET undone = 1, change = NULL WHERE change = ? RETURNING character';
  return new Set(db.all<{ character: string }>(sql, step).map(({ character }) => character));
}

/** Oldest first. */
export function historyOf(db: Database, campaign: number, character: string): HistoryRecord[] {
  return db
    .all<HistoryRow>('SELECT * FROM history WHERE campaign = ? AND character = ? ORDER BY id', campaign, character)
    .map(recordOf);
}

export function wholeHistory(db: Database, campaign: number): HistoryRecord[] {
  return db.all<HistoryRow>('SELECT * FROM history WHERE campaign = ? ORDER BY id', campaign).map(recordOf);
}
