/**
 * Exponential back-off for jobs that each have a key. A job rests after a failure, twice as long each time in a row.
 */
export class Backoff<Key> {
  private readonly failing = new Map<Key, { readonly failures: number; readonly until: number }>();

  constructor(
    private readonly firstMs: number,
    private readonly maxMs: number,
  ) {}

  isWaiting(key: Key): boolean {
    return performance.now() < (this.failing.get(key)?.until ?? 0);
  }

  /** Returns how many times in a row the job has now failed. */
  recordFailure(key: Key): number {
    const earlier = this.failing.get(key)?.failures ?? 0;
    const delayMs = Math.min(this.firstMs * 2 ** earlier, this.maxMs);
    this.failing.set(key, { failures: earlier + 1, until: performance.now() + delayMs });
    return earlier + 1;
  }

  reset(key: Key): void {
    this.failing.delete(key);
  }
}
