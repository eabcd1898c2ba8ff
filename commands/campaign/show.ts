import { tableView } from '../../src/campaign/table-view.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { toThisChannel } from '../../src/toolkit/outcome.js';
import { campaignJson, campaignReply, fingerprintLine } from '../../src/views/campaign.js';

export const show: Command = defineCommand({
  name: 'campaign show',
  description: "Show the campaign's date, rules and GMs",
  access: 'member',
  options: {},
  show: (_args, campaign) => {
    const table = tableView(campaign);
    return {
      messages: [toThisChannel(campaignReply(table, table.name, [fingerprintLine(table)]))],
      result: campaignJson(table),
    };
  },
});
