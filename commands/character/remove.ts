import { announceFor, changeCharacter } from '../../src/app/announce.js';
import { type Command, defineCommand } from '../../src/app/command.js';
import { characterOption } from '../../src/app/game-options.js';
import { required } from '../../src/app/options.js';
import { removeCharacter } from '../../src/campaign/edit.js';
import { sheetOf } from '../../src/campaign/table-view.js';
import { sheetJson } from '../../src/views/sheet.js';

export const remove: Command = defineCommand({
  name: 'character remove',
  description: 'Take a character out of the campaign',
  access: 'gm',
  example: 'character:Aldric',
  options: { character: required(characterOption('The character')) },
  run: (args, context) =>
    changeCharacter(context, args.character, (campaign, character) => ({
      ...announceFor(context, removeCharacter(campaign, character), character.name),
      result: sheetJson(campaign, sheetOf(character)),
    })),
});
