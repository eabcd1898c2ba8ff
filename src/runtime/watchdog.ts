import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';

/**
 * A thread of the worker, which ends it when it grows too large, or when the bot is gone. The worker's own thread may be
 * too busy to notice either. The limit on its heap is not enough: V8 does not look at that while it parses JSON, and
 * buffers are outside the heap.
 */

/** `bot` is the bot's process id. A worker whose bot has died is given another parent. */
const { bot, maxBytes }: { bot: number; maxBytes: number } = workerData;

setInterval(() => {
  const isTooLarge = process.memoryUsage.rss() > maxBytes;
  // This tells the bot why. A thread's own stderr would wait for the busy main thread.
  if (isTooLarge) writeSync(2, 'out of memory\n');
  if (isTooLarge || process.ppid !== bot) process.kill(process.pid, 'SIGKILL');
}, 5);
