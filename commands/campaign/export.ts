import { tableView } from '../../src/campaign/table-view.js';
import { bold, code, notes } from '../../src/reply.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { toCaller, toOtherGms, toTable } from '../../src/toolkit/outcome.js';
import { campaignJson, fingerprintLine } from '../../src/views/campaign.js';
import { publicReply, secretReply } from '../../src/views/frames.js';

const UNREADABLE_EXPORT =
  ': the bot could not read this file back, so an import would refuse it. Keep it, since a later Lifethread may open it. ' +
  'Ask whoever hosts the bot to report the line in their log, and to copy the database with lifethread backup.';

export const exportCampaign: Command = defineCommand({
  name: 'campaign export',
  description: 'Get the whole campaign as a file, secrets too',
  access: 'gm',
  options: {},
  change: async (_args, campaign, context) => {
    const { extension, bytes, isSummarized, isReadable } = await context.exportFile(campaign);
    const title = `${campaign.name}, exported`;
    const reply = secretReply(campaign, title, [
      'This file holds every secret, and the key to every future roll. Keep it from your players.',
      isReadable ? [code('/campaign import'), ' turns it back into a campaign.'] : [bold('Warning'), UNREADABLE_EXPORT],
      ...notes(
        isSummarized && 'To fit in one file, its oldest routine history was left out. The campaign here still has it.',
      ),
    ]);
    const notice = secretReply(campaign, title, [
      [{ user: context.caller.user }, ' took a copy, with every secret and the key to every future roll.'],
    ]);
    const table = tableView(campaign);
    const post = publicReply(table, title, [
      [{ user: context.caller.user }, ' took a copy of the campaign.'],
      fingerprintLine(table),
      {
        note: 'If that copy is imported, it will show the same fingerprint, unless someone has tampered with its dice.',
      },
    ]);
    return {
      messages: [
        toCaller({ ...reply, file: { name: `lifethread-campaign.${extension}`, bytes } }),
        toTable(table, post),
        toOtherGms(context, campaign, notice),
      ],
      result: campaignJson(table),
    };
  },
});
