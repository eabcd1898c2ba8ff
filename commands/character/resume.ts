import { announceCharacters } from '../../src/announce/announce.js';
import { findCharacters } from '../../src/campaign/find-characters.js';
import { PAUSED } from '../../src/campaign/groups.js';
import { resumeCharacters } from '../../src/campaign/pause.js';
import { CHARACTERS_HINT, characterOption } from '../../src/options/characters.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { required } from '../../src/toolkit/options.js';

export const resume: Command = defineCommand({
  name: 'character resume',
  description: "Start a paused body's time again",
  access: 'gm',
  example: 'character:Aldric',
  options: { character: required(characterOption(CHARACTERS_HINT, 'several')) },
  run: (args, context) =>
    context.change((campaign) => {
      const characters = findCharacters(campaign, context.caller.user, args.character, PAUSED);
      return announceCharacters(context, resumeCharacters(campaign, characters), 'Time flows again');
    }),
});
