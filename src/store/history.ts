import type { Entry, Happening } from '../campaign/campaign.js';
import type { UserId } from '../campaign/character.js';
import type { Database } from './database.js';

/** What one change did to one character. The actor is null once they have left the campaign. */
export interface HistoryRecord {
  readonly actor: UserId | null;
  readonly entries: readonly Entry[];
}

/** A record with its entries as they are stored, for moving a long history without parsing it. */
export interface StoredRecord {
  readonly character: string;
  readonly actor: UserId | null;
  readonly entries: string;
}

/** `change` is the undo step that would take the record back. */
export function addRecord(db: Database, campaign: number, change: number | null, record: StoredRecord): void {
  const sql = 'INSERT INTO history (campaign, character, change, actor, entries) VALUES (?, ?, ?, ?, ?)';
  db.run(sql, campaign, record.character, change, record.actor, record.entries);
}

export function addHappenings(
  db: Database,
  campaign: number,
  change: number,
  actor: UserId,
  happenings: readonly Happening[],
): void {
  const byCharacter = new Map<string, Entry[]>();
  for (const { id, entry } of happenings) {
    const entries = byCharacter.get(id);
    if (entries) entries.push(entry);
    else byCharacter.set(id, [entry]);
  }
  for (const [character, entries] of byCharacter) {
    addRecord(db, campaign, change, { character, actor, entries: JSON.stringify(entries) });
  }
}

/** Removes a change's records, and returns the characters that they were about. */
export function takeBackRecords(db: Database, change: number): Set<string> {
  const removed = db.all<{ character: string }>('DELETE FROM history WHERE change = ? RETURNING character', change);
  return new Set(removed.map(({ character }) => character));
}

/** Oldest first. */
export function historyOf(db: Database, campaign: number, character: string): HistoryRecord[] {
  const sql = 'SELECT actor, entries FROM history WHERE campaign = ? AND character = ? ORDER BY id';
  return db
    .all<StoredRecord>(sql, campaign, character)
    .map(({ actor, entries }) => ({ actor, entries: JSON.parse(entries) }));
}

export function historyBytes(db: Database, campaign: number): number {
  return (
    db.get<{ bytes: number }>('SELECT total(octet_length(entries)) AS bytes FROM history WHERE campaign = ?', campaign)
      ?.bytes ?? 0
  );
}

export function wholeHistory(db: Database, campaign: number): StoredRecord[] {
  return db.all('SELECT character, actor, entries FROM history WHERE campaign = ? ORDER BY id', campaign);
}
