import type { Command } from '../../src/app/command.js';
import { defineCommand } from '../../src/app/command.js';
import { characterOption } from '../../src/app/game-options.js';
import { required } from '../../src/app/options.js';
import { here, toCaller } from '../../src/app/outcome.js';
import { familyOf } from '../../src/campaign/family.js';
import { findCharacter, knownTo } from '../../src/campaign/names.js';
import { isVisible, sheetOf, tableView } from '../../src/campaign/table-view.js';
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
    const whole = familyOf(knownTo(campaign, user).map(sheetOf), sheet);
    const isPublic = isVisible(sheet) && whole.every(({ person }) => !person.hidden);
    return {
      messages: [
        isPublic
          ? here(await treeReply(table, familyOf(table.sheets, sheet)))
          : toCaller(await treeReply(table, whole)),
      ],
    };
  },
});
