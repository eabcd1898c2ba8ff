import type { Change } from '../campaign/change.js';
import type { ClockProgress } from '../store/clock-progress.js';
import type { UndoableChange } from '../store/undo.js';
import type { Answer } from './outcome.js';

/** Each thing that can be done to a stored campaign. */
export type Write =
  | Change
  | { readonly type: 'undo'; readonly undoable: UndoableChange }
  /** The caller makes it the campaign that they mean, or has their id erased from it. */
  | { readonly type: 'choose' | 'leave' }
  | { readonly type: 'delete' }
  /** A running clock's progress, with its change if it moved. */
  | { readonly type: 'tick'; readonly progress: ClockProgress; readonly change?: Change };

/** An answer, with what must be saved before anyone is told. */
export interface AnswerWithWrite extends Answer {
  readonly write?: Write;
}
