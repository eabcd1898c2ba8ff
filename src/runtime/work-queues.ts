import { setImmediate as nextTurn } from 'node:timers/promises';

/** Lines of work, each with a key. Work in one line is done in order, and never waits for another line. */
export class WorkQueues {
  private readonly queues = new Map<string | number, { last: Promise<unknown>; length: number }>();

  /** How many jobs are in a queue, counting the one that is running. */
  lengthOf(key: string | number): number {
    return this.queues.get(key)?.length ?? 0;
  }

  async run<Result>(key: string | number, work: () => Result | Promise<Result>): Promise<Result> {
    const queue = this.queues.get(key) ?? { last: Promise.resolve(), length: 0 };
    this.queues.set(key, queue);
    // The event loop goes round between two jobs, so that a long queue does not keep new arrivals out.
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
