import type { Day } from '../calendar/calendar.js';
import type { Campaign } from '../campaign/campaign.js';
import { isNpc } from '../campaign/character.js';
import { isPublic, priorityOf } from '../campaign/event-types.js';
import type { HistoryRecord, LifeEvent } from '../campaign/events.js';
import { LIMITS } from '../limits.js';
import { requireWorker } from '../workload.js';
import type { Database } from './database.js';
import {
  addRecords,
  loadRecord,
  packRecord,
  RECORD_OVERHEAD_BYTES,
  recordSizes,
  rewriteRecord,
  type StoredRecord,
  splitByUndone,
} from './history.js';

const PRIORITY_LEVELS = [1, 2, 3, 4];
const NEVER = Number.POSITIVE_INFINITY;

/** Ranks events for dropping: NPCs' checks go first, then their other events, then the same for players. */
function createRanking({ characters }: Campaign): (record: StoredRecord, event: LifeEvent) => number {
  const players = new Set(characters.filter((each) => !isNpc(each)).map(({ id }) => id));
  return ({ character, undone }, event) => {
    const priority = priorityOf(event);
    if (priority === 'landmark' && undone !== 'all') return NEVER;
    const isCheck = priority === 'routine' || event.type === 'checked';
    return (players.has(character) ? 2 : 0) + (isCheck ? 1 : 2);
  };
}

/** Plans how to shrink a history: for each record, oldest first, the level up to which its events are dropped. */
function planHistoryTrim(db: Database, campaign: Campaign, maxBytes: number): Map<number, number> {
  const records = recordSizes(db, campaign.id);
  const levelOf = createRanking(campaign);
  const levels = new Map<number, number>();
  let total = records.reduce((sum, { bytes }) => sum + bytes, 0);
  for (const level of PRIORITY_LEVELS) {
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
 * Visits a campaign's history as it would be if it were cut down to about `maxBytes`. It returns records that count the
 * dropped events for each character, with public and secret events counted separately.
 */
export function visitTrimmedHistory(
  db: Database,
  campaign: Campaign,
  maxBytes: number,
  visit: (id: number, record: StoredRecord, changed: boolean) => void,
): HistoryRecord[] {
  const levels = planHistoryTrim(db, campaign, maxBytes);
  const levelOf = createRanking(campaign);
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
    visit(id, { ...record, events }, events.length < record.events.length);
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
  const sums = visitTrimmedHistory(db, campaign, target, (id, { events }, changed) => {
    if (events.length === 0) db.run('DELETE FROM history WHERE id = ?', id);
    else if (changed) rewriteRecord(db, id, events);
  });
  addRecords(db, campaign.id, null, sums.map(packRecord));
  const left = recordSizes(db, campaign.id).reduce((sum, { bytes }) => sum + bytes, 0);
  // Landmarks alone may exceed the target. The excess is ignored, or every later change would try to drop them.
  db.run('UPDATE campaigns SET history_bytes = ? WHERE id = ?', Math.min(left, target), campaign.id);
}
