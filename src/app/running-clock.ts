import { addYears } from '../calendar/arithmetic.js';
import type { Day } from '../calendar/calendar.js';
import { dueAfter } from '../calendar/real-time.js';
import type { Campaign } from '../campaign/campaign.js';
import type { Advance } from '../campaign/clock.js';
import { advanceClocks, waitingOn } from '../campaign/clock.js';
import { clockOf, stepsFrom } from '../campaign/clocks.js';
import { LIMITS } from '../limits.js';
import { loadTick } from '../store/ticks.js';
import { chronicleMessages } from './chronicle.js';
import type { Context } from './context.js';
import { deathsNear, warningOf } from './death-warnings.js';
import type { Answer, Message } from './outcome.js';
import type { App } from './request.js';

function moveOn(context: Context, before: Campaign, clock: string, target: Day): [Advance, Message[]] {
  const advance = advanceClocks(before, [{ clock, target }], 'running');
  const messages = chronicleMessages(context, advance, 'running');
  const days = clockOf(advance.campaign, clock).today - clockOf(before, clock).today;
  const isQuiet = messages.every(({ to }) => to !== 'table');
  return [isQuiet ? { ...advance, action: { type: 'quietDays', days } } : advance, messages];
}

/** Adds the days that have fallen due to what a clock owes, and passes as many of them as it can. */
export function tick({ db }: App, context: Context, clock: string, now: number): Promise<Answer> {
  return context.change((before) => {
    const [running, last] = [before.running[clock], loadTick(db, before.id, clock)];
    if (!running || !last || (last.due > now && !last.held)) return { messages: [] };
    let [due, steps] = [last.due, 0];
    for (; due <= now; steps++) due = dueAfter(running, due);

    const { calendar } = before;
    const { today } = clockOf(before, clock);
    const furthest = Math.min(addYears(calendar, today, LIMITS.yearsAtOnce), calendar.year(LIMITS.year).end - 1);
    const target = Math.min(stepsFrom(calendar, today + last.owed, running, steps), furthest);
    const canMove = target > today && waitingOn(before, clock).length === 0;
    const [change, messages] = canMove ? moveOn(context, before, clock, target) : [undefined, []];

    const after = change?.campaign ?? before;
    const owed = target - clockOf(after, clock).today;
    const next = { ...last, due, owed, held: owed > 0 && waitingOn(after, clock).length > 0 };
    const near = deathsNear(after, running, clock, owed);
    return {
      write: { type: 'tick', tick: { ...next, warned: [...near.keys()] }, change },
      messages: [...messages, ...warningOf(after, near, last.warned)],
    };
  });
}
