import { LRUCache } from 'lru-cache';
import { LIMITS } from '../../limits.js';

/** This is far more users than the bot can answer within one window. */
const MAX_TRACKED_USERS = 10_000;

/** Returns a function that says whether a user may run another command now. Refused commands are not counted. */
export function createRateLimiter(now: () => number = () => performance.now()): (user: string) => boolean {
  const windowMs = LIMITS.commandWindowSeconds * 1000;
  const commandTimes = new LRUCache<string, number[]>({ max: MAX_TRACKED_USERS });
  return (user) => {
    const time = now();
    const times = (commandTimes.get(user) ?? []).filter((earlier) => time - earlier < windowMs);
    const allowed = times.length < LIMITS.commandsPerWindow;
    if (allowed) commandTimes.set(user, [...times, time]);
    return allowed;
  };
}
