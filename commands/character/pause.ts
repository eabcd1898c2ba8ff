import { announceFor } from '../../src/app/announce.js';
import type { Command } from '../../src/app/command.js';
import { defineCommand } from '../../src/app/command.js';
import { characterOption } from '../../src/app/game-options.js';
import { freeText, required } from '../../src/app/options.js';
import { findCharacters } from '../../src/campaign/names.js';
import { pauseCharacters } from '../../src/campaign/pause.js';

export const pause: Command = defineCommand({
  name: 'character pause',
  description: "Stop a body's time: stone, stasis, undeath, the Astral",
  access: 'gm',
  example: 'character:Aldric reason:turned to stone',
  options: {
    character: required(characterOption('The character, or several with commas', 'several')),
    reason: freeText('Why', { longest: 100 }),
  },
  run: (args, context) =>
    context.change((campaign) => {
      const characters = findCharacters(campaign, context.caller.user, args.character);
      return announceFor(context, pauseCharacters(campaign, characters, args.reason), 'Time stands still');
    }),
});
