import { setImmediate as nextTurn } from 'node:timers/promises';
import { RUNNING_CLOCK_USER } from '../campaign/character.js';
import { Backoff, memoizeByObject, StoreError } from '../common/index.js';
import { dueClocks } from '../store/clock-progress.js';
import type { Destination } from '../store/outbox.js';
import { DISCORD, localRequest, TERMINAL } from '../toolkit/request.js';
import type { App } from './app.js';
import { dispatch } from './dispatch.js';

const CONCURRENCY = 4;
const FIRST_RETRY_MS = 2000;
const MAX_RETRY_MS = 600_000;

const backoffOf = memoizeByObject((_app: App) => new Backoff<string>(FIRST_RETRY_MS, MAX_RETRY_MS));

/**
 * Dispatches a tick for each running clock that is due, and calls `wake` with the destinations of its messages. A clock
 * is skipped while `hasBot` says that the bot is not in its server.
 */
export async function runDueClocks(
  app: App,
  wake: (destinations: Destination[]) => void,
  hasBot?: (server: string) => Promise<boolean>,
): Promise<void> {
  const now = app.now();
  const waiting = dueClocks(app.db, now).values();
  const backoff = backoffOf(app);
  // Several of these loops share one iterator, so that a clock which needs the worker does not delay the rest.
  const tickWaitingClocks = async (): Promise<void> => {
    for (const { campaign, server, channel, clock } of waiting) {
      const key = `${campaign}/${clock}`;
      if (backoff.isWaiting(key)) continue;
      if (channel !== null && hasBot && !(await hasBot(server))) continue;
      const frontEnd = channel === null ? TERMINAL : DISCORD;
      const request = localRequest({ user: RUNNING_CLOCK_USER, frontEnd, server, channel });
      const outcome = await dispatch(app, request, { type: 'tick', campaign, clock, now });
      if (outcome.type === 'done') {
        backoff.reset(key);
        wake((outcome.queued ?? []).map(({ destination }) => destination));
      } else if (backoff.recordFailure(key) === 1) {
        // The refusal's own message is not logged, because it may contain a secret.
        const message = `A running clock of campaign ${campaign} could not move. It will be tried again.`;
        app.report(new StoreError(message), 'the running clock');
      }
      await nextTurn();
    }
  };
  await Promise.all(Array.from({ length: CONCURRENCY }, tickWaitingClocks));
}
