import { announce } from '../../src/announce/announce.js';
import { findParty, removeParty } from '../../src/campaign/parties.js';
import { tableView } from '../../src/campaign/table-view.js';
import { partyOption } from '../../src/options/parties.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { required } from '../../src/toolkit/options.js';
import { publicReply } from '../../src/views/frames.js';
import { partiesJson } from '../../src/views/parties.js';

export const remove: Command = defineCommand({
  name: 'party remove',
  description: 'Remove an empty party, with its reminders',
  access: 'gm',
  example: 'party:Red',
  options: { party: required(partyOption('The party')) },
  run: (args, context) =>
    context.change((campaign) => {
      const old = findParty(campaign, args.party);
      const change = removeParty(campaign, old);
      const answer = announce(context, change, (table) =>
        publicReply(table, `${old.name} is disbanded`, ['Its clock is gone, and any reminders on it.']),
      );
      return { ...answer, result: partiesJson(tableView(change.campaign)) };
    }),
});
