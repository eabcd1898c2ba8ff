import { announceFor, changeCharacter } from '../../src/app/announce.js';
import { type Command, defineCommand } from '../../src/app/command.js';
import { characterOption } from '../../src/app/game-options.js';
import { freeText, required } from '../../src/app/options.js';
import { recordDeath } from '../../src/campaign/death.js';

export const died: Command = defineCommand({
  name: 'character died',
  description: 'Record a death that was not of old age',
  access: 'gm',
  example: 'character:Aldric cause:a troll',
  options: {
    character: required(characterOption('The character')),
    cause: freeText('What killed them', { longest: 100 }),
  },
  run: (args, context) =>
    changeCharacter(context, args.character, (campaign, character) =>
      announceFor(context, recordDeath(campaign, character, args.cause), `${character.name} is dead`),
    ),
});
