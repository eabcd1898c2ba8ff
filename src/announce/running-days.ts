import { millisecondsInDay } from 'date-fns/constants';
import { z } from 'zod';
import { addYears } from '../calendar/arithmetic.js';
import type { Day } from '../calendar/calendar.js';
import { formatDate } from '../calendar/format.js';
import { dueAfter, firstDue } from '../calendar/real-time.js';
import type { Advance } from '../campaign/advance.js';
import { advanceClocks, waitingOn } from '../campaign/advance.js';
import type { Campaign } from '../campaign/campaign.js';
import type { Running } from '../campaign/clocks.js';
import { clockOf, MAIN, stepsFrom } from '../campaign/clocks.js';
import { tableView } from '../campaign/table-view.js';
import { counted } from '../format.js';
import { LIMITS } from '../limits.js';
import type { ReplyButton } from '../reply.js';
import type { Changed } from '../runtime/write.js';
import type { Tick } from '../store/clock-progress.js';
import type { Button } from '../toolkit/button.js';
import { buttonKind, defineButton, refuseStale } from '../toolkit/button.js';
import type { Context } from '../toolkit/context.js';
import type { Answer, Message } from '../toolkit/outcome.js';
import { toCaller } from '../toolkit/outcome.js';
import { describeGap } from '../views/chronicle.js';
import { publicReply, secretReply } from '../views/frames.js';
import { clockLine } from '../views/parties.js';
import { chronicleMessages } from './chronicle.js';
import { deathsNear, warningOf } from './death-warnings.js';

const LONGEST_GAP_DAYS = 30;
const MAKE_UP = buttonKind('makeup', { clock: z.string(), missed: z.coerce.number() });

function moveOn(context: Context, before: Campaign, clock: string, target: Day): [Advance, Message[]] {
  const advance = advanceClocks(before, [{ clock, target }], 'running');
  const messages = chronicleMessages(context, advance, 'running');
  const days = clockOf(advance.campaign, clock).today - clockOf(before, clock).today;
  const isQuiet = messages.every(({ to }) => to !== 'table');
  return [isQuiet ? { ...advance, action: { type: 'quietDays', days } } : advance, messages];
}

/** Adds some moves to what a clock owes, and passes as many of those days as it can. */
function passDays(context: Context, before: Campaign, running: Running, last: Tick, moves: number): Changed {
  const { calendar } = before;
  const { clock } = last;
  const { today } = clockOf(before, clock);
  const furthest = Math.min(addYears(calendar, today, LIMITS.yearsAtOnce), calendar.year(LIMITS.year).end - 1);
  const target = Math.min(stepsFrom(calendar, today + last.owed, running, moves), furthest);
  const canMove = target > today && waitingOn(before, clock).length === 0;
  const [change, messages] = canMove ? moveOn(context, before, clock, target) : [undefined, []];

  const after = change?.campaign ?? before;
  const owed = target - clockOf(after, clock).today;
  const held = owed > 0 && waitingOn(after, clock).length > 0;
  const near = deathsNear(after, running, clock, owed);
  return {
    write: { type: 'tick', tick: { ...last, owed, held, warned: [...near.keys()] }, change },
    messages: [...messages, ...warningOf(after, near, last.warned)],
  };
}

/** A long gap may be a fault of the host's clock, or a table that has stopped playing. So the GMs decide. */
function askAboutGap(campaign: Campaign, running: Running, last: Tick, now: number): Changed {
  const { calendar, gms } = campaign;
  const { id, name, today } = clockOf(campaign, last.clock);
  const realDays = Math.floor((now - last.due) / millisecondsInDay);
  const missed = Math.floor(realDays / running.every) + 1;
  const gap = describeGap(calendar, today, stepsFrom(calendar, today, running, missed));
  const reply = secretReply(campaign, 'Make up the missed time?', [
    `${id === MAIN ? 'The main clock' : name} has not run for ${counted(realDays, 'real day')}. Either the bot was down, or its computer has the wrong date.`,
    `The clock runs on from ${formatDate(calendar, today)}. To add the ${gap} that it missed, press the button. Otherwise do nothing.`,
  ]);
  const button: ReplyButton = { id: MAKE_UP.id(campaign, { clock: id, missed }), label: 'Make it up', style: 'danger' };
  return {
    write: { type: 'tick', tick: { ...last, due: firstDue(running, now), missed } },
    messages: [{ to: 'gms', users: gms, reply: { ...reply, buttons: [button] } }],
  };
}

/** One turn of a running clock, at a real time. */
export function tick(context: Context, clock: string, now: number): Promise<Answer> {
  return context.change((campaign): Changed => {
    const running = campaign.running[clock];
    const last = context.tickOf(campaign, clock);
    if (!running || !last) return { messages: [] };
    if (now - last.due > LONGEST_GAP_DAYS * millisecondsInDay) return askAboutGap(campaign, running, last, now);
    if (last.due - now > (running.every + 1) * millisecondsInDay) {
      // The host's clock has gone back, so any gap that it showed was not real.
      return { write: { type: 'tick', tick: { ...last, due: firstDue(running, now), missed: 0 } }, messages: [] };
    }
    if (last.due > now && !last.held) return { write: { type: 'tick', tick: last }, messages: [] };

    let { due } = last;
    let moves = 0;
    for (; due <= now; moves++) due = dueAfter(running, due);
    return passDays(context, campaign, running, { ...last, due }, moves);
  });
}

export const makeUpButton: Button = defineButton(MAKE_UP, 'gm', ({ clock, missed }, context) =>
  context.change((campaign) => {
    const running = campaign.running[clock];
    const last = context.tickOf(campaign, clock);
    if (!running || last?.missed !== missed) refuseStale('that time has been made up, or the clock has been set again');
    const { write, messages } = passDays(context, campaign, running, { ...last, missed: 0 }, missed);
    const table = tableView(write?.type === 'tick' ? (write.change?.campaign ?? campaign) : campaign, clock);
    const reply = publicReply(table, 'The missed time is made up', [clockLine(table, table.clock)]);
    return { write, messages: [toCaller(reply), ...messages] };
  }),
);
