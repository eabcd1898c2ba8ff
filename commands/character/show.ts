import { withCheckButtons } from '../../src/announce/buttons.js';
import { isGm } from '../../src/campaign/campaign.js';
import { findCharacter } from '../../src/campaign/characters/find.js';
import { isVisible, sheetOf, tableView } from '../../src/campaign/table-view.js';
import { ONE_CHARACTER } from '../../src/options/characters.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { toCaller, toThisChannel } from '../../src/toolkit/outcome.js';
import { sheetJson, sheetReply } from '../../src/views/characters/sheet.js';
import { secretReply } from '../../src/views/replies.js';

export const show: Command = defineCommand({
  name: 'character show',
  description: "Show a character's age, scores and seal or next check",
  access: 'member',
  example: 'character:Aldric',
  options: { character: ONE_CHARACTER },
  show: (args, campaign, context) => {
    const { user } = context.caller;
    const character = findCharacter(campaign, user, args.character);
    const sheet = sheetOf(character);
    const table = tableView(campaign, character.party);
    const note = (isGm(campaign, user) && character.note) || undefined;
    const forGm = note
      ? [toCaller(secretReply(campaign, `A note on ${sheet.name}, for GMs only`, [note], sheet.party))]
      : [];
    const message = isVisible(sheet)
      ? toThisChannel(withCheckButtons(campaign, [sheet], sheetReply(table, sheet)))
      : toCaller(sheetReply(table, sheet));
    return { messages: [message, ...forGm], result: { ...sheetJson(campaign, sheet, user), note } };
  },
});
