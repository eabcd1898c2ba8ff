import type { Change } from '../campaign/change.js';
import type { ClockProgress } from '../store/clock-progress.js';
import type { UndoableChange } from '../store/undo.js';
import type { Answer } from './outcome.js';

/** Describes what a command wants saved. */
export type Write =
  | Change
  | { readonly type: 'undo'; readonly undoable: UndoableChange }
  /** `choose` selects the campaign for the caller's commands. `leave` erases the caller's user id from it. */
  | { readonly type: 'choose' | 'leave' }
  | { readonly type: 'delete' }
  /** A running clock's progress, with its change if it moved. */
  | { readonly type: 'tick'; readonly progress: ClockProgress; readonly change?: Change };

/** An answer, with what must be saved before anyone is told. */
export interface AnswerWithWrite extends Answer {
  readonly write?: Write;
}
