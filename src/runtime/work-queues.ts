import { setImmediate as nextTurn } from 'node:timers/promises';

/** Keeps one queue of jobs for each key. Jobs with the same key run in order, and never wait for other keys. */
export class WorkQueues {
  private readonly queues = new Map<string | number, { last: Promise<unknown>; length: number }>();

  /** Counts the jobs in a queue, including the one that is running. */
  lengthOf(key: string | number): number {
    return this.queues.get(key)?.length ?? 0;
  }

  async run<Result>(key: string | number, work: () => Result | Promise<Result>): Promise<Result> {
    const queue = this.queues.get(key) ?? { last: Promise.resolve(), length: 0 };
    this.queues.set(key, queue);
    // Yield to the event loop between jobs, so that a long queue does not block new requests.
    const ready = queue.length === 0 ? queue.last : queue.last.then(() => nextTurn());
    const result = ready.then(work);
    queue.length++;
    queue.last = result.catch(() => undefined);
    try {
      return await result;
    } finally {
      queue.length--;
      if (queue.length === 0) this.queues.delete(key);
    }
  }
}
