import { charactersKnownTo } from '../../src/campaign/cast.js';
import { familyOf } from '../../src/campaign/family.js';
import { findCharacter } from '../../src/campaign/find-characters.js';
import { isVisible, sheetOf, tableView } from '../../src/campaign/table-view.js';
import { characterOption } from '../../src/options/characters.js';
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
    const table = tableView(campaign);
    // A GM's tree is private if it reaches anyone hidden.
    const whole = familyOf(charactersKnownTo(campaign, user).map(sheetOf), sheet);
    const isPublic = isVisible(sheet) && whole.every(({ person }) => !person.hidden);
    return {
      messages: [
        isPublic
          ? toThisChannel(await treeReply(table, familyOf(table.sheets, sheet)))
          : toCaller(await treeReply(table, whole)),
      ],
    };
  },
});
