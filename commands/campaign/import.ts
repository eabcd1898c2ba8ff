import { someNames, truncate } from '../../src/format.js';
import { LIMITS } from '../../src/limits.js';
import { compact } from '../../src/records.js';
import { notes } from '../../src/reply.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import type { Directory } from '../../src/toolkit/context.js';
import { file, required, secret } from '../../src/toolkit/options.js';
import { toTable } from '../../src/toolkit/outcome.js';
import { readUpload } from '../../src/toolkit/upload.js';
import { campaignJson, campaignReply, fingerprintLine } from '../../src/views/campaign.js';
import { whyCannotPost } from './cannot-post.js';

function freeName({ isNameTaken }: Directory, server: string, name: string): string {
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
        text: `An export does not hold the channels of its parties. So the news of ${someNames(campaign.parties)} will be posted in this channel, for everyone in it to see, until you give each a channel with /party edit channel:.`,
        label: 'Import it',
      });
    }
    const name = freeName(directory, server, campaign.name);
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
