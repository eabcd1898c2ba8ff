import { announceFor } from '../../src/app/announce.js';
import { type Command, defineCommand } from '../../src/app/define.js';
import { characterOption } from '../../src/app/game-options.js';
import { required } from '../../src/app/options.js';
import { sheetOf } from '../../src/campaign/character.js';
import { removeCharacter } from '../../src/campaign/edit.js';
import { findCharacter } from '../../src/campaign/roster.js';
import { sheetJson } from '../../src/views/sheet.js';

export const remove: Command = defineCommand({
  name: 'character remove',
  description: 'Take a character out of the campaign',
  access: 'gm',
  example: 'character:Aldric',
  options: { character: required(characterOption('The character')) },
  run: (args, context) =>
    context.change((campaign) => {
      const character = findCharacter(campaign, context.caller.user, args.character);
      const outcome = announceFor(context, removeCharacter(campaign, character), [], character.name);
      return { ...outcome, result: sheetJson(campaign, sheetOf(character)) };
    }),
});
