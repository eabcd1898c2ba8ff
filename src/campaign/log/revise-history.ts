import { groupBy } from '../../common/index.js';
import type { UndoneState } from '../change.js';
import { isEventOfBody, isPublic } from '../event-types.js';
import type { LifeEvent, News } from '../events.js';
import type { LogEntry } from './entry.js';
import type { ChangeArchive, HistoryRecordWithId } from './past-change.js';

export interface HistoryRevision {
  /** The new undone state of each history record whose state changes, by the record's id. */
  readonly marks: ReadonlyMap<number, UndoneState>;
  /** The replayed events that the history does not have yet. */
  readonly news: readonly News[];
  /** Maps the id of each character who has events undone to whether any of those events was public. */
  readonly revised: ReadonlyMap<string, boolean>;
}

function removeIfPresent(news: Map<string, News[]>, events: readonly LifeEvent[]): boolean {
  const keys = events.map((event) => JSON.stringify(event));
  if (!keys.every((key) => news.get(key)?.length)) return false;
  for (const key of keys) news.get(key)?.shift();
  return true;
}

/**
 * Updates the history after a take-back. A record whose events all happen again is left alone, so a life that turns out
 * the same shows no sign of the take-back. That matters most when the change was a secret.
 */
export function reviseHistory(
  archive: ChangeArchive,
  target: LogEntry,
  starts: ReadonlyMap<string, number>,
  relived: readonly News[],
): HistoryRevision {
  const marks = new Map(target.takenBack ? archive.marksBefore(target.id) : []);
  const revised = new Map<string, boolean>();
  const markOf = ({ id, undone }: HistoryRecordWithId): UndoneState => marks.get(id) ?? undone;
  const mark = (record: HistoryRecordWithId, undone: UndoneState, lost: readonly LifeEvent[]): void => {
    marks.set(record.id, undone);
    revised.set(record.character, revised.get(record.character) || lost.some(isPublic));
  };
  for (const record of archive.recordsOf(target.id)) {
    if (!target.caughtUp.includes(record.character)) mark(record, 'all', record.events);
  }

  const relivedBy = groupBy(relived, ({ id }) => id);
  const unrecorded = new Set<News>();
  for (const [character, start] of starts) {
    const news = groupBy(relivedBy.get(character) ?? [], ({ event }) => JSON.stringify(event));
    for (const record of archive.recordsSince(character, start)) {
      const events = record.events.filter(isEventOfBody);
      if (markOf(record) === 'none' && !removeIfPresent(news, events)) mark(record, 'body', events);
    }
    for (const item of [...news.values()].flat()) unrecorded.add(item);
  }
  return { marks, revised, news: relived.filter((item) => unrecorded.has(item)) };
}
