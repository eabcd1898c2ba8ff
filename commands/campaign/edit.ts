import { type Command, defineCommand } from '../../src/app/command.js';
import { channel, freeText } from '../../src/app/options.js';
import { toTable } from '../../src/app/outcome.js';
import { inTerminal } from '../../src/app/request.js';
import { settingsChange } from '../../src/campaign/change.js';
import { tableView } from '../../src/campaign/table-view.js';
import { refuse } from '../../src/refusal.js';
import { campaignJson, campaignReply } from '../../src/views/campaign.js';

export const edit: Command = defineCommand({
  name: 'campaign edit',
  description: 'Rename the campaign, or move it to another channel',
  access: 'gm',
  example: 'name:Return to Saltmarsh',
  options: { name: freeText('The new name'), channel: channel('The new channel') },
  run: (args, { change, caller, directory }) =>
    change((before) => {
      if (args.name === undefined && args.channel === undefined) refuse('Give a new name: or channel:.');
      if (args.channel && (caller.server === null || inTerminal(caller))) {
        refuse("A channel can be chosen only in the campaign's Discord server.");
      }
      const campaign = {
        ...before,
        name: args.name ?? before.name,
        ...(args.channel && directory.claim(before.server, args.channel)),
      };
      const table = tableView(campaign);
      const reply = campaignReply(table, args.name ? `${before.name} is now ${table.name}` : `${table.name} has moved`);
      const places = table.channel === before.channel ? [table] : [tableView(before), table];
      return {
        write: settingsChange(campaign, { type: 'settings' }),
        messages: places.map((place) => toTable(place, reply)),
        result: campaignJson(table),
      };
    }),
});
