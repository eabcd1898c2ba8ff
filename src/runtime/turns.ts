import { setImmediate as nextTurn } from 'node:timers/promises';

/** Lines of work, each with a key. Work in one line is done in order, and never waits for another line. */
export class WorkQueues {
  private readonly lines = new Map<string | number, { last: Promise<unknown>; length: number }>();

  /** How many jobs are in a queue, counting the one that is running. */
  lengthOf(key: string | number): number {
    return this.lines.get(key)?.length ?? 0;
  }

  async take<Result>(key: string | number, work: () => Result | Promise<Result>): Promise<Result> {
    const line = this.lines.get(key) ?? { last: Promise.resolve(), length: 0 };
    this.lines.set(key, line);
    // The event loop goes round between two jobs, so that a long queue does not keep new arrivals out.
    const ready = line.length === 0 ? line.last : line.last.then(() => nextTurn());
    const result = ready.then(work);
    line.length++;
    line.last = result.catch(() => undefined);
    try {
      return await result;
    } finally {
      line.length--;
      if (line.length === 0) this.lines.delete(key);
    }
  }
}
