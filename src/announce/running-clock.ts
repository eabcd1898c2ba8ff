import { millisecondsInDay } from 'date-fns/constants';
import { z } from 'zod';
import { formatDate } from '../calendar/format.js';
import { firstDueTime, nextDueTime } from '../calendar/real-time.js';
import type { Campaign, RunningClock } from '../campaign/campaign.js';
import type { Character } from '../campaign/character.js';
import { clockOf, MAIN_CLOCK } from '../campaign/time/clocks.js';
import { advanceRunningClock, dayAfterTicks, upcomingDeaths } from '../campaign/time/running-clock.js';
import { pluralise } from '../common/index.js';
import type { ClockProgress } from '../store/clock-progress.js';
import { buttonKind } from '../toolkit/button.js';
import type { AnswerWithWrite, Context } from '../toolkit/context.js';
import type { Answer, Message } from '../toolkit/outcome.js';
import { fateLine } from '../views/characters/fates.js';
import { secretReply } from '../views/replies.js';
import { describeTimeBetween } from '../views/time/party-dates.js';
import { advanceMessages } from './advance.js';
import { toEachGm } from './secrets.js';

/** Warns the GMs of the deaths in `upcoming`. `warned` holds the keys of those that they have already been told of. */
export function deathWarningMessages(
  campaign: Campaign,
  upcoming: ReadonlyMap<string, Character>,
  warned: ClockProgress['warned'] = [],
): Message[] {
  const unwarned = [...upcoming].flatMap(([key, character]) => (warned.includes(key) ? [] : character));
  const note =
    'The clock will not stop first, and the fate will stay secret. You can move the day with /fate set, or stop the clock with /time auto off:true.';
  return toEachGm(undefined, campaign, (mayKnowFate) => {
    const lines = unwarned.filter(mayKnowFate).map((character) => fateLine(campaign, character));
    return lines.length > 0
      ? secretReply(campaign, 'A character will soon die of old age', [...lines, { note }])
      : undefined;
  });
}

export const MAKE_UP_BUTTON = buttonKind('makeup', { clock: z.string(), missed: z.coerce.number() });

export function runClock(
  context: Context,
  before: Campaign,
  running: RunningClock,
  last: ClockProgress,
  ticks: number,
): AnswerWithWrite {
  const { clock } = last;
  const { advance, days, owed, held } = advanceRunningClock(before, clock, running, last.owed, ticks);
  const after = advance?.campaign ?? before;
  const messages = advance ? advanceMessages(context, advance, 'running') : [];
  const isQuiet = messages.every(({ to }) => to !== 'table');
  const quietDays = { type: 'quietDays', days, daysByClock: { [clock]: days } } as const;
  const change = advance && isQuiet ? { ...advance, action: quietDays } : advance;
  const upcoming = upcomingDeaths(after, running, clock, owed);
  return {
    write: { type: 'tick', progress: { ...last, owed, held, warned: [...upcoming.keys()] }, change },
    messages: [...messages, ...deathWarningMessages(after, upcoming, last.warned)],
  };
}

/** Asks the GMs before adding game time for a long outage, as the computer's date may be wrong or play has stopped. */
function askAboutMissedDays(
  campaign: Campaign,
  running: RunningClock,
  last: ClockProgress,
  now: number,
): AnswerWithWrite {
  const { calendar, gms } = campaign;
  const { id, name, today } = clockOf(campaign, last.clock);
  const realDays = Math.floor((now - last.due) / millisecondsInDay);
  const missed = Math.floor(realDays / running.every) + 1;
  const gap = describeTimeBetween(calendar, today, dayAfterTicks(calendar, today, running, missed));
  const reply = secretReply(campaign, 'Make up the missed time?', [
    `${id === MAIN_CLOCK ? 'The main clock' : name} has not run for ${pluralise(realDays, 'real day')}. Either the bot was down, or its computer has the wrong date.`,
    `The clock runs on from ${formatDate(calendar, today)}. To add the ${gap} that it missed, press the button. Otherwise do nothing.`,
  ]);
  const button = MAKE_UP_BUTTON.button(campaign, { clock: id, missed }, 'Make it up', 'danger');
  return {
    write: { type: 'tick', progress: { ...last, due: firstDueTime(running, now), missed } },
    messages: [{ to: 'gms', users: gms, reply: { ...reply, buttons: [button] } }],
  };
}

const MAX_GAP_DAYS = 30;

/** Advances a clock that runs by itself, once for each scheduled move up to `now`, a real time in milliseconds. */
export function tickClock(context: Context, clock: string, now: number): Promise<Answer> {
  return context.change((campaign): AnswerWithWrite => {
    const running = campaign.running[clock];
    const progress = context.progressOf(campaign, clock);
    if (!running || !progress) return { messages: [] };
    if (now - progress.due > MAX_GAP_DAYS * millisecondsInDay)
      return askAboutMissedDays(campaign, running, progress, now);
    if (progress.due - now > (running.every + 1) * millisecondsInDay) {
      // The computer's date has gone back, so we restart the schedule and forget any time that seemed to be missed.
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
