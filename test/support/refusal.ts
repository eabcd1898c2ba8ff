import { Refusal } from '../../src/common/refusal.js';

/** The result, or the refusal. Any other error is a crash, and fails the test. */
export function resultOrRefusal<Result>(work: () => Result): Result | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
