/**
 * Exponential back-off for jobs that each have a key. A job rests after a failure, twice as long each time in a row.
 */
export class Backoff<Key> {
  private readonly failing = new Map<Key, { readonly failures: number; readonly until: number }>();

  constructor(
    private readonly firstMs: number,
    private readonly longestMs: number,
  ) {}

  isResting(key: Key): boolean {
    return performance.now() < (this.failing.get(key)?.until ?? 0);
  }

  /** Returns how many times in a row the job has now failed. */
  noteFailure(key: Key): number {
    const earlier = this.failing.get(key)?.failures ?? 0;
    const restMs = Math.min(this.firstMs * 2 ** earlier, this.longestMs);
    this.failing.set(key, { failures: earlier + 1, until: performance.now() + restMs });
    return earlier + 1;
  }

  forget(key: Key): void {
    this.failing.delete(key);
  }
}
