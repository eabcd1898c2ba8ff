import type { TakenBack } from '../change.js';
import { entryOf, type LogEntry } from './entry.js';
import type { Archive, ChangeHeader } from './past-change.js';

interface NumberedTakeBack extends TakenBack {
  readonly id: number;
}

/** The take-backs that have not been taken back themselves, newest first. */
function activeTakeBacks(entries: readonly LogEntry[]): NumberedTakeBack[] {
  const inForce: NumberedTakeBack[] = [];
  for (const { id, takenBack } of entries) {
    if (takenBack && !inForce.some(({ change }) => change === id)) inForce.push({ ...takenBack, id });
  }
  return inForce;
}

/** Returns the number of the change that an entry took back, or its own number if it is not a take-back. */
export function originOf({ id, takenBack }: ChangeHeader): number {
  return takenBack?.change ?? id;
}

/** Returns the part of an entry that no take-back has removed, or undefined if nothing is left. */
function activePartOf(entry: LogEntry, inForce: readonly NumberedTakeBack[]): LogEntry | undefined {
  if (inForce.some(({ change }) => change === entry.id)) return undefined;
  const covering = inForce.filter(({ id, change }) => change <= originOf(entry) && entry.id < id);
  if (covering.length === 0) return entry;
  const lostBodies = new Set(
    covering.flatMap(({ bodies, redone }) => bodies.filter((id) => !redone[id]?.includes(entry.id))),
  );
  const clocks = entry.clocks.filter(({ id }) => !covering.some((takeBack) => takeBack.clocks.includes(id)));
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
  const inForce = activeTakeBacks(entries);
  return entries.flatMap((entry) => activePartOf(entry, inForce) ?? []);
}

export function readLog(archive: Archive): LogEntry[] {
  return Array.from(archive.changes(), entryOf);
}

/**
 * Finds the change from which each character must be replayed. That is normally the one being taken back. It is an
 * earlier one if the stored character still includes a mistake that has since been taken back.
 *
 * Example: change 1 ages Ann, 2 is an advance, and 3 takes back 1. The Ann that is stored with 2 is still aged. So to
 * take back 2, she is read from before 1 and replayed from there.
 */
export function replayStarts(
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
