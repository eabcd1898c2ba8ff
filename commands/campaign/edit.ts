import { type Command, defineCommand } from '../../src/app/define.js';
import { channel, text } from '../../src/app/options.js';
import { toTable } from '../../src/app/outcome.js';
import { settingsChange } from '../../src/campaign/campaign.js';
import { refuse } from '../../src/refusal.js';
import { campaignInChannel, nextClaim } from '../../src/store/directory.js';
import { campaignJson, campaignReply } from '../../src/views/campaign.js';
import { checkCampaignName, checkMayTakeChannel } from './create.js';

export const edit: Command = defineCommand({
  name: 'campaign edit',
  description: 'Rename the campaign, or move it to another channel',
  access: 'gm',
  example: 'name:Return to Saltmarsh',
  options: { name: text('The new name'), channel: channel('The new channel') },
  run: (args, context) =>
    context.change((before) => {
      const { db, caller } = context;
      const { server } = before;
      if (args.name === undefined && args.channel === undefined) refuse('Give a new name: or channel:.');
      if (args.name) checkCampaignName(context, server, args.name, before.id);
      if (args.channel && (caller.server === null || caller.channel === null)) {
        refuse("A channel can be chosen only in the campaign's Discord server.");
      }
      if (args.channel) checkMayTakeChannel(context, campaignInChannel(db, server, args.channel));
      const moved = args.channel ? { channel: args.channel, claim: nextClaim(db, server) } : {};
      const campaign = { ...before, name: args.name ?? before.name, ...moved };
      const reply = campaignReply(
        campaign,
        args.name ? `${before.name} is now ${campaign.name}` : `${campaign.name} has moved`,
      );
      const places = campaign.channel === before.channel ? [campaign] : [before, campaign];
      return {
        change: settingsChange(campaign, "an edit of the campaign's name or channel"),
        messages: places.map((place) => toTable(place, reply)),
        result: campaignJson(campaign),
      };
    }),
});
