import { MAKE_UP_BUTTON, runClock } from '../../src/announce/running-days.js';
import { tableView } from '../../src/campaign/table-view.js';
import { type Button, defineButton, refuseStaleButton } from '../../src/toolkit/button.js';
import { toCaller } from '../../src/toolkit/outcome.js';
import { publicReply } from '../../src/views/frames.js';
import { clockLine } from '../../src/views/parties.js';

export const makeUpButton: Button = defineButton(MAKE_UP_BUTTON, 'gm', ({ clock, missed }, context) =>
  context.change((campaign) => {
    const running = campaign.running[clock];
    const last = context.progressOf(campaign, clock);
    if (!running || last?.missed !== missed)
      refuseStaleButton('that time has been made up, or the clock has been set again');
    const { write, messages } = runClock(context, campaign, running, { ...last, missed: 0 }, missed);
    const table = tableView(write?.type === 'tick' ? (write.change?.campaign ?? campaign) : campaign, clock);
    const reply = publicReply(table, 'The missed time is made up', [clockLine(table, table.clock)]);
    return { write, messages: [toCaller(reply), ...messages] };
  }),
);
