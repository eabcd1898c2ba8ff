import { markWorkerAvailable } from '../common/index.js';
import type { Database } from '../store/database.js';
import type { Command } from '../toolkit/command.js';
import { WorkQueues } from './work-queues.js';
import type { Worker } from './worker.js';

/** Holds the services that every request needs, whichever front end it comes from. */
export interface App {
  readonly db: Database;
  readonly commands: readonly Command[];
  readonly queues: WorkQueues;
  readonly worker?: Worker;
  /** The real time, in milliseconds since 1970. */
  now(): number;
  /** Logs a failure that is not the user's doing. */
  report(error: unknown, doing: string): void;
}

export function createApp(db: Database, commands: App['commands'], report: App['report'], worker?: Worker): App {
  if (worker) markWorkerAvailable();
  // A database that will not open throws the same error at everyone, and once is enough to log it.
  const logged = new WeakSet<Error>();
  const reportOnce = (error: unknown, doing: string): void => {
    if (error instanceof Error && logged.has(error)) return;
    if (error instanceof Error) logged.add(error);
    report(error, doing);
  };
  return { db, commands, report: reportOnce, worker, queues: new WorkQueues(), now: Date.now };
}

/** Runs work that must not stop its caller. If the work fails, this logs the error and returns undefined. */
export async function tryOrReport<Result>(
  app: App,
  doing: string,
  work: () => Result | Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    app.report(error, doing);
    return undefined;
  }
}
