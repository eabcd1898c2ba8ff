import { type Command, defineCommand } from '../../src/app/command.js';
import { withCheckButtons } from '../../src/app/due-checks.js';
import { here } from '../../src/app/outcome.js';
import { dateJson } from '../../src/calendar/format.js';
import { tableView } from '../../src/campaign/table-view.js';
import { todayReply } from '../../src/views/chronicle.js';

export const show: Command = defineCommand({
  name: 'time show',
  description: 'Show today, and what the table knows is coming',
  access: 'member',
  options: {},
  run: async (_args, context) => {
    const campaign = await context.campaign();
    const table = tableView(campaign);
    const reply = withCheckButtons(campaign, table.sheets, todayReply(table));
    return { messages: [here({ ...reply, ping: [] })], result: { date: dateJson(campaign.calendar, campaign.today) } };
  },
});
