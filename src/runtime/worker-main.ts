import { Worker as Thread } from 'node:worker_threads';
import { commands } from '../../commands/index.js';
import { LIMITS } from '../common/index.js';
import { loggable } from '../log.js';
import { openDatabase } from '../store/database.js';
import { createApp } from './app.js';
import { dispatch } from './dispatch.js';
import { memoizeLookups } from './run-in-worker.js';
import type { WorkerJob, WorkerMessage } from './worker.js';

/** This is the entry point of the worker process. It runs whole requests, on its own database connection. */

function sendToParent(message: WorkerMessage): void {
  process.send?.(message);
}

const app = createApp(openDatabase(process.argv[2] ?? ''), commands, (error, failed) =>
  sendToParent({ failed, error: loggable(error) }),
);

const workerData = { bot: Number(process.argv[3]), maxBytes: LIMITS.workerMiB * 2 ** 20 };
new Thread(new URL('watchdog.js', import.meta.url), { workerData }).unref();

process.on('message', async ({ request, input, lookedUp }: WorkerJob) => {
  const outcome = await dispatch(app, { ...request, ...memoizeLookups(undefined, new Map(lookedUp)) }, input);
  sendToParent({ outcome, needsRestart: process.memoryUsage.rss() > (LIMITS.workerMiB / 3) * 2 ** 20 });
});
process.on('disconnect', () => process.exit());
// Ctrl-C signals the whole process group. The worker ignores it, as the main process ends it once the job is done.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
