import { findClock } from '../../src/campaign/clocks.js';
import { findParty, removeParty } from '../../src/campaign/parties.js';
import { partyOption } from '../../src/options/parties.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { required } from '../../src/toolkit/options.js';
import { arrivalBlocks } from '../../src/views/parties.js';
import { announceParty, confirmJourney } from './announce.js';

export const remove: Command = defineCommand({
  name: 'party remove',
  description: 'Remove an empty party, or merge one into another',
  access: 'gm',
  example: 'party:Red',
  options: {
    party: required(partyOption('The party')),
    into: partyOption('The party, or main, that takes its characters and reminders'),
  },
  run: (args, context) =>
    context.change((campaign) => {
      const old = findParty(campaign, args.party);
      const into = args.into === undefined ? undefined : findClock(campaign, args.into, 'into');
      const change = removeParty(campaign, old, into);
      confirmJourney(context, campaign, change);
      if (into) return announceParty(context, change, `${old.name} joins ${into.name}`, into.id, arrivalBlocks);
      const body = ['Its clock is gone, and any reminders on it.'];
      return announceParty(context, change, `${old.name} is disbanded`, undefined, () => body);
    }),
});
