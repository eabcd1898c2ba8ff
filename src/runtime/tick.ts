import { millisecondsInDay } from 'date-fns/constants';
import { askAboutMissedDays, runClock } from '../announce/running-clock.js';
import { firstDueTime, nextDueTime } from '../calendar/real-time.js';
import type { AnswerWithWrite, Context } from '../toolkit/context.js';
import type { Answer } from '../toolkit/outcome.js';

const MAX_GAP_DAYS = 30;

/** Advances a running clock by the moves that have fallen due by `now`, which is a real time. */
export function tickClock(context: Context, clock: string, now: number): Promise<Answer> {
  return context.change((campaign): AnswerWithWrite => {
    const running = campaign.running[clock];
    const progress = context.progressOf(campaign, clock);
    if (!running || !progress) return { messages: [] };
    if (now - progress.due > MAX_GAP_DAYS * millisecondsInDay)
      return askAboutMissedDays(campaign, running, progress, now);
    if (progress.due - now > (running.every + 1) * millisecondsInDay) {
      // The host's clock has gone back, so any gap that it showed was not real.
      const reset = { ...progress, due: firstDueTime(running, now), missed: 0 };
      return { write: { type: 'tick', progress: reset }, messages: [] };
    }
    if (progress.due > now && !progress.held) return { write: { type: 'tick', progress }, messages: [] };

    let { due } = progress;
    let moves = 0;
    for (; due <= now; moves++) due = nextDueTime(running, due);
    return runClock(context, campaign, running, { ...progress, due }, moves);
  });
}
