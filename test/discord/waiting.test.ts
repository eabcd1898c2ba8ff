import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '../../src/common/limits.js';
import { OutboxDrainer } from '../../src/discord/delivery/outbox-drainer.js';
import { createLogger } from '../../src/log.js';
import { runInWorker } from '../../src/runtime/run-in-worker.js';
import { undeliveredIn } from '../../src/store/outbox.js';
import { ALICE, BOB } from '../e2e/payloads.js';
import { openScene } from '../support/scene.js';
import { scratchFolder } from '../support/scratch.js';

test('a request that waits too long for the worker is told that the bot is busy, and is never run', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const { app, requestOf } = openScene(join(scratchFolder(), 'none.db'));
  const running = [];
  const worker = { run: () => new Promise((finish) => running.push(finish)) };
  const ask = (user: string) =>
    runInWorker(app, worker, {
      request: requestOf({ user }),
      input: { type: 'command', name: 'odds', raw: {} },
      lookedUp: new Map(),
    });
  const [first, second] = [ask(ALICE), ask(BOB)];
  await vi.advanceTimersByTimeAsync(LIMITS.secondsInQueue * 1000);
  expect(await second).toMatchObject({ type: 'refusal', message: expect.stringContaining('busy') });

  running[0]({ type: 'done' });
  expect(await first).toEqual({ type: 'done' });
  await vi.waitFor(() => expect(app.queues.lengthOf(`heavy ${BOB}`)).toBe(0));
  expect(running).toHaveLength(1);
});

test('a post is given up once Discord has failed for a day since its first failure', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const { app, run } = openScene(join(scratchFolder(), 'lifethread.db'));
  const { queued } = await run('/campaign start name:A rules:myworld date:1 March 1650');
  const tries = [];
  const poster = {
    sendEntry: async ({ destination }) => {
      if (destination.startsWith('user:')) return {};
      vi.setSystemTime(Date.now() + 13 * 3_600_000);
      throw new Error(`try ${tries.push(destination)}`);
    },
  };
  const drainer = new OutboxDrainer(app, await createLogger('silent'), poster, '1');
  await drainer.sendAndWait(queued, 10_000);
  expect(tries).toHaveLength(3);
  expect(undeliveredIn(app.db, 1)).toMatchObject([{ reason: 'expired' }]);
  drainer.stop();
});
