import { type Command, defineCommand } from '../../src/app/define.js';
import { toCaller } from '../../src/app/outcome.js';
import { exportText, packExport } from '../../src/store/export.js';
import { campaignJson } from '../../src/views/campaign.js';
import { secretReply } from '../../src/views/entries.js';
import { code } from '../../src/views/reply.js';

export const exportCampaign: Command = defineCommand({
  name: 'campaign export',
  description: 'Get the whole campaign as a file, secrets too',
  access: 'gm',
  options: {},
  run: async (_args, context) => {
    const [campaign, text] = context.db.read(() => {
      const found = context.campaign();
      return [found, exportText(context.db, found)] as const;
    });
    const { extension, bytes } = await packExport(text, context.mostFileBytes);
    const reply = secretReply(campaign, `${campaign.name}, exported`, [
      'This file holds every secret, and the key to every future roll. Keep it from your players.',
      [code('/campaign import'), ' makes a campaign of it.'],
    ]);
    return {
      messages: [toCaller({ ...reply, file: { name: `lifethread-campaign.${extension}`, bytes } })],
      result: campaignJson(campaign),
    };
  },
});
