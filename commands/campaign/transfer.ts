import { tableView } from '../../src/campaign/table-view.js';
import { compact, LIMITS, shortNameList, truncate } from '../../src/common/index.js';
import { bold, code, notes } from '../../src/reply.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import type { CampaignDirectory } from '../../src/toolkit/context.js';
import { file, required, secret } from '../../src/toolkit/options.js';
import { toCaller, toOtherGms, toTable } from '../../src/toolkit/outcome.js';
import { readUpload } from '../../src/toolkit/upload.js';
import { campaignJson, campaignReply, fingerprintLine } from '../../src/views/campaign.js';
import { publicReply, secretReply } from '../../src/views/replies.js';
import { whyCannotPost } from './cannot-post.js';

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

function unusedCampaignName({ isNameTaken }: CampaignDirectory, server: string, name: string): string {
  let free = name;
  for (let copy = 2; isNameTaken(server, free); copy++) free = `${truncate(name, LIMITS.nameLength - 5)} (${copy})`;
  return free;
}

export const importCampaign: Command = defineCommand({
  name: 'campaign import',
  description: 'Make a new campaign in this channel from an export, with you as its GM',
  access: 'member',
  needsChannel: true,
  example: 'file:lifethread-campaign.json',
  options: { file: required(secret(file('A file from /campaign export'))) },
  run: async (args, context) => {
    const { directory, create } = context;
    const { server } = await directory.locationForNewCampaign();
    const bytes = await readUpload(args.file);
    const { readExport } = await import('../../src/store/transfer/import.js');
    const { campaign, history } = readExport(bytes);
    if (campaign.parties.length > 0 && context.caller.frontEnd.hasChannels) {
      context.confirm({
        title: `Import ${campaign.name} here?`,
        text: `An export does not hold the channels of its parties. So the news of ${shortNameList(campaign.parties)} will be posted in this channel, for everyone in it to see, until you give each a channel with /party edit channel:.`,
        label: 'Import it',
      });
    }
    const name = unusedCampaignName(directory, server, campaign.name);
    const renamed = notes(name !== campaign.name && 'Its name was taken here. /campaign edit can change the new one.');
    return create({ campaign: { ...campaign, name }, history }, (table) => {
      const reply = campaignReply(table, `${name} is imported`, [
        fingerprintLine(table),
        ...renamed,
        ...compact([whyCannotPost(context, table.channel)]),
      ]);
      return { messages: [toTable(table, reply)], result: campaignJson(table) };
    });
  },
});
