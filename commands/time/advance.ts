import { advanceMessages, wasStoppedBySecretReminder } from '../../src/announce/advance.js';
import { CONTINUE_BUTTON } from '../../src/announce/buttons.js';
import { secretMessagesOf } from '../../src/announce/secrets.js';
import { addDuration, lastOccurrence, subtractDuration } from '../../src/calendar/arithmetic.js';
import type { Day } from '../../src/calendar/calendar.js';
import { dateJson, formatDate } from '../../src/calendar/format.js';
import { isDate, parseFutureDay } from '../../src/calendar/named-days.js';
import { parseDateIfYearless, parseFutureDate, parsePastDate } from '../../src/calendar/parse-date.js';
import type { Campaign, Clock, World } from '../../src/campaign/campaign.js';
import { characterById } from '../../src/campaign/cast.js';
import { isPublicNews } from '../../src/campaign/event-types.js';
import { diceInNews } from '../../src/campaign/events.js';
import { newsRevealingFates } from '../../src/campaign/mortality/fate.js';
import { withoutOwnFates } from '../../src/campaign/permissions.js';
import { tableView } from '../../src/campaign/table-view.js';
import { advanceClocks, type ClockAdvance, charactersBlocking } from '../../src/campaign/time/advance.js';
import { clockOf, clocksOf, MAIN_CLOCK } from '../../src/campaign/time/clocks.js';
import { type ClockSetBack, setClocksBack } from '../../src/campaign/time/set-back.js';
import { compact, refuse, shortNameList } from '../../src/common/index.js';
import { dateOption, futureDayOption, parseLength } from '../../src/options/dates.js';
import { chosenClocks, PARTY_OR_ALL } from '../../src/options/parties.js';
import { type Button, defineButton, refuseStaleButton } from '../../src/toolkit/button.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import type { AnswerWithWrite, Context } from '../../src/toolkit/context.js';
import { flag, text } from '../../src/toolkit/options.js';
import { type Message, toTable } from '../../src/toolkit/outcome.js';
import { fateRevealWarning, setBackReply } from '../../src/views/news/advance.js';
import { publicReply } from '../../src/views/replies.js';
import { clockLine, partiesJson } from '../../src/views/time/parties.js';
import { describeTimeBetween } from '../../src/views/time/party-dates.js';
import { firingsJson } from '../../src/views/time/reminders.js';

type ClockTarget = Pick<ClockAdvance, 'clock' | 'target'>;

function clocksSummaryPost(campaign: Campaign, blocked: readonly ClockTarget[]): Message {
  const table = tableView(campaign);
  const waits = blocked.flatMap(({ clock }) => {
    const names = shortNameList(charactersBlocking(campaign, clock), 8);
    return names ? `${clockOf(table, clock).name} waits for a fate check: ${names}.` : [];
  });
  const dates = clocksOf(table).map((clock) => clockLine(table, clock));
  return toTable(table, publicReply(table, 'The clocks move', [...dates, ...waits]));
}

function advanceAndAnnounce(
  context: Context,
  before: Campaign,
  targets: readonly ClockTarget[],
  nonstop: boolean,
): AnswerWithWrite {
  const blocked = targets.filter(({ clock }) => !nonstop && charactersBlocking(before, clock).length > 0);
  const [first] = targets;
  if (!first) refuse('No clock is behind that date.');
  if (blocked.length === targets.length) {
    refuse(
      `Time cannot move until a fate check is rolled for ${shortNameList(charactersBlocking(before, first.clock), 8)}. Their player can type /fatecheck. Or add nonstop:true, and the bot will roll it.`,
    );
  }
  const stopPolicy = nonstop ? 'nonstop' : 'stopping';
  const unblocked = targets.filter((target) => !blocked.includes(target));
  const advance = advanceClocks(before, unblocked, stopPolicy);
  const { campaign, news, moves } = advance;

  const opened = withoutOwnFates(before, context.caller.user, newsRevealingFates(before, news));
  if (opened.length > 0) {
    context.confirm({
      title: `Advance towards ${formatDate(before.calendar, first.target)}?`,
      text: fateRevealWarning(opened),
      label: 'Advance',
      subject: moves.map(({ from }) => from),
      stakes: opened.map(({ id }) => id),
    });
  }
  const stop = moves.find((move) => move.stop && !move.isCatchUp)?.stop ?? (blocked.length > 0 ? 'check' : null);
  const isSeveral = targets.length > 1;
  const everyClock = isSeveral ? partiesJson(tableView(campaign)) : {};
  return {
    write: advance,
    messages: compact([
      isSeveral && clocksSummaryPost(campaign, blocked),
      ...advanceMessages(context, advance, stopPolicy),
    ]),
    secretOptions: moves.some((move) => wasStoppedBySecretReminder(campaign, move)),
    dice: diceInNews(news.filter(isPublicNews)),
    result: {
      date: dateJson(campaign.calendar, clockOf(campaign, first.clock).today),
      stopped: stop === 'secret' ? 'reminder' : stop,
      reminders: firingsJson(campaign, advance.fired),
      ...everyClock,
    },
  };
}

const continueAdvanceButton: Button = defineButton(
  CONTINUE_BUTTON,
  'gm',
  ({ from, target, nonstop, clock }, _campaign, context) =>
    context.change((campaign) =>
      clockOf(campaign, clock).today === from
        ? advanceAndAnnounce(context, campaign, [{ clock, target }], nonstop)
        : refuseStaleButton('the clock has moved since'),
    ),
  {
    isObsolete: ({ from, clock }, campaign) =>
      !clocksOf(campaign).some(({ id, today }) => id === clock && today === from),
  },
);

