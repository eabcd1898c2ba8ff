import { onTestFinished } from 'vitest';
import { LIMITS } from '../../src/common/limits.js';

/** Changes some limits, in this process, until the test ends. */
export function setLimits(changed: Partial<Record<keyof typeof LIMITS, number>>) {
  const usual = { ...LIMITS };
  Object.assign(LIMITS, changed);
  onTestFinished(() => void Object.assign(LIMITS, usual));
}
