import type { Campaign } from '../campaign.js';
import type { Change, TakeBackRecord, UndoneState } from '../change.js';
import type { Character, UserId } from '../character.js';
import type { HistoryRecord } from '../events.js';

export type PastSettings = Omit<Campaign, 'id' | 'revision' | 'server' | 'key' | 'characters'>;

/** One character before and after a change. Null means that they were not in the campaign. */
export interface CharacterVersions {
  readonly id: string;
  readonly before: Character | null;
  readonly after: Character | null;
}

export interface ChangeHeader extends Pick<Change, 'action' | 'secret'> {
  readonly id: number;
  /** Who made it. It is null once they have left the campaign. */
  readonly actor: UserId | null;
  /** The real time, in milliseconds since 1970. Earlier releases did not keep it. */
  readonly madeAt: number | null;
  readonly takenBack?: TakeBackRecord;
}

/** A stored change, with the settings and the changed characters as they were before and after it. */
export interface PastChange extends ChangeHeader, Pick<Change, 'caughtUp'> {
  readonly before: PastSettings;
  readonly after: PastSettings;
  readonly characters: readonly CharacterVersions[];
}

export interface HistoryRecordWithId extends Pick<HistoryRecord, 'character' | 'events'> {
  readonly id: number;
  readonly change: number;
  readonly undone: UndoneState;
}

export interface ChangeArchive {
  /** The changes that are kept, newest first. They come one at a time, since together they may be too large to hold. */
  changes(): Iterable<PastChange>;
  recordsSince(character: string, change: number): HistoryRecordWithId[];
  recordsOf(change: number): HistoryRecordWithId[];
  /** For each history record that this take-back marked, by id, the undone state that the record had before. */
  marksBefore(takeBack: number): ReadonlyMap<number, UndoneState>;
}
