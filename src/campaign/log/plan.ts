import { compact } from '../../records.js';
import type { Campaign } from '../campaign.js';
import { characterById, labelOf } from '../cast.js';
import { clocksOf } from '../clocks.js';
import { todayOf } from '../lifetime.js';
import { type ClockMove, type Effect, isChangeOfClocks, isNewcomer, type LogEntry } from './entry.js';
import { type ChangeLog, originOf } from './log.js';
import { RULE_ITEMS } from './setting-items.js';

/** What taking back a change is about, as far as the log alone can tell. */
export interface Plan {
  readonly target: LogEntry;
  /** The standing changes since, newest first. A change and its take-back, where both are since, count for nothing. */
  readonly later: readonly LogEntry[];
  /** The clocks that go back, each `from` the date that it gets. */
  readonly clocks: readonly ClockMove[];
  /** The characters who return to how they stood before the target, and live forward. */
  readonly bodies: ReadonlySet<string>;
  /** Those whom a house brought in on the days that are taken back. They go with those days. */
  readonly newcomers: ReadonlySet<string>;
  /** The later changes that go too, oldest first. */
  readonly casualties: readonly Casualty[];
}

export interface Casualty {
  readonly entry: LogEntry;
  /** The characters or parties that it goes for, if it stands for others. */
  readonly onlyFor?: readonly string[];
}

export function altersRules({ items }: LogEntry): boolean {
  return items.some((key) => RULE_ITEMS.includes(key));
}

/** Whether a change brought a character onto a clock or off one, other than by a house's dice. */
export function isJourney(effect: Effect): boolean {
  return effect.from?.party !== effect.to?.party && !isNewcomer(effect);
}

function bodiesOf(campaign: Campaign, target: LogEntry, clocks: readonly ClockMove[]): Set<string> {
  const byEffect = target.effects.filter((effect) => effect.from && (effect.body === 'hand' || isJourney(effect)));
  const byTime = campaign.characters.filter(
    ({ party }) => altersRules(target) || clocks.some(({ id }) => id === party),
  );
  return new Set([...byEffect, ...byTime].map(({ id }) => id));
}

/** A check that the bot rolled is rolled again on the way, unless it falls on the last day or after it. */
function isRolledAgain(
  campaign: Campaign,
  { action }: LogEntry,
  { id, from }: Effect,
  clocks: Plan['clocks'],
): boolean {
  const character = characterById(campaign, id);
  if (action.type !== 'check' || !action.keyed || !character || !from) return false;
  return from.day < (clocks.find((clock) => clock.id === character.party)?.from ?? todayOf(campaign, character));
}

function casualtyOf(
  campaign: Campaign,
  entry: LogEntry,
  { clocks, bodies }: Pick<Plan, 'clocks' | 'bodies'>,
): Casualty[] {
  const isWound = ({ id }: ClockMove): boolean => clocks.some((clock) => clock.id === id);
  if (entry.clocks.some(isWound)) {
    const names = entry.clocks
      .filter(isWound)
      .map(({ id }) => clocksOf(campaign).find((clock) => clock.id === id)?.name);
    return [{ entry, onlyFor: entry.clocks.every(isWound) ? undefined : compact(names) }];
  }
  const byHand = entry.effects.filter(
    (effect) => effect.body === 'hand' && !isRolledAgain(campaign, entry, effect, clocks),
  );
  const lost = byHand.filter(({ id }) => bodies.has(id));
  if (lost.length === 0) return [];
  const names = lost.map(({ id, to }) => characterById(campaign, id) ?? to);
  return [{ entry, onlyFor: lost.length < byHand.length ? compact(names).map(labelOf) : undefined }];
}

export function planTakeBack(campaign: Campaign, log: ChangeLog, target: LogEntry): Plan {
  // A party that caught up after a check stays with the world's date, even if the check is taken back.
  const clocks = isChangeOfClocks(target) || target.takenBack ? target.clocks : [];
  const bodies = bodiesOf(campaign, target, clocks);
  const since = log.standing.filter(({ id }) => id > target.id);
  const casualties = since
    .filter((entry) => originOf(entry) > target.id)
    .flatMap((entry) => casualtyOf(campaign, entry, { clocks, bodies }));
  const later = since.filter((entry) => !entry.takenBack || originOf(entry) < target.id);
  const newcomers = [target, ...later]
    .flatMap(({ effects }) => effects.filter(isNewcomer))
    .filter(({ to }) => clocks.some(({ id }) => id === to?.party));
  return {
    target,
    later,
    clocks,
    bodies,
    newcomers: new Set(newcomers.map(({ id }) => id)),
    casualties: casualties.reverse(),
  };
}
