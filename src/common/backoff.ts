/** Tracks exponential back-off for each key. The delay doubles with each failure in a row, up to `maxMs`. */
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
