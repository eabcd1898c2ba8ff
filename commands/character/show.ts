import { about } from '../../src/app/announce.js';
import { type Command, defineCommand } from '../../src/app/define.js';
import { withCheckButtons } from '../../src/app/due-checks.js';
import { characterOption } from '../../src/app/game-options.js';
import { required } from '../../src/app/options.js';
import { sheetOf } from '../../src/campaign/character.js';
import { findCharacter } from '../../src/campaign/roster.js';
import { sheetJson, sheetReply } from '../../src/views/sheet.js';

export const show: Command = defineCommand({
  name: 'character show',
  description: "Show a character's age, scores and seal or next check",
  access: 'table',
  example: 'character:Aldric',
  options: { character: required(characterOption('The character')) },
  run: (args, context) => {
    const campaign = context.campaign();
    const character = findCharacter(campaign, context.caller.user, args.character);
    const sheet = sheetOf(character);
    const reply = withCheckButtons(campaign, sheet.hidden ? [] : [sheet], sheetReply(campaign, sheet));
    return { messages: [about(character, { ...reply, ping: [] })], result: sheetJson(campaign, sheet) };
  },
});
