import type { Campaign } from '../campaign.js';
import { characterById } from '../cast.js';
import { altersRules, type ClockMove, isChangeOfClocks, isJourney, isNewcomer, type LogEntry } from './entry.js';
import { originOf } from './log.js';

/** What taking back a change is about, as far as the log alone can tell. */
export interface Plan {
  readonly target: LogEntry;
  /** The standing changes since, newest first. A change and its take-back, where both are since, count for nothing. */
  readonly later: readonly LogEntry[];
  /** The clocks that go back, each `from` the date that it gets. */
  readonly clocks: readonly ClockMove[];
  /** The characters who go: those whom the target added, and those whom a house brought in on days that go. */
  readonly leaving: ReadonlySet<string>;
  /** The characters who return to how they stood before the target, and live forward. */
  readonly bodies: ReadonlySet<string>;
}

export function goesBack({ clocks }: Pick<Plan, 'clocks'>, clock: string | undefined): boolean {
  return clocks.some(({ id }) => id === clock);
}

export function planTakeBack(campaign: Campaign, standing: readonly LogEntry[], target: LogEntry): Plan {
  // A party that caught up after a check stays with the world's date, even if the check is taken back.
  const clocks = isChangeOfClocks(target) || target.takenBack ? target.clocks : [];
  const later = standing.filter((entry) => entry.id > target.id && (!entry.takenBack || originOf(entry) < target.id));
  const added = target.effects.filter(({ from, details }) => !from && details);
  const laterEffects = later.flatMap(({ effects }) => effects);
  const newcomers = [...target.effects, ...laterEffects].filter(
    (effect) => isNewcomer(effect) && goesBack({ clocks }, effect.to?.party),
  );
  const leaving = new Set([...added, ...newcomers].map(({ id }) => id));
  const byEffect = target.effects.filter(
    (effect) => (effect.body === 'hand' || isJourney(effect)) && (!effect.to || characterById(campaign, effect.id)),
  );
  const byTime = campaign.characters.filter(({ party }) => altersRules(target) || goesBack({ clocks }, party));
  const travellers = laterEffects.filter(
    (effect) => isJourney(effect) && goesBack({ clocks }, effect.from?.party) && characterById(campaign, effect.id),
  );
  const bodies = new Set([...byEffect, ...byTime, ...travellers].map(({ id }) => id).filter((id) => !leaving.has(id)));
  return { target, later, clocks, leaving, bodies };
}
