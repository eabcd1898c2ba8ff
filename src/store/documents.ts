import type { Change, UndoneState } from '../campaign/change.js';
import type { Character, UserId } from '../campaign/character.js';
import type { StoredSettings } from './settings.js';

/** The old values of whatever a write replaced. A character is null if they did not exist before. */
export interface ReplacedValues extends Pick<Change, 'takenBack' | 'caughtUp'> {
  readonly settings: Partial<StoredSettings>;
  readonly gms?: readonly UserId[];
  readonly characters: Readonly<Record<string, Character | null>>;
  /** For a take-back, holds the previous undone state of each history record that it marked. */
  readonly marks?: readonly (readonly [record: number, undone: UndoneState])[];
}

/** The part of a running clock's progress that is stored as JSON, because no query needs it. */
export interface ProgressDocument {
  /** The game days that have fallen due and have not passed yet. */
  readonly owed: number;
  /** The number of moves that fell due during a long gap. They are made only if a GM says so. */
  readonly missed: number;
  /** The deaths that the GMs have been warned of. */
  readonly warned: readonly string[];
}

/** The values of a command's options or a form's fields. An uploaded file is stored as its bytes. */
export type StoredValues = Readonly<Partial<Record<string, string | number | boolean | Uint8Array>>>;

export type StoredInput =
  | { readonly type: 'command'; readonly name: string; readonly raw: StoredValues }
  | { readonly type: 'button'; readonly id: string; readonly values?: StoredValues };

/** Hashes of a question's subject and of the consequences that it warned about. */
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
