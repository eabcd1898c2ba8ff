import { setTimeout as sleep } from 'node:timers/promises';
import type { App } from '../runtime/app.js';

/** Runs `work` now, and again after each pause. Of several failures in a row, only the first is logged. */
export async function repeatForever(
  app: Pick<App, 'report'>,
  doing: string,
  pauseMs: number,
  work: () => unknown,
): Promise<never> {
  let wasFailing = false;
  for (;;) {
    try {
      await work();
      wasFailing = false;
    } catch (error) {
      if (!wasFailing) app.report(error, doing);
      wasFailing = true;
    }
    await sleep(pauseMs, undefined, { ref: false });
  }
}
