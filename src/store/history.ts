import type { Day } from '../calendar/calendar.js';
import type { Campaign } from '../campaign/campaign.js';
import type { UndoneState } from '../campaign/change.js';
import { isNpc, type UserId } from '../campaign/character.js';
import { isEventOfBody, isPublic, priorityOf } from '../campaign/event-types.js';
import type { HistoryRecord, LifeEvent, News } from '../campaign/events.js';
import type { HistoryRecordWithId } from '../campaign/log/past-change.js';
import { groupBy, LIMITS, requireWorker } from '../common/index.js';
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
const RECORD_OVERHEAD_BYTES = 100;

/** A history record as it is stored. Unlike a `HistoryRecord`, it may mix undone events with ones that still stand. */
type StoredRecord = HistoryRecordWithId & Pick<HistoryRecord, 'actor'>;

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
  return new Set(db.column<string>(sql, campaign, changeId));
}

/** Returns a character's history records, oldest first. */
export function historyOf(db: Database, campaign: number, character: string): HistoryRecord[] {
  const sizeSql = 'SELECT total(octet_length(entries)) FROM history WHERE campaign = ? AND character = ?';
  if ((db.value<number>(sizeSql, campaign, character) ?? 0) > LIMITS.lightBytes) requireWorker();
  const sql = 'SELECT * FROM history WHERE campaign = ? AND character = ? ORDER BY id';
  return db.all<HistoryRow>(sql, campaign, character).map(recordFromRow).flatMap(splitByUndone);
}

export function recordsSince(db: Database, campaign: number, character: string, change: number): HistoryRecordWithId[] {
  const sql =
    'SELECT * FROM history INDEXED BY history_by_character WHERE campaign = ? AND character = ? AND change >= ? ORDER BY id';
  return db.all<HistoryRow>(sql, campaign, character, change).map(recordFromRow);
}

export function recordsOfChange(db: Database, campaign: number, change: number): HistoryRecordWithId[] {
  const sql = 'SELECT * FROM history WHERE campaign = ? AND change = ? ORDER BY id';
  return db.all<HistoryRow>(sql, campaign, change).map(recordFromRow);
}

/** Sets the undone state of each given record, and returns their previous states. */
export function setUndoneStates(
  db: Database,
  marks: Iterable<readonly [number, UndoneState]>,
): [number, UndoneState][] {
  return Array.from(marks, ([id, undone]) => {
    const old = db.value<number>('SELECT undone FROM history WHERE id = ?', id);
    db.run('UPDATE history SET undone = ? WHERE id = ?', UNDONE_STATES.indexOf(undone), id);
    return [id, UNDONE_STATES[old ?? 0] ?? 'none'];
  });
}

/** Lists every record's id and size, oldest first, because a whole history may be too large to load at once. */
export function recordSizes(db: Database, campaign: number): { id: number; bytes: number }[] {
  const sql = 'SELECT id, octet_length(entries) + ? AS bytes FROM history WHERE campaign = ? ORDER BY id';
  return db.all(sql, RECORD_OVERHEAD_BYTES, campaign);
}

export function totalBytes(records: readonly { bytes: number }[]): number {
  return records.reduce((sum, { bytes }) => sum + bytes, 0);
}

export function loadRecord(db: Database, id: number): StoredRecord {
  return recordFromRow(db.get('SELECT * FROM history WHERE id = ?', id) as HistoryRow);
}

export function rewriteRecord(db: Database, id: number, events: readonly LifeEvent[]): void {
  db.run('UPDATE history SET version = ?, entries = ? WHERE id = ?', FORMAT_VERSION, JSON.stringify(events), id);
}

const DROP_LEVELS = [1, 2, 3, 4];
const NEVER_DROPPED = Number.POSITIVE_INFINITY;

/**
 * Returns a function that gives each event a level. Level 1 is dropped first, and is an NPC's checks and routine
 * events. Level 2 is their other events, and 3 and 4 are the same for everyone else. An event whose priority is
 * `landmark`, such as a birth or a death, is dropped only if it was undone.
 */
