import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';

/**
 * This thread kills the worker if it uses too much memory or the bot has exited. The worker's main thread may be too
 * busy to notice. The heap limit is not enough, because V8 ignores it while parsing JSON, and buffers are outside it.
 */

/** `bot` is the bot's process id. If the bot dies, the system gives the worker a different parent id. */
const { bot, maxBytes }: { bot: number; maxBytes: number } = workerData;

setInterval(() => {
  const isTooLarge = process.memoryUsage.rss() > maxBytes;
  // This tells the bot why the worker died. `process.stderr` would have to wait for the busy main thread.
  if (isTooLarge) writeSync(2, 'out of memory\n');
  if (isTooLarge || process.ppid !== bot) process.kill(process.pid, 'SIGKILL');
}, 5);