function parseClockTargets({ calendar }: World, clocks: readonly Clock[], by?: string, to?: string): ClockTarget[] {
  if (by !== undefined && to !== undefined) refuse('Give by: or to:, not both.');
  if (to === undefined) {
    if (by === undefined) refuse('How far? Give by:, such as 3 months or 10d, or to: with a date.');
    const length = parseLength(calendar, by);
    return clocks.map(({ id, today }) => ({ clock: id, target: addDuration(calendar, today, length) }));
  }
  const isOne = clocks.length === 1;
  // With several clocks, a date with no year may mean the latest clock's today, so that the others can catch up to it.
  const latest = Math.max(...clocks.map(({ today }) => today));
  const target = parseFutureDay(calendar, to, isOne || !isDate(calendar, to) ? latest : latest - 1);
  return clocks.filter(({ today }) => isOne || today < target).map(({ id }) => ({ clock: id, target }));
}

/** Asks to confirm if a date typed with no year passed in the last month, since the GM may have meant to go back. */
function confirmNextYear(context: Context, world: World, clocks: readonly Clock[], typed: string): void {
  const { calendar } = world;
  const today = Math.max(...clocks.map((clock) => clock.today));
  const day = isDate(calendar, typed) ? parseDateIfYearless(calendar, typed) : undefined;
  const passed = day && lastOccurrence(calendar, day, clocks.length > 1 ? today - 1 : today);
  if (passed === undefined || passed < subtractDuration(calendar, today, { years: 0, months: 1, days: 0 })) return;
  const next = parseFutureDate(calendar, typed, today);
  context.confirm({
    title: `Advance to ${formatDate(calendar, next)}?`,
    text: `Today is ${formatDate(calendar, today)}, so that is ${describeTimeBetween(calendar, today, next)} away. To go back to ${formatDate(calendar, passed)} instead, use /time back.`,
    label: 'Advance',
    subject: today,
  });
}

export const advance: Command = defineCommand({
  name: 'time advance',
  description: 'Move time forward, and post the birthdays, checks, deaths and reminders on the way',
  access: 'gm',
  example: 'by:3 years 2 months',
  options: {
    by: text('How long, such as 10d or 3 years 2 months'),
    to: futureDayOption('Or the date to reach, such as 25 July 1653, 25 July, tomorrow, full moon or a holiday'),
    party: PARTY_OR_ALL,
    nonstop: flag('Roll the checks and go all the way, without stopping for a death or a reminder'),
  },
  buttons: [continueAdvanceButton],
  change: ({ by, to, party, nonstop = false }, campaign, context) => {
    const clocks = chosenClocks(campaign, context.caller, party);
    const targets = parseClockTargets(campaign, clocks, by, to);
    if (to !== undefined) confirmNextYear(context, campaign, clocks, to);
    return advanceAndAnnounce(context, campaign, targets, nonstop);
  },
});

function parseSetBackDay({ calendar }: World, today: Day, by: string | undefined, to: string | undefined): Day {
  if (by !== undefined && to !== undefined) refuse('Give by: or to:, not both.');
  if (to !== undefined) return parsePastDate(calendar, to, today);
  if (by === undefined) refuse('How far back? Give by:, such as 3 days, or to: with a date.');
  return subtractDuration(calendar, today, parseLength(calendar, by.replace(/^[-−]\s*/, '')));
}

/** Finds the clocks to set back. If `campaign.together` is on, parties on the main clock's date go back with it. */
function clocksGoingBack(
  campaign: Campaign,
  named: readonly Clock[],
  by?: string,
  to?: string,
): [ClockSetBack, ...ClockSetBack[]] {
  const takesPartiesAlong = campaign.together && named.length === 1 && named[0]?.id === MAIN_CLOCK;
  const clocks = takesPartiesAlong ? clocksOf(campaign).filter(({ today }) => today === campaign.today) : named;
  const latest = Math.max(...clocks.map(({ today }) => today));
  const all = clocks.map((clock) => ({
    ...clock,
    to: parseSetBackDay(campaign, to === undefined ? clock.today : latest, by, to),
  }));
  const [first, ...others] = all.length > 1 ? all.filter((clock) => clock.to < clock.today) : all;
  return first ? [first, ...others] : refuse('No clock is past that date. To go forward, use /time advance.');
}

export const back: Command = defineCommand({
  name: 'time back',
  description: 'Set a clock back, when it was really an earlier day',
  access: 'gm',
  example: 'by:3 days',
  options: {
    to: dateOption('The date to go back to; with no year, the last time that it came'),
    by: text('Or how far, such as 3 days'),
    party: PARTY_OR_ALL,
  },
  change: ({ to, by, party }, campaign, context) => {
    const clocks = clocksGoingBack(campaign, chosenClocks(campaign, context.caller, party), by, to);
    const change = setClocksBack(campaign, clocks, (character) => context.historyOf(campaign, character));
    const posts = clocks.map(({ id, today }) => {
      const table = tableView(change.campaign, id);
      const news = change.news.filter(isPublicNews).filter((item) => characterById(campaign, item.id)?.party === id);
      return toTable(table, setBackReply(table, today, news, clocks));
    });
    return {
      write: change,
      messages: [...posts, ...secretMessagesOf(context, change)],
      result: { date: dateJson(campaign.calendar, clocks[0].to) },
    };
  },
});
