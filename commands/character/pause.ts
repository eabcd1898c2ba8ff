import { announceCharacterChange } from '../../src/announce/announce.js';
import { changeCharacters } from '../../src/campaign/change.js';
import { findCharacters, ONLY_AGEING, ONLY_PAUSED } from '../../src/campaign/characters/find.js';
import { pauseAgeing, resumeAgeing } from '../../src/campaign/characters/pause.js';
import { postponeChildOfPartner } from '../../src/campaign/houses/pending-events.js';
import { SEVERAL_CHARACTERS } from '../../src/options/characters.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { freeText, required } from '../../src/toolkit/options.js';

export const pause: Command = defineCommand({
  name: 'character pause',
  description: 'Stop a character from ageing, as when they are turned to stone',
  access: 'gm',
  example: 'character:Aldric reason:turned to stone',
  options: {
    character: required(SEVERAL_CHARACTERS),
    reason: freeText('Why', { maxLength: 100 }),
  },
  change: (args, campaign, context) => {
    const characters = findCharacters(campaign, context.caller.user, args.character, ONLY_AGEING);
    const change = changeCharacters(campaign, characters, 'pause', (draft) => pauseAgeing(draft, args.reason ?? ''));
    return announceCharacterChange(context, change, 'Ageing is paused');
  },
});

export const resume: Command = defineCommand({
  name: 'character resume',
  description: 'Let a paused character age again',
  access: 'gm',
  example: 'character:Aldric',
  options: { character: required(SEVERAL_CHARACTERS) },
  change: (args, campaign, context) => {
    const characters = findCharacters(campaign, context.caller.user, args.character, ONLY_PAUSED);
    const change = changeCharacters(campaign, characters, 'resume', (draft) =>
      postponeChildOfPartner(draft, resumeAgeing(draft)),
    );
    return announceCharacterChange(context, change, 'Ageing resumes');
  },
});
