import { announceFor, changeCharacter } from '../../src/app/announce.js';
import { type Command, defineCommand } from '../../src/app/command.js';
import { characterOption, diceOption } from '../../src/app/game-options.js';
import { required } from '../../src/app/options.js';
import { raiseCharacter } from '../../src/campaign/death.js';

export const raise: Command = defineCommand({
  name: 'character raise',
  description: 'Raise a character from the dead',
  access: 'gm',
  example: 'character:Aldric',
  options: {
    character: required(characterOption('The character')),
    dice: diceOption('Faces for the next line, if one is rolled'),
  },
  run: (args, context) =>
    changeCharacter(context, args.character, (campaign, character) =>
      announceFor(context, raiseCharacter(campaign, character, args.dice), `${character.name} lives again`),
    ),
});
