import { announceFor } from '../../src/app/announce.js';
import { type Command, defineCommand } from '../../src/app/define.js';
import { characterOption } from '../../src/app/game-options.js';
import { required, text } from '../../src/app/options.js';
import { recordDeath } from '../../src/campaign/mortality.js';
import { findCharacter } from '../../src/campaign/roster.js';

export const died: Command = defineCommand({
  name: 'character died',
  description: 'Record a death that was not of old age',
  access: 'gm',
  example: 'character:Aldric cause:a troll',
  options: { character: required(characterOption('The character')), cause: text('What killed them', { longest: 100 }) },
  run: (args, context) =>
    context.change((campaign) => {
      const character = findCharacter(campaign, context.caller.user, args.character);
      return announceFor(
        context,
        recordDeath(campaign, character, args.cause),
        [character.id],
        `${character.name} is dead`,
      );
    }),
});
