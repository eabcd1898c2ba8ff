import { entryOf, type LogEntry } from './entry.js';
import type { Archive, ChangeHeading, TakenBack } from './past-change.js';

/** A take-back, with its own number. */
interface TakeBackRange extends TakenBack {
  readonly id: number;
}

/** The take-backs that have not been taken back themselves, newest first. */
function takeBacksInForce(entries: readonly LogEntry[]): TakeBackRange[] {
  const inForce: TakeBackRange[] = [];
  for (const { id, takenBack } of entries) {
    if (takenBack && !inForce.some(({ change }) => change === id)) inForce.push({ ...takenBack, id });
  }
  return inForce;
}

/** The number of the earliest change that an entry is about: its own, or that of the change which it took back. */
export function originOf({ id, takenBack }: ChangeHeading): number {
  return takenBack?.change ?? id;
}

/** The part of an entry that no take-back has done away with, if there is any. */
function standingPartOf(entry: LogEntry, inForce: readonly TakeBackRange[]): LogEntry | undefined {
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
  return hadAny && effects.length + clocks.length + entry.items.length === 0
    ? undefined
    : { ...entry, effects, clocks };
}

/** The changes that still count, and of each the part that does. Both lists are newest first. */
export function standingIn(entries: readonly LogEntry[]): LogEntry[] {
  const inForce = takeBacksInForce(entries);
  return entries.flatMap((entry) => standingPartOf(entry, inForce) ?? []);
}

/** Every change that a campaign has kept, newest first, even those that have been taken back. */
export function readLog(archive: Archive): LogEntry[] {
  return Array.from(archive.changes(), entryOf);
}

/**
 * For taking back a change: the number of the change to read each body from. That is the same change, unless it is
 * stored with a mistake in it that has since been taken back.
 *
 * Example: 1 ages Ann, 2 is an advance, and 3 takes back 1. Ann as stored with 2 is still aged, so to take back 2
 * she is read from before 1, and lives forward from there.
 */
export function startsFor(log: readonly LogEntry[], target: LogEntry, bodies: Iterable<string>): Map<string, number> {
  const starts = new Map(Array.from(bodies, (id) => [id, target.id]));
  for (const takeBack of takeBacksInForce(log.filter(({ id }) => id !== target.id))) {
    for (const id of takeBack.bodies) {
      const start = starts.get(id);
      if (start !== undefined && takeBack.change < start && start < takeBack.id) starts.set(id, takeBack.change);
    }
  }
  return starts;
}
