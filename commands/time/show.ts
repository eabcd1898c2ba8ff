import { visibleSheets } from '../../src/app/announce.js';
import { type Command, defineCommand } from '../../src/app/define.js';
import { withCheckButtons } from '../../src/app/due-checks.js';
import { here } from '../../src/app/outcome.js';
import { dateJson } from '../../src/calendar/format.js';
import { todayReply } from '../../src/views/chronicle.js';

export const show: Command = defineCommand({
  name: 'time show',
  description: 'Show today, and what the table knows is coming',
  access: 'table',
  options: {},
  run: (_args, context) => {
    const campaign = context.campaign();
    const sheets = visibleSheets(campaign);
    const reply = withCheckButtons(campaign, sheets, todayReply(campaign, sheets));
    return { messages: [here({ ...reply, ping: [] })], result: { date: dateJson(campaign.calendar, campaign.today) } };
  },
});
