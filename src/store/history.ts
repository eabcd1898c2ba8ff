import type { UserId } from '../campaign/character.js';
import type { HistoryRecord, LifeEvent, News } from '../campaign/events.js';
import { LIMITS } from '../limits.js';
import { requireWorker } from '../workload.js';
import type { Database } from './database.js';
import { FORMAT_VERSION, upgradeDocument } from './upgrade.js';

interface HistoryRow {
  readonly character: string;
  readonly actor: UserId | null;
  readonly undone: number;
  readonly version: number;
  readonly entries: string;
}

/** The bytes that a history record is taken to cost, beside its events. */
export const RECORD_BYTES = 100;

function recordFrom({ character, actor, undone, version, entries }: HistoryRow): HistoryRecord {
  const stored: unknown[] = JSON.parse(entries);
  return {
    character,
    actor,
    undone: undone === 1,
    events: stored.map((event) => upgradeDocument('event', version, event)),
  };
}

function addToHistorySize(db: Database, campaign: number, bytes: number): void {
  db.run('UPDATE campaigns SET history_bytes = history_bytes + ? WHERE id = ?', bytes, campaign);
}

/** Adds records to a history. `changeId` is the change whose undo would take them back. */
export function addRecords(
  db: Database,
  campaign: number,
  changeId: number | null,
  records: readonly HistoryRecord[],
): void {
  const sql =
    'INSERT INTO history (campaign, character, change, actor, undone, version, entries) VALUES (?, ?, ?, ?, ?, ?, ?)';
  let bytes = 0;
  for (const { character, actor, undone, events } of records) {
    const entries = JSON.stringify(events);
    db.run(sql, campaign, character, changeId, actor, Number(undone), FORMAT_VERSION, entries);
    bytes += Buffer.byteLength(entries) + RECORD_BYTES;
  }
  if (bytes > 0) addToHistorySize(db, campaign, bytes);
}

export function addNews(
  db: Database,
  campaign: number,
  changeId: number | null,
  actor: UserId,
  news: readonly News[],
): void {
  const byCharacter = new Map<string, LifeEvent[]>();
  for (const { id, event } of news) {
    const events = byCharacter.get(id);
    if (events) events.push(event);
    else byCharacter.set(id, [event]);
  }
  addRecords(
    db,
    campaign,
    changeId,
    [...byCharacter].map(([character, events]) => ({ character, actor, undone: false, events })),
  );
}

/** Marks a change's history records as undone, and returns the ids of the characters that they are about. */
export function markUndone(db: Database, changeId: number): Set<string> {
  const sql = 'UPDATE history SET undone = 1, change = NULL WHERE change = ? RETURNING character';
  return new Set(db.all<{ character: string }>(sql, changeId).map(({ character }) => character));
}

/** A character's history records, oldest first. */
export function historyOf(db: Database, campaign: number, character: string): HistoryRecord[] {
  const size = 'SELECT total(octet_length(entries)) AS bytes FROM history WHERE campaign = ? AND character = ?';
  if ((db.get<{ bytes: number }>(size, campaign, character)?.bytes ?? 0) > LIMITS.lightBytes) requireWorker();
  return db
    .all<HistoryRow>('SELECT * FROM history WHERE campaign = ? AND character = ? ORDER BY id', campaign, character)
    .map(recordFrom);
}

/** Every record's id and size, oldest first. A whole history may be too large to hold at once. */
export function recordSizes(db: Database, campaign: number): { id: number; bytes: number }[] {
  return db.all(
    'SELECT id, octet_length(entries) + ? AS bytes FROM history WHERE campaign = ? ORDER BY id',
    RECORD_BYTES,
    campaign,
  );
}

export function loadRecord(db: Database, id: number): HistoryRecord {
  return recordFrom(db.get('SELECT * FROM history WHERE id = ?', id) as HistoryRow);
}

export function rewriteRecord(db: Database, id: number, events: readonly LifeEvent[]): void {
  db.run('UPDATE history SET version = ?, entries = ? WHERE id = ?', FORMAT_VERSION, JSON.stringify(events), id);
}
