import { editParty, findParty } from '../../src/campaign/parties.js';
import { partyOption } from '../../src/options/parties.js';
import { refuse } from '../../src/refusal.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { channel, freeText, required } from '../../src/toolkit/options.js';
import { partyBlocks } from '../../src/views/parties.js';
import { announceParty } from './announce.js';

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
      const place = args.channel ? context.directory.claimChannel(campaign, args.channel) : {};
      const now = { ...old, name: args.name ?? old.name, ...place };
      const change = editParty(campaign, now);
      const title = args.name ? `${old.name} is now ${now.name}` : `${now.name} has moved`;
      return announceParty(context, change, title, now.id, (table) => partyBlocks(table, now));
    }),
});
