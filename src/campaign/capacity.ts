import { formatNumber } from '../format.js';
import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';
import { type Cast, characterById } from './cast.js';

export function maxCharacters(hidden: boolean): number {
  return hidden ? LIMITS.hiddenCharacters : LIMITS.visibleCharacters;
}

/** Refuses a change that adds characters past a limit. A raising adds nobody, so it is never refused. */
export function ensureCapacity(before: Cast, after: Cast): void {
  for (const hidden of [false, true]) {
    const all = after.filter((each) => each.hidden === hidden);
    const newcomers = all.filter(({ id }) => characterById({ characters: before }, id)?.hidden !== hidden);
    const kind = hidden ? 'hidden characters' : 'characters';
    const living = all.filter(({ death }) => !death);
    const refuseFull = (max: number, which: string): never =>
      refuse(`A campaign holds at most ${formatNumber(max)} ${which}. A GM can make room with /character remove.`);
    const isCrowded = living.length > LIMITS.livingCharacters && newcomers.some(({ death }) => !death);
    if (isCrowded) refuseFull(LIMITS.livingCharacters, `${kind} who are alive`);
    if (newcomers.length > 0 && all.length > maxCharacters(hidden))
      refuseFull(maxCharacters(hidden), `${kind}, with the dead`);
  }
}
