import { millisecondsInDay } from 'date-fns/constants';
import { askAboutGap, passDays } from '../announce/running-days.js';
import { dueAfter, firstDue } from '../calendar/real-time.js';
import type { Context } from '../toolkit/context.js';
import type { Answer } from '../toolkit/outcome.js';
import type { AnswerWithWrite } from '../toolkit/write.js';

const LONGEST_GAP_DAYS = 30;

/** One turn of a running clock, at a real time. */
export function tickClock(context: Context, clock: string, now: number): Promise<Answer> {
  return context.change((campaign): AnswerWithWrite => {
    const running = campaign.running[clock];
    const last = context.progressOf(campaign, clock);
    if (!running || !last) return { messages: [] };
    if (now - last.due > LONGEST_GAP_DAYS * millisecondsInDay) return askAboutGap(campaign, running, last, now);
    if (last.due - now > (running.every + 1) * millisecondsInDay) {
      // The host's clock has gone back, so any gap that it showed was not real.
      return { write: { type: 'tick', progress: { ...last, due: firstDue(running, now), missed: 0 } }, messages: [] };
    }
    if (last.due > now && !last.held) return { write: { type: 'tick', progress: last }, messages: [] };

    let { due } = last;
    let moves = 0;
    for (; due <= now; moves++) due = dueAfter(running, due);
    return passDays(context, campaign, running, { ...last, due }, moves);
  });
}
