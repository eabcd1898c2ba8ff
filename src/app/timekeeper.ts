import { setImmediate as nextTurn } from 'node:timers/promises';
import { RUNNING_CLOCK } from '../campaign/character.js';
import { LIMITS } from '../limits.js';
import type { Destination } from '../store/outbox.js';
import { dueTicks } from '../store/ticks.js';
import { dispatch } from './dispatch.js';
import { DISCORD, TERMINAL } from './front-end.js';
import type { App } from './request.js';

const AT_ONCE = 4;

/** Gives each running clock that is due its turn, through the same dispatch as a GM's command. `wake` hears what was queued. */
export async function runDueClocks(app: App, wake: (destinations: Destination[]) => void): Promise<void> {
  const now = app.now();
  const waiting = dueTicks(app.db, now).values();
  const never = async (): Promise<boolean> => false;
  // A few go at once, so that one which needs the worker does not hold up the rest.
  const line = async (): Promise<void> => {
    for (const { campaign, server, channel, clock } of waiting) {
      const frontEnd = channel === null ? TERMINAL : DISCORD;
      const caller = { user: RUNNING_CLOCK, frontEnd, server, channel, parent: null, managesServer: false };
      const request = { id: null, caller, mostFileBytes: LIMITS.uploadBytes, hasLeft: never, isForum: never };
      const outcome = await dispatch(app, request, { type: 'tick', campaign, clock, now });
      if (outcome.type === 'done') wake((outcome.queued ?? []).map(({ destination }) => destination));
      await nextTurn();
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, line));
}
