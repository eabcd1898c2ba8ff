import type { Campaign } from '../campaign.js';
import { characterById } from '../cast.js';
import type { TakeBackRecord } from '../change.js';
import type { ClockMove } from '../time/clocks.js';
import {
  altersRules,
  changesParty,
  isChangeOfClocks,
  isHouseNewcomerEffect,
  type LogEntry,
  logEntryOf,
} from './entry.js';
import type { ChangeArchive, ChangeHeader } from './past-change.js';

interface TakeBackWithId extends TakeBackRecord {
  readonly id: number;
}

/** The take-backs that have not been taken back themselves, newest first. */
function activeTakeBacks(entries: readonly LogEntry[]): TakeBackWithId[] {
  const active: TakeBackWithId[] = [];
  for (const { id, takenBack } of entries) {
    if (takenBack && !active.some(({ change }) => change === id)) active.push({ ...takenBack, id });
  }
  return active;
}

/** Returns the number of the change that an entry took back, or its own number if it is not a take-back. */
function originalChangeNumber({ id, takenBack }: ChangeHeader): number {
  return takenBack?.change ?? id;
}

/** Returns the part of an entry that no take-back has removed, or undefined if nothing is left. */
function activePartOf(entry: LogEntry, active: readonly TakeBackWithId[]): LogEntry | undefined {
  if (active.some(({ change }) => change === entry.id)) return undefined;
  const laterTakeBacks = active.filter(({ id, change }) => change <= originalChangeNumber(entry) && entry.id < id);
  if (laterTakeBacks.length === 0) return entry;
  const lostBodies = new Set(
    laterTakeBacks.flatMap(({ bodies, redone }) => bodies.filter((id) => !redone[id]?.includes(entry.id))),
  );
  const clocks = entry.clocks.filter(({ id }) => !laterTakeBacks.some((takeBack) => takeBack.clocks.includes(id)));
  const effects = entry.effects
    .map((effect) => (lostBodies.has(effect.id) ? { ...effect, body: null } : effect))
    .filter(({ body, details }) => body || details);
  const hadAny = entry.effects.length + entry.clocks.length > 0;
  return hadAny && effects.length + clocks.length + entry.settingKeys.length === 0
    ? undefined
    : { ...entry, effects, clocks };
}

/** Lists the changes that still count, without the parts that have been taken back. Both lists are newest first. */
export function activeEntries(entries: readonly LogEntry[]): LogEntry[] {
  const active = activeTakeBacks(entries);
  return entries.flatMap((entry) => activePartOf(entry, active) ?? []);
}

export function readLog(archive: ChangeArchive): LogEntry[] {
  return Array.from(archive.changes(), logEntryOf);
}

/**
 * Finds the change from which each character must be replayed. That is normally the one being taken back. It is an
 * earlier one if the version of the character stored there includes a change that has since been taken back.
 *
 * Example: change 1 ages Ann, 2 is an advance, and 3 takes back 1. The Ann that is stored with 2 is still aged. So to
 * take back 2, she is read from before 1 and replayed from there.
 */
export function firstChangeToReplayForEach(
  log: readonly LogEntry[],
  target: LogEntry,
  bodies: Iterable<string>,
): Map<string, number> {
  const starts = new Map(Array.from(bodies, (id) => [id, target.id]));
  for (const takeBack of activeTakeBacks(log.filter(({ id }) => id !== target.id))) {
    for (const id of takeBack.bodies) {
      const start = starts.get(id);
      if (start !== undefined && takeBack.change < start && start < takeBack.id) starts.set(id, takeBack.change);
    }
  }
  return starts;
}

/** What a take-back has to do, as worked out from the log's summaries. */
export interface TakeBackPlan {
  readonly target: LogEntry;
  /** The later changes that still count, newest first. A later change and its own take-back cancel out. */
  readonly later: readonly LogEntry[];
  /** The clocks that go back. Each returns to its `from` date. */
  readonly clocks: readonly ClockMove[];
  /** The ids of the characters to remove: any that the change added, or that a house created in the rewound days. */
  readonly leaving: ReadonlySet<string>;
  /** The ids of the characters who are restored to how they were before the change, and then replayed. */
  readonly bodies: ReadonlySet<string>;
}

export function isClockRewound({ clocks }: Pick<TakeBackPlan, 'clocks'>, clock: string | undefined): boolean {
  return clocks.some(({ id }) => id === clock);
}

export function planTakeBack(campaign: Campaign, active: readonly LogEntry[], target: LogEntry): TakeBackPlan {
  // Clocks go back only if the target was about time, or was a take-back. A party that just caught up keeps its date.
  const clocks = isChangeOfClocks(target) || target.takenBack ? target.clocks : [];
  const later = active.filter(
    (entry) => entry.id > target.id && (!entry.takenBack || originalChangeNumber(entry) < target.id),
  );
  const added = target.effects.filter(({ from, details }) => !from && details);
  const laterEffects = later.flatMap(({ effects }) => effects);
  const newcomers = [...target.effects, ...laterEffects].filter(
    (effect) => isHouseNewcomerEffect(effect) && isClockRewound({ clocks }, effect.to?.party),
  );
  const leaving = new Set([...added, ...newcomers].map(({ id }) => id));
  const byEffect = target.effects.filter(
    (effect) => (effect.body === 'hand' || changesParty(effect)) && (!effect.to || characterById(campaign, effect.id)),
  );
  const byTime = campaign.characters.filter(({ party }) => altersRules(target) || isClockRewound({ clocks }, party));
  const travellers = laterEffects.filter(
    (effect) =>
      changesParty(effect) && isClockRewound({ clocks }, effect.from?.party) && characterById(campaign, effect.id),
  );
  const bodies = new Set([...byEffect, ...byTime, ...travellers].map(({ id }) => id).filter((id) => !leaving.has(id)));
  return { target, later, clocks, leaving, bodies };
}
