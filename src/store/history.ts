import type { UndoneState } from '../campaign/change.js';
import type { UserId } from '../campaign/character.js';
import { isEventOfBody } from '../campaign/event-types.js';
import type { HistoryRecord, LifeEvent, News } from '../campaign/events.js';
import type { NumberedRecord } from '../campaign/log/past-change.js';
import { LIMITS } from '../limits.js';
import { groupBy } from '../records.js';
import { requireWorker } from '../workload.js';
import type { Database } from './database.js';
import { FORMAT_VERSION, upgradeDocument } from './upgrade.js';

/** The `undone` column stores an index into this list. */
const UNDONE_STATES: readonly UndoneState[] = ['none', 'all', 'body'];

interface HistoryRow {
  readonly id: number;
  readonly change: number;
  readonly character: string;
  readonly actor: UserId | null;
  readonly undone: number;
  readonly version: number;
  readonly entries: string;
}

/** The estimated size of a history record, not counting its events. */
export const RECORD_OVERHEAD_BYTES = 100;

/** A history record as it is stored. It may be only partly undone. */
export type StoredRecord = NumberedRecord & Pick<HistoryRecord, 'actor'>;

function recordFromRow({ undone, version, entries, id, change, character, actor }: HistoryRow): StoredRecord {
  const stored: unknown[] = JSON.parse(entries);
  const events = stored.map((event) => upgradeDocument('event', version, event));
  return { id, change, character, actor, undone: UNDONE_STATES[undone] ?? 'none', events };
}

export function splitByUndone({
  character,
  actor,
  undone,
  events,
}: Omit<StoredRecord, 'id' | 'change'>): HistoryRecord[] {
  const parts = groupBy(events, (event) => undone === 'all' || (undone === 'body' && isEventOfBody(event)));
  return [...parts].map(([isUndone, group]) => ({ character, actor, undone: isUndone, events: group }));
}

/** A record whose events are already serialized as JSON, which takes far less memory. */
export interface PackedRecord extends Omit<HistoryRecord, 'events'> {
  readonly entries: string;
}

export function packRecord({ events, ...record }: HistoryRecord): PackedRecord {
  return { ...record, entries: JSON.stringify(events) };
}

/** Adds records to a campaign's history. Undoing the change `changeId` marks them as undone. */
export function addRecords(
  db: Database,
  campaign: number,
  changeId: number | null,
  records: readonly PackedRecord[],
): void {
  const sql =
    'INSERT INTO history (campaign, character, change, actor, undone, version, entries) VALUES (?, ?, ?, ?, ?, ?, ?)';
  let bytes = 0;
  for (const { character, actor, undone, entries } of records) {
    db.run(sql, campaign, character, changeId, actor, Number(undone), FORMAT_VERSION, entries);
    bytes += Buffer.byteLength(entries) + RECORD_OVERHEAD_BYTES;
  }
  if (bytes > 0) db.run('UPDATE campaigns SET history_bytes = history_bytes + ? WHERE id = ?', bytes, campaign);
}

export function addNews(
  db: Database,
  campaign: number,
  changeId: number | null,
  actor: UserId,
  news: readonly News[],
): void {
  const records = [...groupBy(news, ({ id }) => id)].map(([character, own]) =>
    packRecord({ character, actor, undone: false, events: own.map(({ event }) => event) }),
  );
  addRecords(db, campaign, changeId, records);
}

/** Marks a change's history records as undone, and returns the ids of the characters that they are about. */
export function markUndone(db: Database, campaign: number, changeId: number): Set<string> {
  const sql = 'UPDATE history SET undone = 1, change = NULL WHERE campaign = ? AND change = ? RETURNING character';
  return new Set(db.all<{ character: string }>(sql, campaign, changeId).map(({ character }) => character));
}

/** Returns a character's history records, oldest first. */
export function historyOf(db: Database, campaign: number, character: string): HistoryRecord[] {
  const sizeSql = 'SELECT total(octet_length(entries)) AS bytes FROM history WHERE campaign = ? AND character = ?';
  if ((db.get<{ bytes: number }>(sizeSql, campaign, character)?.bytes ?? 0) > LIMITS.lightBytes) requireWorker();
  const sql = 'SELECT * FROM history WHERE campaign = ? AND character = ? ORDER BY id';
  return db.all<HistoryRow>(sql, campaign, character).map(recordFromRow).flatMap(splitByUndone);
}

export function recordsSince(db: Database, campaign: number, character: string, change: number): NumberedRecord[] {
  const sql =
    'SELECT * FROM history INDEXED BY history_by_character WHERE campaign = ? AND character = ? AND change >= ? ORDER BY id';
  return db.all<HistoryRow>(sql, campaign, character, change).map(recordFromRow);
}

export function recordsOfChange(db: Database, campaign: number, change: number): NumberedRecord[] {
  const sql = 'SELECT * FROM history WHERE campaign = ? AND change = ? ORDER BY id';
  return db.all<HistoryRow>(sql, campaign, change).map(recordFromRow);
}

/** Sets the undone state of each given record, and returns their previous states. */
export function setUndoneStates(
  db: Database,
  marks: Iterable<readonly [number, UndoneState]>,
): [number, UndoneState][] {
  return Array.from(marks, ([id, undone]) => {
    const old = db.get<Pick<HistoryRow, 'undone'>>('SELECT undone FROM history WHERE id = ?', id);
    db.run('UPDATE history SET undone = ? WHERE id = ?', UNDONE_STATES.indexOf(undone), id);
    return [id, UNDONE_STATES[old?.undone ?? 0] ?? 'none'];
  });
}

/** Lists every record's id and size, oldest first, because a whole history may be too large to load at once. */
export function recordSizes(db: Database, campaign: number): { id: number; bytes: number }[] {
  const sql = 'SELECT id, octet_length(entries) + ? AS bytes FROM history WHERE campaign = ? ORDER BY id';
  return db.all(sql, RECORD_OVERHEAD_BYTES, campaign);
}

export function loadRecord(db: Database, id: number): StoredRecord {
  return recordFromRow(db.get('SELECT * FROM history WHERE id = ?', id) as HistoryRow);
}

export function rewriteRecord(db: Database, id: number, events: readonly LifeEvent[]): void {
  db.run('UPDATE history SET version = ?, entries = ? WHERE id = ?', FORMAT_VERSION, JSON.stringify(events), id);
}
