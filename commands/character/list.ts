import { type Command, defineCommand } from '../../src/app/command.js';
import { here, toCaller } from '../../src/app/outcome.js';
import { knownTo } from '../../src/campaign/names.js';
import { sheetOf, tableView } from '../../src/campaign/table-view.js';
import { hiddenListReply, listReply, sheetJson } from '../../src/views/sheet.js';

export const list: Command = defineCommand({
  name: 'character list',
  description: "List the campaign's characters",
  access: 'member',
  options: {},
  run: async (_args, context) => {
    const campaign = await context.campaign();
    const table = tableView(campaign);
    const hidden = knownTo(campaign, context.caller.user)
      .filter((character) => character.hidden)
      .map(sheetOf);
    return {
      messages: [here(listReply(table)), ...(hidden.length > 0 ? [toCaller(hiddenListReply(campaign, hidden))] : [])],
      result: { characters: [...table.sheets, ...hidden].map((sheet) => sheetJson(campaign, sheet)) },
    };
  },
});
