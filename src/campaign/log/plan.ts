import type { Campaign } from '../campaign.js';
import { characterById } from '../cast.js';
import { altersRules, type ClockMove, changesClock, isChangeOfClocks, isNewcomer, type LogEntry } from './entry.js';
import { originOf } from './log.js';

/** What a take-back has to do, as worked out from the log's summaries. */
export interface TakeBackPlan {
  readonly target: LogEntry;
  /** The later changes that still count, newest first. A later change and its own take-back cancel out. */
  readonly later: readonly LogEntry[];
  /** The clocks that go back. Each returns to its `from` date. */
  readonly clocks: readonly ClockMove[];
  /**
   * The ids of the characters who are removed: those whom the change added, and those whom a house created on the lost
   * days.
   */
  readonly leaving: ReadonlySet<string>;
  /** The ids of the characters who are restored to how they were before the change, and then replayed. */
  readonly bodies: ReadonlySet<string>;
}

export function isClockRewound({ clocks }: Pick<TakeBackPlan, 'clocks'>, clock: string | undefined): boolean {
  return clocks.some(({ id }) => id === clock);
}

export function planTakeBack(campaign: Campaign, active: readonly LogEntry[], target: LogEntry): TakeBackPlan {
  // If a party caught up because a check was rolled, it keeps its date even when the check is taken back.
  const clocks = isChangeOfClocks(target) || target.takenBack ? target.clocks : [];
  const later = active.filter((entry) => entry.id > target.id && (!entry.takenBack || originOf(entry) < target.id));
  const added = target.effects.filter(({ from, details }) => !from && details);
  const laterEffects = later.flatMap(({ effects }) => effects);
  const newcomers = [...target.effects, ...laterEffects].filter(
    (effect) => isNewcomer(effect) && isClockRewound({ clocks }, effect.to?.party),
  );
  const leaving = new Set([...added, ...newcomers].map(({ id }) => id));
  const byEffect = target.effects.filter(
    (effect) => (effect.body === 'hand' || changesClock(effect)) && (!effect.to || characterById(campaign, effect.id)),
  );
  const byTime = campaign.characters.filter(({ party }) => altersRules(target) || isClockRewound({ clocks }, party));
  const travellers = laterEffects.filter(
    (effect) =>
      changesClock(effect) && isClockRewound({ clocks }, effect.from?.party) && characterById(campaign, effect.id),
  );
  const bodies = new Set([...byEffect, ...byTime, ...travellers].map(({ id }) => id).filter((id) => !leaving.has(id)));
  return { target, later, clocks, leaving, bodies };
}