function createDropLevelLookup({ characters }: Campaign): (record: StoredRecord, event: LifeEvent) => number {
  const players = new Set(characters.filter((each) => !isNpc(each)).map(({ id }) => id));
  return ({ character, undone }, event) => {
    const priority = priorityOf(event);
    if (priority === 'landmark' && undone !== 'all') return NEVER_DROPPED;
    const isCheck = priority === 'routine' || event.type === 'checked';
    return (players.has(character) ? 2 : 0) + (isCheck ? 1 : 2);
  };
}

/** Maps record ids to the highest level of event to drop from each. Within a level, the oldest records go first. */
function planHistoryTrim(db: Database, campaign: Campaign, maxBytes: number): Map<number, number> {
  const records = recordSizes(db, campaign.id);
  const levelOf = createDropLevelLookup(campaign);
  const levels = new Map<number, number>();
  let total = totalBytes(records);
  for (const level of DROP_LEVELS) {
    for (const record of records) {
      if (total <= maxBytes) return levels;
      if (record.bytes === 0) continue;
      const stored = loadRecord(db, record.id);
      const kept = stored.events.filter((event) => levelOf(stored, event) > level);
      const bytes = kept.length > 0 ? Buffer.byteLength(JSON.stringify(kept)) + RECORD_OVERHEAD_BYTES : 0;
      total += bytes - record.bytes;
      record.bytes = bytes;
      levels.set(record.id, level);
    }
  }
  return levels;
}

/**
 * Calls `visit` with each record as it would be if the history were cut to about `maxBytes`. It returns new records
 * that say how many events each character lost, with public and secret events counted separately.
 */
export function visitTrimmedHistory(
  db: Database,
  campaign: Campaign,
  maxBytes: number,
  visit: (record: StoredRecord, changed: boolean) => void,
): HistoryRecord[] {
  const levels = planHistoryTrim(db, campaign, maxBytes);
  const levelOf = createDropLevelLookup(campaign);
  const cast = new Set(campaign.characters.map(({ id }) => id));
  const sums = new Map<string, { character: string; count: number; day: Day; hidden?: true }>();
  for (const { id } of recordSizes(db, campaign.id)) {
    const record = loadRecord(db, id);
    const { character } = record;
    const level = levels.get(id) ?? 0;
    for (const event of splitByUndone(record).flatMap(({ undone, events }) => (undone ? [] : events))) {
      if (levelOf(record, event) > level || !cast.has(character)) continue;
      const hidden = !isPublic(event) || undefined;
      const { count = 0, day = event.day } = sums.get(`${character}/${hidden}`) ?? {};
      sums.set(`${character}/${hidden}`, {
        character,
        hidden,
        day: Math.max(day, event.day),
        count: count + ('count' in event ? event.count : 1),
      });
    }
    const events = record.events.filter((event) => levelOf(record, event) > level);
    visit({ ...record, events }, events.length < record.events.length);
  }
  return [...sums.values()].map(({ character, ...sum }) => ({
    character,
    actor: null,
    undone: false,
    events: [{ type: 'summed', ...sum }],
  }));
}

/** Keeps a campaign's stored history within its limit. It cuts well below the limit, so that this is seldom needed. */
export function limitHistory(db: Database, campaign: Campaign): void {
  const sql = 'SELECT 1 FROM campaigns WHERE id = ? AND history_bytes > ?';
  if (!db.get(sql, campaign.id, LIMITS.historyBytes)) return;
  requireWorker();
  const target = Math.floor(LIMITS.historyBytes * 0.6);
  const sums = visitTrimmedHistory(db, campaign, target, ({ id, events }, changed) => {
    if (events.length === 0) db.run('DELETE FROM history WHERE id = ?', id);
    else if (changed) rewriteRecord(db, id, events);
  });
  addRecords(db, campaign.id, null, sums.map(packRecord));
  const left = totalBytes(recordSizes(db, campaign.id));
  // Events that are never dropped may exceed the target. We cap the recorded size, or every change would trim again.
  db.run('UPDATE campaigns SET history_bytes = ? WHERE id = ?', Math.min(left, target), campaign.id);
}
