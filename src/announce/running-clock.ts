import { millisecondsInDay } from 'date-fns/constants';
import { z } from 'zod';
import { addYears } from '../calendar/arithmetic.js';
import type { Day } from '../calendar/calendar.js';
import { formatDate } from '../calendar/format.js';
import { firstDueTime } from '../calendar/real-time.js';
import type { Campaign, RunningClock } from '../campaign/campaign.js';
import type { Character } from '../campaign/character.js';
import { fatedDay } from '../campaign/mortality/fate.js';
import { type Advance, advanceClocks, charactersBlocking } from '../campaign/time/advance.js';
import { clockOf, dayAfterTicks, MAIN_CLOCK } from '../campaign/time/clocks.js';
import { counted } from '../format.js';
import { LIMITS } from '../limits.js';
import type { ReplyButton } from '../reply.js';
import { hasSealedFate } from '../rules/way-of-dying.js';
import type { ClockProgress } from '../store/clock-progress.js';
import { buttonKind } from '../toolkit/button.js';
import type { AnswerWithWrite, Context } from '../toolkit/context.js';
import type { Message } from '../toolkit/outcome.js';
import { fateLine } from '../views/characters/fates.js';
import { secretReply } from '../views/frames.js';
import { describeGap } from '../views/time/whereabouts.js';
import { advanceMessages } from './advance.js';
import { toEachGm } from './secrets.js';

const WARNING_DAYS = 7;

/** Finds the players' characters who will die within a game week or a real week. Each key identifies a death. */
export function upcomingDeaths(
  campaign: Campaign,
  running: RunningClock,
  clock: string,
  owed: number = 0,
): Map<string, Character> {
  const { calendar, characters } = campaign;
  const { today } = clockOf(campaign, clock);
  const horizon = Math.max(
    today + WARNING_DAYS,
    dayAfterTicks(calendar, today + owed, running, Math.ceil(WARNING_DAYS / running.every)),
  );
  const near = characters
    .filter(({ party, hidden, kind }) => (campaign.together || party === clock) && !hidden && kind !== 'npc')
    .filter(hasSealedFate)
    .map((character) => ({ character, day: fatedDay(campaign, character) ?? Number.POSITIVE_INFINITY }))
    .filter(({ day }) => day <= horizon);
  return new Map(near.map(({ character, day }) => [`${character.id}/${day}`, character]));
}

/** Tells the GMs of those deaths that they have not been warned of yet. */
export function deathWarningMessages(
  campaign: Campaign,
  near: ReadonlyMap<string, Character>,
  warned: ClockProgress['warned'] = [],
): Message[] {
  const unwarned = [...near].flatMap(([key, character]) => (warned.includes(key) ? [] : character));
  const note =
    'It will not stop first, and the seal will stay shut. /fate set moves the day, and /time auto off:true stops the clock.';
  return toEachGm(undefined, campaign, (mayKnowFate) => {
    const lines = unwarned.filter(mayKnowFate).map((character) => fateLine(campaign, character));
    return lines.length > 0
      ? secretReply(campaign, 'The running clock nears a death', [...lines, { note }])
      : undefined;
  });
}

export const MAKE_UP_BUTTON = buttonKind('makeup', { clock: z.string(), missed: z.coerce.number() });

function advanceRunningClock(context: Context, before: Campaign, clock: string, target: Day): [Advance, Message[]] {
  const advance = advanceClocks(before, [{ clock, target }], 'running');
  const messages = advanceMessages(context, advance, 'running');
  const days = clockOf(advance.campaign, clock).today - clockOf(before, clock).today;
  const isQuiet = messages.every(({ to }) => to !== 'table');
  return [
    isQuiet ? { ...advance, action: { type: 'quietDays', days, daysByClock: { [clock]: days } } } : advance,
    messages,
  ];
}

/** Moves a running clock `moves` times, plus any days that it owes. If a check stops it, it owes the rest. */
export function runClock(
  context: Context,
  before: Campaign,
  running: RunningClock,
  last: ClockProgress,
  moves: number,
): AnswerWithWrite {
  const { calendar } = before;
  const { clock } = last;
  const { today } = clockOf(before, clock);
  const furthest = Math.min(addYears(calendar, today, LIMITS.yearsAtOnce), calendar.year(LIMITS.year).end - 1);
  const target = Math.min(dayAfterTicks(calendar, today + last.owed, running, moves), furthest);
  const canMove = target > today && charactersBlocking(before, clock).length === 0;
  const [change, messages] = canMove ? advanceRunningClock(context, before, clock, target) : [undefined, []];

  const after = change?.campaign ?? before;
  const owed = target - clockOf(after, clock).today;
  const held = owed > 0 && charactersBlocking(after, clock).length > 0;
  const near = upcomingDeaths(after, running, clock, owed);
  return {
    write: { type: 'tick', progress: { ...last, owed, held, warned: [...near.keys()] }, change },
    messages: [...messages, ...deathWarningMessages(after, near, last.warned)],
  };
}

/** Asks the GMs whether to make up a long gap. The host's clock may be wrong, or the group may have stopped playing. */
export function askAboutGap(
  campaign: Campaign,
  running: RunningClock,
  last: ClockProgress,
  now: number,
): AnswerWithWrite {
  const { calendar, gms } = campaign;
  const { id, name, today } = clockOf(campaign, last.clock);
  const realDays = Math.floor((now - last.due) / millisecondsInDay);
  const missed = Math.floor(realDays / running.every) + 1;
  const gap = describeGap(calendar, today, dayAfterTicks(calendar, today, running, missed));
  const reply = secretReply(campaign, 'Make up the missed time?', [
    `${id === MAIN_CLOCK ? 'The main clock' : name} has not run for ${counted(realDays, 'real day')}. Either the bot was down, or its computer has the wrong date.`,
    `The clock runs on from ${formatDate(calendar, today)}. To add the ${gap} that it missed, press the button. Otherwise do nothing.`,
  ]);
  const button: ReplyButton = {
    id: MAKE_UP_BUTTON.id(campaign, { clock: id, missed }),
    label: 'Make it up',
    style: 'danger',
  };
  return {
    write: { type: 'tick', progress: { ...last, due: firstDueTime(running, now), missed } },
    messages: [{ to: 'gms', users: gms, reply: { ...reply, buttons: [button] } }],
  };
}
