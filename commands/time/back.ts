import { announce } from '../../src/announce/announce.js';
import { subtractDuration } from '../../src/calendar/arithmetic.js';
import type { Day } from '../../src/calendar/calendar.js';
import { dateJson } from '../../src/calendar/format.js';
import { parsePastDate } from '../../src/calendar/parse-date.js';
import type { World } from '../../src/campaign/campaign.js';
import { setClockBack } from '../../src/campaign/set-back.js';
import { dateOption, parseLength } from '../../src/options/dates.js';
import { clockMeant, meansAll, partyOption, WHICH_PARTY } from '../../src/options/parties.js';
import { refuse, refuseField } from '../../src/refusal.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { text } from '../../src/toolkit/options.js';
import { setBackReply } from '../../src/views/set-back.js';

function dayMeant({ calendar }: World, today: Day, by: string | undefined, to: string | undefined): Day {
  if (by !== undefined && to !== undefined) refuse('Give by: or to:, not both.');
  if (to !== undefined) return parsePastDate(calendar, to, today);
  if (by === undefined) refuse('How far back? Give by:, such as 3 days, or to: with a date.');
  return subtractDuration(calendar, today, parseLength(calendar, by.replace(/^[-−]\s*/, '')));
}

export const back: Command = defineCommand({
  name: 'time back',
  description: 'Set one clock back, when it was really an earlier day',
  access: 'gm',
  example: 'by:3 days',
  options: {
    to: dateOption('The date to go back to; with no year, its last coming'),
    by: text('Or how far, such as 3 days'),
    party: partyOption(WHICH_PARTY),
  },
  run: ({ to, by, party }, context) =>
    context.change((campaign) => {
      if (meansAll(party)) refuseField('party', 'Only one clock goes back at a time. Name a party, or main.');
      const clock = clockMeant(campaign, context.caller, party);
      const day = dayMeant(campaign, clock.today, by, to);
      const change = setClockBack(campaign, clock, day, (character) => context.historyOf(campaign, character));
      const answer = announce(context, change, (table, news) => setBackReply(table, clock.today, news), clock.id);
      return { ...answer, result: { date: dateJson(campaign.calendar, day) } };
    }),
});
