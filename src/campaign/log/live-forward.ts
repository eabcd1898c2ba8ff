import type { Day } from '../../calendar/calendar.js';
import { refuse } from '../../refusal.js';
import type { Draft } from '../change.js';
import { liveThrough } from '../live-through.js';
import type { Effect } from './entry.js';

/** Lives through days that have been played already, so every check is rolled. One due today is left for its player. */
function liveUpTo(draft: Draft, from: Day, to: Day): void {
  if (from >= to) return;
  const eve = Math.min(to, draft.today - 1);
  if (liveThrough([draft], from, eve, 'nonstop').stop) refuse('That is too many checks to roll again in one change.');
  if (eve < to) liveThrough([draft], eve, to, 'catchingUp');
}

/**
 * A character lives from an earlier day to their clock's date. `since` is what later changes did to them, oldest first.
 * They are hidden on the days that they were hidden, so that what happened out of sight stays there.
 */
export function liveForward(draft: Draft, from: Day, since: readonly Effect[]): void {
  const { hidden } = draft.character;
  let reached = from;
  for (const { from: before, to: after } of since) {
    if (!before || !after || before.hidden === after.hidden) continue;
    const until = Math.min(before.day, draft.today);
    draft.update({ hidden: before.hidden });
    liveUpTo(draft, reached, until);
    reached = Math.max(reached, until);
  }
  draft.update({ hidden });
  liveUpTo(draft, reached, draft.today);
}
