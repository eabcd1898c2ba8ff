import { announce } from '../../src/announce/announce.js';
import { findClock } from '../../src/campaign/clocks.js';
import { findParty, removeParty } from '../../src/campaign/parties.js';
import { tableView } from '../../src/campaign/table-view.js';
import { partyOption } from '../../src/options/parties.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { required } from '../../src/toolkit/options.js';
import { toneOf } from '../../src/views/events.js';
import { publicReply } from '../../src/views/frames.js';
import { arrivalBlocks, partiesJson } from '../../src/views/parties.js';
import { confirmJourney } from './confirm-journey.js';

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
      const answer = announce(
        context,
        change,
        (table, news, fired) =>
          into
            ? publicReply(
                table,
                `${old.name} joins ${into.name}`,
                arrivalBlocks(table, news, fired),
                toneOf(news, 'plain'),
              )
            : publicReply(table, `${old.name} is disbanded`, ['Its clock is gone, and any reminders on it.']),
        into?.id,
      );
      return { ...answer, result: partiesJson(tableView(change.campaign)) };
    }),
});
