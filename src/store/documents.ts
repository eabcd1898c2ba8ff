import type { Change, UndoneState } from '../campaign/change.js';
import type { Character, UserId } from '../campaign/character.js';
import type { StoredSettings } from './settings.js';

/** The old values of whatever a write replaced. A character is null if they did not exist before. */
export interface ReplacedValues extends Pick<Change, 'takenBack' | 'caughtUp'> {
  readonly settings: Partial<StoredSettings>;
  readonly gms?: readonly UserId[];
  readonly characters: Readonly<Record<string, Character | null>>;
  /** For a take-back, lists the history records whose `undone` state it changed, each with the state it had before. */
  readonly marks?: readonly (readonly [record: number, undone: UndoneState])[];
}

/** The part of a running clock's progress that is stored as JSON, because no query needs it. */
export interface ProgressDocument {
  /** How many game days the clock is behind its schedule, as when it has had to stop for a fate check. */
  readonly owed: number;
  /** How many scheduled moves were skipped in a long outage. They are made only if a GM asks to make them up. */
  readonly missed: number;
  /** The upcoming deaths that the GMs have been warned of, each as `<character id>/<day>`. */
  readonly warned: readonly string[];
}

/** The values of a command's options or a form's fields. An uploaded file is stored as its bytes. */
export type StoredValues = Readonly<Partial<Record<string, string | number | boolean | Uint8Array>>>;

export type StoredInput =
  | { readonly type: 'command'; readonly name: string; readonly raw: StoredValues }
  | { readonly type: 'button'; readonly id: string; readonly values?: StoredValues };

/** Hashes of what a question was about and what it warned of, to detect a change in either before it is confirmed. */
export interface QuestionHashes {
  readonly subject: string;
  readonly stakes: string;
}

/** A stored confirmation question. Confirming it runs the same input again. */
export interface StoredQuestion extends QuestionHashes {
  readonly input: StoredInput;
  /** For each menu choice or button that the question offers, the options that it adds to the input. */
  readonly amendments?: readonly StoredValues[];
}
