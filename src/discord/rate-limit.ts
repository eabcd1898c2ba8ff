import { LIMITS } from '../limits.js';

const REMEMBERED = 10_000;

/** Returns a test that is true only the first time that it sees an id, of the latest ten thousand. */
export function createDeduplicator(): (id: string) => boolean {
  let recent = new Set<string>();
  let older = new Set<string>();
  return (id) => {
    if (recent.has(id) || older.has(id)) return false;
    if (recent.size === REMEMBERED) [recent, older] = [new Set(), recent];
    recent.add(id);
    return true;
  };
}

/** Returns a test of whether a user may run another command now. A refused one does not count against them. */
export function createRateLimiter(now: () => number = () => performance.now()): (user: string) => boolean {
  const window = LIMITS.commandWindowSeconds * 1000;
  let recent = new Map<string, number[]>();
  let older = new Map<string, number[]>();
  let turned = now();
  return (user) => {
    const time = now();
    // Users who have gone quiet for two windows are forgotten.
    if (time - turned > window) [recent, older, turned] = [new Map(), recent, time];
    const times = (recent.get(user) ?? older.get(user) ?? []).filter((earlier) => time - earlier < window);
    const allowed = times.length < LIMITS.commandsPerWindow;
    recent.set(user, allowed ? [...times, time] : times);
    return allowed;
  };
}
