import { writeSync } from 'node:fs';
import { LIMITS } from '../limits.js';

/**
 * A thread of the worker, which ends it when it grows too large. The limit on its heap is not enough: V8 does not
 * look at that while it parses JSON, and buffers are outside the heap.
 */
setInterval(() => {
  if (process.memoryUsage.rss() <= LIMITS.workerMiB * 2 ** 20) return;
  // This tells the main process why. A thread's own stderr would wait for the busy main thread.
  writeSync(2, 'out of memory\n');
  process.kill(process.pid, 'SIGKILL');
}, 5);
