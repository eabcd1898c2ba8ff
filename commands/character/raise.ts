import { announceFor } from '../../src/app/announce.js';
import { type Command, defineCommand } from '../../src/app/define.js';
import { characterOption, diceOption } from '../../src/app/game-options.js';
import { required } from '../../src/app/options.js';
import { raiseCharacter } from '../../src/campaign/mortality.js';
import { findCharacter } from '../../src/campaign/roster.js';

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
    context.change((campaign) => {
      const character = findCharacter(campaign, context.caller.user, args.character);
      return announceFor(
        context,
        raiseCharacter(campaign, character, args.dice),
        [character.id],
        `${character.name} lives again`,
      );
    }),
});
