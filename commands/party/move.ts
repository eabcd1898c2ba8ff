import { announceCharacters } from '../../src/announce/announce.js';
import { findClock } from '../../src/campaign/clocks.js';
import { findCharacters } from '../../src/campaign/find-characters.js';
import { moveCharacters } from '../../src/campaign/parties.js';
import { CHARACTERS_HINT, characterOption } from '../../src/options/characters.js';
import { partyOption } from '../../src/options/parties.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { required } from '../../src/toolkit/options.js';
import { confirmJourney } from './announce.js';

export const move: Command = defineCommand({
  name: 'party move',
  description: 'Move characters to another party, living through any gap in time',
  access: 'gm',
  example: 'character:Aldric party:Red',
  options: {
    character: required(characterOption(CHARACTERS_HINT, 'several')),
    party: required(partyOption('The party, or main')),
  },
  run: (args, context) =>
    context.change((campaign) => {
      const clock = findClock(campaign, args.party);
      const change = moveCharacters(campaign, findCharacters(campaign, context.caller.user, args.character), clock);
      confirmJourney(context, campaign, change);
      return announceCharacters(context, change, `Joining ${clock.name}`);
    }),
});
