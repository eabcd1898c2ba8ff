import { secretMessagesOf } from '../../src/announce/secrets.js';
import { subtractDuration } from '../../src/calendar/arithmetic.js';
import type { Day } from '../../src/calendar/calendar.js';
import { dateJson } from '../../src/calendar/format.js';
import { parsePastDate } from '../../src/calendar/parse-date.js';
import type { Campaign, Clock, World } from '../../src/campaign/campaign.js';
import { characterById } from '../../src/campaign/cast.js';
import { isPublicNews } from '../../src/campaign/event-types.js';
import { tableView } from '../../src/campaign/table-view.js';
import { clocksOf, MAIN_CLOCK } from '../../src/campaign/time/clocks.js';
import { type ClockSetBack, setClocksBack } from '../../src/campaign/time/set-back.js';
import { dateOption, parseLength } from '../../src/options/dates.js';
import { chosenClocks, PARTY_OR_ALL } from '../../src/options/parties.js';
import { refuse } from '../../src/refusal.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { text } from '../../src/toolkit/options.js';
import { toTable } from '../../src/toolkit/outcome.js';
import { setBackReply } from '../../src/views/news/set-back.js';

function parseTarget({ calendar }: World, today: Day, by: string | undefined, to: string | undefined): Day {
  if (by !== undefined && to !== undefined) refuse('Give by: or to:, not both.');
  if (to !== undefined) return parsePastDate(calendar, to, today);
  if (by === undefined) refuse('How far back? Give by:, such as 3 days, or to: with a date.');
  return subtractDuration(calendar, today, parseLength(calendar, by.replace(/^[-−]\s*/, '')));
}

/** Finds the clocks to set back. With `together`, the main clock takes along the parties that are on the same date. */
function clocksGoingBack(
  campaign: Campaign,
  named: readonly Clock[],
  by?: string,
  to?: string,
): [ClockSetBack, ...ClockSetBack[]] {
  const isWorld = campaign.together && named.length === 1 && named[0]?.id === MAIN_CLOCK;
  const clocks = isWorld ? clocksOf(campaign).filter(({ today }) => today === campaign.today) : named;
  const latest = Math.max(...clocks.map(({ today }) => today));
  const all = clocks.map((clock) => ({
    ...clock,
    to: parseTarget(campaign, to === undefined ? clock.today : latest, by, to),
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
