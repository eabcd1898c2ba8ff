import { type ChildProcess, fork } from 'node:child_process';
import { LIMITS } from '../limits.js';
import { loggable } from '../log.js';
import type { Outcome } from './outcome.js';
import type { CommandRequest, Input, Lookups } from './request.js';

/** A request in a form that can be sent to another process. */
export interface Job {
  readonly request: Omit<CommandRequest, keyof Lookups>;
  readonly input: Input;
  /** What Discord said when the main process asked, since the worker cannot ask. */
  readonly lookedUp: ReadonlyMap<string, boolean>;
}

/** A worker that is `spent` has grown so much that the next job should have a fresh one. */
export type WorkerMessage =
  { readonly outcome: Outcome; readonly spent: boolean } | { readonly failed: string; readonly error: object };

export interface Worker {
  /** One job at a time. It resolves with the limit that was passed, if the worker had to be ended. */
  run(job: Job): Promise<Outcome | 'time' | 'memory'>;
}

const IDLE_MS = 30_000;

/**
 * The worker is a process rather than a thread, because a thread that runs out of memory inside `JSON.parse` or SQLite
 * can take its whole process with it. It starts on first use, and ends when idle.
 */
export function createWorker(
  script: URL,
  databasePath: string,
  logFailure: (error: object, doing: string) => void,
  mostMs: number = LIMITS.workerSeconds * 1000,
): Worker {
  let child: ChildProcess | undefined;
  let idle: NodeJS.Timeout | undefined;
  const stop = (): void => {
    child?.kill('SIGKILL');
    child = undefined;
  };
  const start = (): ChildProcess => {
    const execArgv = [`--max-old-space-size=${LIMITS.workerHeapMiB}`, '--max-semi-space-size=4'];
    // Its output is dropped: what V8 prints when it runs out of memory can quote the data.
    const started = fork(script, [databasePath], { execArgv, serialization: 'advanced', stdio: 'ignore' });
    started.on('error', (error) => logFailure(loggable(error), 'running the worker'));
    return started;
  };
  process.on('exit', stop);

  return {
    run: (job) =>
      new Promise((resolve) => {
        clearTimeout(idle);
        const running = child?.connected ? child : start();
        child = running;
        let limit: 'time' | 'memory' = 'memory';
        const deadline = setTimeout(() => {
          limit = 'time';
          stop();
        }, mostMs);
        const finish = (result: Outcome | typeof limit): void => {
          clearTimeout(deadline);
          running.off('message', onMessage).off('close', onClose);
          idle = setTimeout(stop, IDLE_MS).unref();
          resolve(result);
        };
        const onClose = (): void => finish(limit);
        const onMessage = (message: WorkerMessage): void => {
          if ('failed' in message) logFailure(message.error, message.failed);
          else {
            finish(message.outcome);
            if (message.spent) stop();
          }
        };
        running.on('message', onMessage).on('close', onClose).send(job);
      }),
  };
}
