import { announce } from '../../src/app/announce.js';
import type { Command } from '../../src/app/command.js';
import { defineCommand } from '../../src/app/command.js';
import { required } from '../../src/app/options.js';
import { partyOption } from '../../src/app/party-option.js';
import { findParty, removeParty } from '../../src/campaign/parties.js';
import { tableView } from '../../src/campaign/table-view.js';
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
