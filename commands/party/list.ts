import type { Command } from '../../src/app/command.js';
import { defineCommand } from '../../src/app/command.js';
import { here } from '../../src/app/outcome.js';
import { tableView } from '../../src/campaign/table-view.js';
import { partiesJson, partiesReply } from '../../src/views/parties.js';

export const list: Command = defineCommand({
  name: 'party list',
  description: 'Show each party, its date, and who is in it',
  access: 'member',
  options: {},
  run: async (_args, context) => {
    const table = tableView(await context.campaign());
    return { messages: [here(partiesReply(table))], result: partiesJson(table) };
  },
});
