import { tableView } from '../../src/campaign/table-view.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { toThisChannel } from '../../src/toolkit/outcome.js';
import { partiesJson, partiesReply } from '../../src/views/parties.js';

export const list: Command = defineCommand({
  name: 'party list',
  description: 'Show each party, its date, and who is in it',
  access: 'member',
  options: {},
  run: async (_args, context) => {
    const table = tableView(await context.campaign());
    return { messages: [toThisChannel(partiesReply(table))], result: partiesJson(table) };
  },
});
