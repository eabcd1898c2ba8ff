import { type Command, defineCommand } from '../../src/app/command.js';
import { toCaller, toOtherGms } from '../../src/app/outcome.js';
import { tableView } from '../../src/campaign/table-view.js';
import { code, notes } from '../../src/reply.js';
import { campaignJson } from '../../src/views/campaign.js';
import { secretReply } from '../../src/views/frames.js';

export const exportCampaign: Command = defineCommand({
  name: 'campaign export',
  description: 'Get the whole campaign as a file, secrets too',
  access: 'gm',
  options: {},
  run: (_args, context) =>
    context.change((campaign) => {
      const { extension, bytes, summed } = context.exportFile(campaign);
      const title = `${campaign.name}, exported`;
      const reply = secretReply(campaign, title, [
        'This file holds every secret, and the key to every future roll. Keep it from your players.',
        [code('/campaign import'), ' makes a campaign of it.'],
        ...notes(
          summed && 'To fit in one file, its oldest routine history is summed up. The campaign here still has it.',
        ),
      ]);
      const notice = secretReply(campaign, title, [
        [{ user: context.caller.user }, ' took a copy, with every secret and the key to every future roll.'],
      ]);
      return {
        messages: [
          toCaller({ ...reply, file: { name: `lifethread-campaign.${extension}`, bytes } }),
          toOtherGms(context, campaign, notice),
        ],
        result: campaignJson(tableView(campaign)),
      };
    }),
});
