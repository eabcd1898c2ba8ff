import type { Campaign } from '../campaign.js';
import type { Change } from '../change.js';
import type { Character, UserId } from '../character.js';
import type { HistoryRecord } from '../events.js';

/** All that a change can replace, but for the characters. */
export type PastSettings = Omit<Campaign, 'id' | 'revision' | 'server' | 'key' | 'characters'>;

/**
 * What a take-back did away with. Those changes stay stored, since a plain undo passes through them, so this is how
 * anything later knows not to trust them.
 */
export interface TakenBack {
  /** The number of the change that was taken back. */
  readonly change: number;
  /** The characters who returned to how they stood before that change, and lived forward again. */
  readonly bodies: readonly string[];
  /** For each of them, the later changes that were applied again. They lost any others. */
  readonly redone: Readonly<Record<string, readonly number[]>>;
  /** The clocks that lost every move from that change on. */
  readonly clocks: readonly string[];
}

/** One character on each side of a change. Null is one who was not in the campaign. */
export interface CharacterVersions {
  readonly id: string;
  readonly before: Character | null;
  readonly after: Character | null;
}

export interface ChangeHeading extends Pick<Change, 'action' | 'secret'> {
  /** The change's number, which is never used again. */
  readonly id: number;
  /** Who made it. It is null once they have left the campaign. */
  readonly actor: UserId | null;
  /** The real time, in milliseconds since 1970. Earlier releases did not keep it. */
  readonly madeAt: number | null;
  readonly takenBack?: TakenBack;
}

/** A stored change, with what it altered as that stood before and after. */
export interface PastChange extends ChangeHeading, Pick<Change, 'caughtUp'> {
  readonly before: PastSettings;
  readonly after: PastSettings;
  readonly characters: readonly CharacterVersions[];
}

/** How much of a history record has been undone: none of it, all of it, or the events of the body. */
export type Undone = 'none' | 'all' | 'body';

export interface NumberedRecord extends Pick<HistoryRecord, 'character' | 'events'> {
  readonly id: number;
  /** The change that wrote the record. */
  readonly change: number;
  readonly undone: Undone;
}

/** The stored past of one campaign. */
export interface Archive {
  /** The changes that are kept, newest first. They come one at a time, since together they may be too large to hold. */
  changes(): Iterable<PastChange>;
  /** A character's history records from one change on, oldest first. */
  recordsSince(character: string, change: number): NumberedRecord[];
  recordsOf(change: number): NumberedRecord[];
  /** How the records that a take-back marked stood before it, by their ids. */
  marksBefore(takeBack: number): ReadonlyMap<number, Undone>;
}
