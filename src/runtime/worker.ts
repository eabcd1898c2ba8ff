import type { ChildProcess } from 'node:child_process';
import { LIMITS } from '../common/index.js';
import { loggable } from '../log.js';
import type { Outcome } from '../toolkit/outcome.js';
import type { CommandRequest, DiscordLookups } from '../toolkit/request.js';
import type { RequestInput } from './input.js';

/** A request in a form that can be sent to another process. */
export interface WorkerJob {
  readonly request: Omit<CommandRequest, keyof DiscordLookups>;
  readonly input: RequestInput;
  /** What Discord said when the main process asked, since the worker cannot ask. */
  readonly lookedUp: ReadonlyMap<string, boolean>;
}

/** `needsRestart` means that the worker uses so much memory that the next job should get a new one. */
export type WorkerMessage =
  { readonly outcome: Outcome; readonly needsRestart: boolean } | { readonly failed: string; readonly error: object };

/** Why the worker ended with a job unfinished: it passed one of its limits, or it died of something else. */
export type WorkerExitReason = 'time' | 'memory' | 'crash';

export interface Worker {
  /** Runs one job. The caller must wait for it to end before giving another. */
  run(job: WorkerJob): Promise<Outcome | WorkerExitReason>;
  /** Ends the process, if it is running. The next job starts another. */
  stop(): void;
}

/** Matches what V8 prints when the heap is full. `watchdog.ts` prints the same. */
const OUT_OF_MEMORY = /out of memory|invalid (array length|size error)/i;

const IDLE_MS = 30_000;

/**
 * Runs heavy requests in a second process, which starts on first use and ends when idle. A thread that ran out of
 * memory inside `JSON.parse` or SQLite could take its whole process with it.
 */
export function createWorker(
  databasePath: string,
  logFailure: (error: object, doing: string) => void,
  script: URL = new URL('worker-main.js', import.meta.url),
): Worker {
  let child: ChildProcess | undefined;
  let idleTimer: NodeJS.Timeout | undefined;
  const stop = (): void => {
    child?.kill('SIGKILL');
    child = undefined;
  };
  const start = (): ChildProcess => {
    const execArgv = [`--max-old-space-size=${LIMITS.workerHeapMiB}`, '--max-semi-space-size=4'];
    const started = process.getBuiltinModule('node:child_process').fork(script, [databasePath, String(process.pid)], {
      execArgv,
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    // What the worker prints can quote the data, so it is searched but never logged.
    started.stderr?.resume();
    started.on('error', (error) => logFailure(loggable(error), 'running the worker'));
    return started;
  };
  process.on('exit', stop);

  return {
    stop,
    run: (job) =>
      new Promise((resolve) => {
        clearTimeout(idleTimer);
        const running = child?.connected ? child : start();
        child = running;
        let exitReason: WorkerExitReason = 'crash';
        const deadline = setTimeout(() => {
          exitReason = 'time';
          stop();
        }, LIMITS.workerSeconds * 1000);
        const onStderr = (printed: Buffer): void => {
          if (OUT_OF_MEMORY.test(String(printed))) exitReason = 'memory';
        };
        const finish = (result: Outcome | WorkerExitReason): void => {
          clearTimeout(deadline);
          running.off('message', onMessage).off('close', onClose);
          running.stderr?.off('data', onStderr);
          idleTimer = setTimeout(stop, IDLE_MS).unref();
          resolve(result);
        };
        const onClose = (exitCode: number | null, signal: string | null): void => {
          logFailure({ name: 'WorkerEnded', end: exitReason, exitCode, signal }, 'running the worker');
          finish(exitReason);
        };
        const onMessage = (message: WorkerMessage): void => {
          if ('failed' in message) logFailure(message.error, message.failed);
          else {
            finish(message.outcome);
            if (message.needsRestart) stop();
          }
        };
        running.stderr?.on('data', onStderr);
        running.on('message', onMessage).on('close', onClose).send(job);
      }),
  };
}
