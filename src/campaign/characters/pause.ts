import { refuse } from '../../common/index.js';
import type { Draft } from '../change.js';
import { postponePending } from '../houses/pending-events.js';
import { daysToNextAge, lifetimeAfterPause } from '../lifetime.js';
import { wayOfDying } from '../mortality/index.js';

export function pauseAgeing(draft: Draft, reason: string): void {
  const { name, pausedOn, hidden } = draft.character;
  if (pausedOn !== null) refuse(`${name} is paused already.`);
  draft.update({ pausedOn: draft.today, pauseReason: reason, pauseHidden: hidden });
  draft.record({ type: 'paused', age: draft.age, reason });
}

export function resumeAgeing(draft: Draft): number {
  const { campaign, character, today } = draft;
  const from = character.pausedOn ?? refuse(`${character.name} is not paused.`);
  draft.endInterlude({ type: 'paused', from, cause: character.pauseReason, hidden: character.pauseHidden });
  draft.update({ ...lifetimeAfterPause(campaign.calendar, character, today), pauseReason: '', pauseHidden: false });
  draft.record({ type: 'resumed', age: draft.age, next: today + daysToNextAge(campaign, draft.character) });
  wayOfDying(character).onResuming?.(draft, today - from);
  postponePending(draft, today - from);
  return today - from;
}
