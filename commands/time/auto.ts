import { announce } from '../../src/announce/announce.js';
import { deathWarningMessages, MAKE_UP_BUTTON, runClock } from '../../src/announce/running-clock.js';
import { dateJson } from '../../src/calendar/format.js';
import { parseDuration } from '../../src/calendar/parse-duration.js';
import { parseTimeOfDay, parseZone, zoneNames } from '../../src/calendar/real-time.js';
import type { Campaign, Clock, RunningClock } from '../../src/campaign/campaign.js';
import { settingsChange } from '../../src/campaign/change.js';
import { tableView } from '../../src/campaign/table-view.js';
import { clockOf, MAIN_CLOCK, withEntry } from '../../src/campaign/time/clocks.js';
import { upcomingDeaths } from '../../src/campaign/time/running-clock.js';
import { readField, refuse, refuseField } from '../../src/common/index.js';
import { suggest } from '../../src/input/name-lookup.js';
import { parseLength } from '../../src/options/dates.js';
import { chosenClocks, PARTY_OR_ALL } from '../../src/options/parties.js';
import { notes } from '../../src/reply.js';
import { type Button, defineButton, refuseStaleButton } from '../../src/toolkit/button.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { flag, text } from '../../src/toolkit/options.js';
import { toCaller } from '../../src/toolkit/outcome.js';
import type { Caller } from '../../src/toolkit/request.js';
import { publicReply } from '../../src/views/replies.js';
import { clockLine } from '../../src/views/time/parties.js';
import { describeRunning } from '../../src/views/time/today.js';

const makeUpMissedTimeButton: Button = defineButton(MAKE_UP_BUTTON, 'gm', ({ clock, missed }, _campaign, context) =>
  context.change((campaign) => {
    const running = campaign.running[clock];
    const progress = context.progressOf(campaign, clock);
    if (!running || progress?.missed !== missed)
      refuseStaleButton('that time has been made up, or the clock has been set again');
    const { write, messages } = runClock(context, campaign, running, { ...progress, missed: 0 }, missed);
    const table = tableView(write?.type === 'tick' ? (write.change?.campaign ?? campaign) : campaign, clock);
    const reply = publicReply(table, 'The missed time is made up', [clockLine(table, table.clock)]);
    return { write, messages: [toCaller(reply), ...messages] };
  }),
);

const DEFAULT_SCHEDULE: RunningClock = { by: { years: 0, months: 0, days: 1 }, every: 1, at: '00:00', zone: 'UTC' };
const MAX_DAYS_BETWEEN = 366;

function parseRealDays(typed: string): number {
  const { years, months, days } = parseDuration(/^\d+$/.test(typed) ? `${typed}d` : typed);
  return years + months === 0 && days >= 1 && days <= MAX_DAYS_BETWEEN
    ? days
    : refuse(`Give from 1 to ${MAX_DAYS_BETWEEN} real days.`);
}

function clocksToRun(campaign: Campaign, caller: Caller, party: string | undefined): Clock[] {
  const clocks = chosenClocks(campaign, caller, party);
  if (!campaign.together) return clocks;
  if (party !== undefined && !clocks.some(({ id }) => id === MAIN_CLOCK)) {
    refuseField('party', "The parties follow the world's date, so only the main clock runs by itself. Leave it out.");
  }
  return [clockOf(campaign, MAIN_CLOCK)];
}

export const auto: Command = defineCommand({
  name: 'time auto',
  description: 'Have a clock move by itself as real days pass',
  access: 'gm',
  example: 'at:18:00 zone:Europe/London',
  options: {
    party: PARTY_OR_ALL,
    by: text('How far it moves each time (default: 1 day)'),
    every: text('How many real days apart (default: 1)'),
    at: text('The local time, such as 18:00 (default: midnight)'),
    zone: text('The time zone, such as Europe/London (default: UTC)', {
      suggest: (typed) => suggest(typed, zoneNames()),
    }),
    off: flag('Stop it'),
  },
  buttons: [makeUpMissedTimeButton],
  change: ({ party, off, ...args }, before, context) => {
    const clocks = clocksToRun(before, context.caller, party);
    if (off && !clocks.some(({ id }) => before.running[id])) refuse('That clock is not running.');
    const settingsFor = (old: RunningClock = DEFAULT_SCHEDULE): RunningClock => ({
      by: readField('by', args.by, (typed) => parseLength(before.calendar, typed)) ?? old.by,
      every: readField('every', args.every, parseRealDays) ?? old.every,
      at: readField('at', args.at, parseTimeOfDay) ?? old.at,
      zone: readField('zone', args.zone, parseZone) ?? old.zone,
    });
    const running = clocks.reduce(
      (all, { id }) => withEntry(all, id, off ? undefined : settingsFor(all[id])),
      before.running,
    );
    const change = settingsChange({ ...before, running }, { type: 'running' });
    const lines = clocks.map(
      ({ id, name }) =>
        `${id === MAIN_CLOCK ? 'The main clock' : name} ${running[id] ? describeRunning(running[id]) : 'moves only when a GM advances it'}.`,
    );
    const remark = notes(
      !off && !context.caller.frontEnd.hasChannels && 'It moves only while the bot is running on this database.',
    );
    const title = off ? 'The clock stops' : 'The clock runs';
    const body = [...lines, ...remark];
    const answer = announce(context, change, (table) => publicReply(table, title, body), clocks[0]?.id);
    const nearDeaths = clocks.flatMap(({ id }) => (running[id] ? [...upcomingDeaths(before, running[id], id)] : []));
    return {
      ...answer,
      messages: [...answer.messages, ...deathWarningMessages(before, new Map(nearDeaths))],
      result: { date: dateJson(before.calendar, clocks[0]?.today ?? before.today), running: !off },
    };
  },
});
