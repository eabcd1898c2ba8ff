import { withCheckButtons } from '../../src/announce/buttons.js';
import { dateJson } from '../../src/calendar/format.js';
import { tableView } from '../../src/campaign/table-view.js';
import { MAIN_CLOCK } from '../../src/campaign/time/clocks.js';
import { chosenClock, meansAllClocks, ONE_PARTY } from '../../src/options/parties.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { toThisChannel } from '../../src/toolkit/outcome.js';
import { membersOf } from '../../src/views/news/advance.js';
import { partiesReply } from '../../src/views/time/parties.js';
import { moonsJson, todayReply } from '../../src/views/time/today.js';

export const show: Command = defineCommand({
  name: 'time show',
  description: 'Show today, the moons, and the next few things that the table knows are coming',
  access: 'member',
  options: { party: ONE_PARTY },
  show: ({ party }, campaign, context) => {
    const clock = chosenClock(campaign, context.caller, meansAllClocks(party) ? MAIN_CLOCK : party);
    const table = tableView(campaign, clock.id);
    const reply = meansAllClocks(party)
      ? partiesReply(table)
      : withCheckButtons(campaign, membersOf(table), todayReply(table));
    const result = { date: dateJson(campaign.calendar, clock.today), moons: moonsJson(campaign.calendar, clock.today) };
    return { messages: [toThisChannel(reply)], result };
  },
});
