import { type Command, defineCommand } from '../../src/app/command.js';
import { toCaller } from '../../src/app/outcome.js';
import { tableView } from '../../src/campaign/table-view.js';
import { packExport } from '../../src/store/export.js';
import { campaignJson } from '../../src/views/campaign.js';
import { secretReply } from '../../src/views/frames.js';
import { code } from '../../src/views/reply.js';

export const exportCampaign: Command = defineCommand({
  name: 'campaign export',
  description: 'Get the whole campaign as a file, secrets too',
  access: 'gm',
  options: {},
  run: async (_args, context) => {
    const campaign = await context.campaign();
    const { extension, bytes } = await packExport(context.exportText(campaign), context.mostFileBytes);
    const reply = secretReply(campaign, `${campaign.name}, exported`, [
      'This file holds every secret, and the key to every future roll. Keep it from your players.',
      [code('/campaign import'), ' makes a campaign of it.'],
    ]);
    return {
      messages: [toCaller({ ...reply, file: { name: `lifethread-campaign.${extension}`, bytes } })],
      result: campaignJson(tableView(campaign)),
    };
  },
});
