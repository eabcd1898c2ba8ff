import type { Day } from '../calendar/calendar.js';
import type { Campaign } from '../campaign/campaign.js';
import { characterById } from '../campaign/cast.js';
import { isPublicNews } from '../campaign/event-types.js';
import type { StoppingPolicy } from '../campaign/mortality/way-of-dying.js';
import { tableView } from '../campaign/table-view.js';
import { type Advance, type ClockAdvance, catchUpAfter, withCatchUp } from '../campaign/time/advance.js';
import { clockOf } from '../campaign/time/clocks.js';
import { isPublicFiring } from '../campaign/time/reminders.js';
import { withButtons, withPings } from '../reply.js';
import type { AnswerWithWrite, Context } from '../toolkit/context.js';
import { type Message, toCaller, toTable } from '../toolkit/outcome.js';
import {
  advanceReply,
  livingMembersOf,
  membersWithNewAge,
  type PublicAdvance,
  secretAdvanceReply,
} from '../views/news/advance.js';
import { isDeath } from '../views/news/events.js';
import { secretReply } from '../views/replies.js';
import { whoSetReminders } from './announce.js';
import { continueButton, verifyButtons, withCheckPings } from './buttons.js';
import { withoutHouseDice, withShortNpcDeaths } from './news-filters.js';
import { secretMessagesOf } from './secrets.js';

function advanceWithoutSecrets({ stop, ...move }: ClockAdvance, today: Day, stopPolicy: StoppingPolicy): PublicAdvance {
  if (stop === 'secret') return { ...move, target: today };
  return { ...move, stop, target: stopPolicy === 'running' ? today : move.target };
}

/** Makes the post about one clock's advance. With `skipQuiet`, there is none unless something happened. */
function postForClock(
  { campaign, ...advance }: Advance,
  move: ClockAdvance,
  stopPolicy: StoppingPolicy,
  skipQuiet: boolean,
): Message[] {
  const table = tableView(campaign, move.clock);
  const { today } = table.clock;
  const news = advance.news.filter(isPublicNews).filter(({ id }) => characterById(campaign, id)?.party === move.clock);
  const fired = advance.fired.filter(isPublicFiring).filter(({ clock }) => clock === move.clock);
  const shown = advanceWithoutSecrets(move, today, stopPolicy);
  if (skipQuiet && !shown.stop && news.length + fired.length + membersWithNewAge(table, move.from).length === 0)
    return [];
  const resume =
    today < shown.target ? [continueButton(campaign, move.clock, shown.target, stopPolicy === 'nonstop')] : [];
  const post = withButtons(advanceReply(table, shown, news, fired), ...verifyButtons(campaign, news), ...resume);
  const reply = withCheckPings(campaign, livingMembersOf(table), post);
  const playersOfDead = news.filter(isDeath).flatMap(({ id }) => characterById(campaign, id)?.player ?? []);
  return [toTable(table, withPings(reply, [...playersOfDead, ...whoSetReminders(fired)]))];
}

/** Makes the posts and GM messages about an advance. Only the caller learns if a secret reminder stopped it. */
export function advanceMessages(context: Context, fullAdvance: Advance, stopPolicy: StoppingPolicy): Message[] {
  const { campaign, moves } = fullAdvance;
  const advance = { ...fullAdvance, news: withShortNpcDeaths(campaign, withoutHouseDice(fullAdvance.news)) };
  const hasChannel = (clock: string): boolean => campaign.parties.some(({ id, channel }) => id === clock && channel);
  const hasSeveralClocks = moves.filter(({ isCatchUp }) => !isCatchUp).length > 1;
  const skipsQuiet = ({ clock, isCatchUp = false }: ClockAdvance): boolean =>
    stopPolicy === 'running' || (stopPolicy !== 'catchingUp' && (hasSeveralClocks || isCatchUp) && !hasChannel(clock));
  const posts = moves.flatMap((move) => postForClock(advance, move, stopPolicy, skipsQuiet(move)));
  const cutShort = stopPolicy === 'running' ? [] : moves.filter((move) => wasStoppedBySecretReminder(campaign, move));
  const offers = cutShort.map(({ clock, target }) => {
    const reply = secretReply(campaign, 'A secret reminder stopped the clock', [
      'The table sees only an advance that ended there.',
    ]);
    return toCaller({ ...reply, buttons: [continueButton(campaign, clock, target, false)] });
  });
  return [...posts, ...secretMessagesOf(context, advance, secretAdvanceReply), ...offers];
}

/** Whether a secret reminder ended an advance early. One that falls on the last day makes no visible difference. */
export function wasStoppedBySecretReminder(campaign: Campaign, { stop, clock, target }: ClockAdvance): boolean {
  return stop === 'secret' && clockOf(campaign, clock).today < target;
}

/** Advances any party that a command has left behind the main clock with no check blocking it, in the same change. */
export function withPartiesCaughtUp(context: Context, before: Campaign, answer: AnswerWithWrite): AnswerWithWrite {
  const { write } = answer;
  const advance = write?.type === 'change' && catchUpAfter(before, write);
  if (!advance) return answer;
  const messages = [...answer.messages, ...advanceMessages(context, advance, 'catchingUp')];
  return { ...answer, write: withCatchUp(write, advance), messages };
}
