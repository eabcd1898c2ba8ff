import { commands } from '../commands/index.js';
import { dispatch } from './app/dispatch.js';
import { recalling } from './app/heavy.js';
import { createApp } from './app/request.js';
import type { Job, WorkerMessage } from './app/worker.js';
import { loggable } from './log.js';
import { openDatabase } from './store/database.js';

/** The worker's process. It runs whole requests, on a connection of its own to the database. */

function tell(message: WorkerMessage): void {
  process.send?.(message);
}

const app = createApp(openDatabase(process.argv[2] ?? ''), commands, (error, failed) =>
  tell({ failed, error: loggable(error) }),
);

process.on('message', async ({ request, input, lookedUp }: Job) => {
  tell({ outcome: await dispatch(app, { ...request, ...recalling(undefined, new Map(lookedUp)) }, input) });
});
process.on('disconnect', () => process.exit());
// A signal sent to the whole group is for the main process, which lets the job finish and then ends this one.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
