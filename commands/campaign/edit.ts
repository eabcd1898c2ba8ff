import { type Command, defineCommand } from '../../src/app/command.js';
import { channel, flag, freeText } from '../../src/app/options.js';
import { toTable } from '../../src/app/outcome.js';
import { settingsChange } from '../../src/campaign/change.js';
import { tableView } from '../../src/campaign/table-view.js';
import { refuse } from '../../src/refusal.js';
import { campaignJson, campaignReply } from '../../src/views/campaign.js';

export const edit: Command = defineCommand({
  name: 'campaign edit',
  description: 'Rename the campaign, move it to another channel, or lock it',
  access: 'gm',
  example: 'name:Return to Saltmarsh',
  options: {
    name: freeText('The new name'),
    channel: channel('The new channel'),
    locked: flag('Only GMs may use magic or edit scores'),
  },
  run: (args, { change, directory }) =>
    change((before) => {
      if ((args.name ?? args.channel ?? args.locked) === undefined) refuse('Give a new name:, channel: or locked:.');
      const { name = before.name, locked = before.locked } = args;
      const campaign = { ...before, name, locked, ...(args.channel && directory.claim(args.channel)) };
      const table = tableView(campaign);
      const news = args.channel ? 'has moved' : `is ${locked ? 'locked' : 'unlocked'}`;
      const reply = campaignReply(table, args.name ? `${before.name} is now ${name}` : `${name} ${news}`);
      const places = table.channel === before.channel ? [table] : [tableView(before), table];
      return {
        write: settingsChange(campaign, { type: 'settings' }),
        messages: places.map((place) => toTable(place, reply)),
        result: campaignJson(table),
      };
    }),
});
