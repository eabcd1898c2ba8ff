import { charactersVisibleTo } from '../../src/campaign/cast.js';
import { findCharacter } from '../../src/campaign/characters/find.js';
import { familyOf, type TreeView } from '../../src/campaign/family/relatives.js';
import { isVisible, sheetOf, tableView } from '../../src/campaign/table-view.js';
import { compact, requireWorker } from '../../src/common/index.js';
import { ONE_CHARACTER } from '../../src/options/characters.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { choice } from '../../src/toolkit/options.js';
import { toCaller, toThisChannel } from '../../src/toolkit/outcome.js';
import { relativesThatFit, treeReply } from '../../src/views/pictures/tree.js';

export const tree: Command = defineCommand({
  name: 'family tree',
  description: "Draw a character's family",
  access: 'member',
  example: 'character:Aldric',
  options: {
    character: ONE_CHARACTER,
    view: choice<TreeView>('Follow one direction, and further (default: the nearest relatives)', [
      ['descendants', 'Descendants'],
      ['ancestors', 'Ancestors'],
    ]),
  },
  show: async ({ character, view }, campaign, context) => {
    const { user } = context.caller;
    const sheet = sheetOf(findCharacter(campaign, user, character));
    requireWorker();
    const table = tableView(campaign, sheet.party);
    // The public tree never includes hidden characters. If a GM's tree would include any, they also get it in private.
    const whole = familyOf(table.calendar, charactersVisibleTo(campaign, user).map(sheetOf), sheet, view);
    const forTable =
      isVisible(sheet) &&
      toThisChannel(await treeReply(table, familyOf(table.calendar, table.sheets, sheet, view), view));
    const forGm =
      relativesThatFit(whole, view).some(({ person }) => person.hidden) &&
      toCaller(await treeReply(table, whole, view));
    return { messages: compact([forTable, forGm]) };
  },
});
