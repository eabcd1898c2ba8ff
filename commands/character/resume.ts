import { announceFor } from '../../src/app/announce.js';
import type { Command } from '../../src/app/command.js';
import { defineCommand } from '../../src/app/command.js';
import { characterOption } from '../../src/app/game-options.js';
import { required } from '../../src/app/options.js';
import { findCharacters } from '../../src/campaign/names.js';
import { resumeCharacters } from '../../src/campaign/pause.js';

export const resume: Command = defineCommand({
  name: 'character resume',
  description: "Start a paused body's time again",
  access: 'gm',
  example: 'character:Aldric',
  options: { character: required(characterOption('The character, or several with commas', 'several')) },
  run: (args, context) =>
    context.change((campaign) => {
      const characters = findCharacters(campaign, context.caller.user, args.character);
      return announceFor(context, resumeCharacters(campaign, characters), 'Time flows again');
    }),
});
