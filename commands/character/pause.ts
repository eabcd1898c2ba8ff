import { announceCharacters } from '../../src/announce/announce.js';
import { findCharacters } from '../../src/campaign/find-characters.js';
import { AGEING } from '../../src/campaign/groups.js';
import { pauseCharacters } from '../../src/campaign/pause.js';
import { CHARACTERS_HINT, characterOption } from '../../src/options/characters.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { freeText, required } from '../../src/toolkit/options.js';

export const pause: Command = defineCommand({
  name: 'character pause',
  description: "Stop a body's time: stone, stasis, undeath, the Astral",
  access: 'gm',
  example: 'character:Aldric reason:turned to stone',
  options: {
    character: required(characterOption(CHARACTERS_HINT, 'several')),
    reason: freeText('Why', { maxLength: 100 }),
  },
  run: (args, context) =>
    context.change((campaign) => {
      const characters = findCharacters(campaign, context.caller.user, args.character, AGEING);
      return announceCharacters(context, pauseCharacters(campaign, characters, args.reason), 'Time stands still');
    }),
});
