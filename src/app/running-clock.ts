import { addDuration, addYears } from '../calendar/arithmetic.js';
import type { Calendar, Day } from '../calendar/calendar.js';
import { dueAfter } from '../calendar/real-time.js';
import type { Campaign } from '../campaign/campaign.js';
import type { Advance } from '../campaign/clock.js';
import { advanceClocks, waitingOn } from '../campaign/clock.js';
import type { Running } from '../campaign/clocks.js';
import { clockOf } from '../campaign/clocks.js';
import { fatedDay } from '../campaign/mortality/fate.js';
import { LIMITS } from '../limits.js';
import type { Tick } from '../store/ticks.js';
import { loadTick } from '../store/ticks.js';
import { fateLine } from '../views/fates.js';
import { secretReply } from '../views/frames.js';
import { chronicleMessages } from './chronicle.js';
import type { Context } from './context.js';
import type { Answer, Message } from './outcome.js';
import type { App } from './request.js';

const WARNING_DAYS = 7;

function stepsFrom(calendar: Calendar, from: Day, { by }: Running, steps: number): Day {
  let day = from;
  for (let step = 0; step < steps && Math.abs(calendar.yearOn(day).year) <= LIMITS.year; step++)
    day = addDuration(calendar, day, by);
  return day;
}

/** Tells the GMs, once, of each player's death that is within a game week, or a real week of running. */
function warnings(campaign: Campaign, running: Running, { clock, owed, warned }: Tick): [Message[], string[]] {
  const { calendar, characters, gms } = campaign;
  const { today } = clockOf(campaign, clock);
  const horizon = Math.max(
    today + WARNING_DAYS,
    stepsFrom(calendar, today + owed, running, Math.ceil(WARNING_DAYS / running.every)),
  );
  const near = characters
    .filter(
      ({ party, hidden, kind, mortality }) =>
        party === clock && !hidden && kind !== 'npc' && mortality.kind === 'deathAge',
    )
    .map((character) => ({ character, day: fatedDay(campaign, character) ?? Number.POSITIVE_INFINITY }))
    .filter(({ day }) => day <= horizon)
    .map(({ character, day }) => ({ character, key: `${character.id}/${day}` }));
  const fresh = near.filter(({ key }) => !warned.includes(key));
  const reply = secretReply(campaign, 'The running clock nears a death', [
    ...fresh.map(({ character }) => fateLine(campaign, character)),
    {
      note: 'It will not stop first, and the seal will stay shut. /fate set moves the day, and /time auto off:true stops the clock.',
    },
  ]);
  return [fresh.length > 0 ? [{ to: 'gms', users: gms, reply }] : [], near.map(({ key }) => key)];
}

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
    const [toWarn, warned] = warnings(after, running, next);
    return { write: { type: 'tick', tick: { ...next, warned }, change }, messages: [...messages, ...toWarn] };
  });
}
