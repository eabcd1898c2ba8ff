import { type Command, defineCommand } from '../../src/app/command.js';
import { campaignOption, contextNamed } from '../../src/app/game-options.js';
import { required } from '../../src/app/options.js';
import { toCaller } from '../../src/app/outcome.js';
import { tableView } from '../../src/campaign/table-view.js';
import { campaignJson, campaignReply } from '../../src/views/campaign.js';
import { notes } from '../../src/views/reply.js';

export const use: Command = defineCommand({
  name: 'campaign use',
  description: 'Choose the campaign that your commands mean in DMs and in other channels',
  access: 'member',
  example: 'name:Saltmarsh',
  options: { name: required(campaignOption("The campaign's name")) },
  run: ({ name }, context) =>
    contextNamed(context, name).change((campaign) => {
      const table = tableView(campaign);
      const overruled = (context.directory.ofChannel() ?? table.id) !== table.id;
      const remark = notes(
        overruled && 'This channel has a campaign of its own, and commands typed here still mean that one.',
      );
      const reply = campaignReply(table, `You are using ${table.name}`, remark);
      return { write: { type: 'choose' }, messages: [toCaller(reply)], result: campaignJson(table) };
    }),
});
