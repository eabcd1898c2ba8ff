import { announce } from '../../src/app/announce.js';
import type { Command } from '../../src/app/command.js';
import { defineCommand } from '../../src/app/command.js';
import { channel, freeText, required } from '../../src/app/options.js';
import { partyOption } from '../../src/app/party-option.js';
import { editParty, findParty } from '../../src/campaign/parties.js';
import { tableView } from '../../src/campaign/table-view.js';
import { refuse } from '../../src/refusal.js';
import { publicReply } from '../../src/views/frames.js';
import { partiesJson, partyBlocks } from '../../src/views/parties.js';

export const edit: Command = defineCommand({
  name: 'party edit',
  description: 'Rename a party, or give it another channel',
  access: 'gm',
  example: 'party:Red name:The Red Hand',
  options: {
    party: required(partyOption('The party')),
    name: freeText('The new name'),
    channel: channel('The new channel or thread'),
  },
  run: (args, context) =>
    context.change((campaign) => {
      if ((args.name ?? args.channel) === undefined) refuse('Give a new name: or channel:.');
      const old = findParty(campaign, args.party);
      const now = { ...old, name: args.name ?? old.name, ...(args.channel && context.directory.claim(args.channel)) };
      const change = editParty(campaign, now);
      const title = args.name ? `${old.name} is now ${now.name}` : `${now.name} has moved`;
      const answer = announce(context, change, (table) => publicReply(table, title, partyBlocks(table, now)), now.id);
      return { ...answer, result: partiesJson(tableView(change.campaign)) };
    }),
});
