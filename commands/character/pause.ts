import { announceCharacterChange } from '../../src/announce/announce.js';
import { AGEING, findCharacters, PAUSED } from '../../src/campaign/characters/find.js';
import { pauseCharacters, resumeCharacters } from '../../src/campaign/characters/pause.js';
import { CHARACTERS_HINT, characterOption } from '../../src/options/characters.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { freeText, required } from '../../src/toolkit/options.js';

export const pause: Command = defineCommand({
  name: 'character pause',
  description: 'Stop a character from ageing, as when they are turned to stone',
  access: 'gm',
  example: 'character:Aldric reason:turned to stone',
  options: {
    character: required(characterOption(CHARACTERS_HINT, 'several')),
    reason: freeText('Why', { maxLength: 100 }),
  },
  change: (args, campaign, context) => {
    const characters = findCharacters(campaign, context.caller.user, args.character, AGEING);
    return announceCharacterChange(context, pauseCharacters(campaign, characters, args.reason), 'Ageing is paused');
  },
});

export const resume: Command = defineCommand({
  name: 'character resume',
  description: 'Let a paused character age again',
  access: 'gm',
  example: 'character:Aldric',
  options: { character: required(characterOption(CHARACTERS_HINT, 'several')) },
  change: (args, campaign, context) => {
    const characters = findCharacters(campaign, context.caller.user, args.character, PAUSED);
    return announceCharacterChange(context, resumeCharacters(campaign, characters), 'Ageing resumes');
  },
});
