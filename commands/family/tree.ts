import { charactersKnownTo } from '../../src/campaign/cast.js';
import { familyOf } from '../../src/campaign/family.js';
import { findCharacter } from '../../src/campaign/find-characters.js';
import { isVisible, sheetOf, tableView } from '../../src/campaign/table-view.js';
import { characterOption } from '../../src/options/characters.js';
import { compact } from '../../src/records.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { required } from '../../src/toolkit/options.js';
import { toCaller, toThisChannel } from '../../src/toolkit/outcome.js';
import { treeReply } from '../../src/views/family.js';
import { requireWorker } from '../../src/workload.js';

export const tree: Command = defineCommand({
  name: 'family tree',
  description: "Draw a character's family",
  access: 'member',
  example: 'character:Aldric',
  options: { character: required(characterOption('The character')) },
  run: async (args, context) => {
    const campaign = await context.campaign();
    const { user } = context.caller;
    const sheet = sheetOf(findCharacter(campaign, user, args.character));
    requireWorker();
    const table = tableView(campaign, sheet.party);
    // The table gets the same tree whatever is hidden. If a GM's reaches anyone hidden, they get that one too, in private.
    const whole = familyOf(charactersKnownTo(campaign, user).map(sheetOf), sheet);
    const forTable = isVisible(sheet) && toThisChannel(await treeReply(table, familyOf(table.sheets, sheet)));
    const forGm = whole.some(({ person }) => person.hidden) && toCaller(await treeReply(table, whole));
    return { messages: compact([forTable, forGm]) };
  },
});
