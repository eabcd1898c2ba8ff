import type { Context } from '../../src/app/context.js';
import { type Command, defineCommand } from '../../src/app/define.js';
import { file, required } from '../../src/app/options.js';
import { toTable } from '../../src/app/outcome.js';
import { clipped } from '../../src/format.js';
import { LIMITS } from '../../src/limits.js';
import { addRecord } from '../../src/store/history.js';
import { readExport } from '../../src/store/import.js';
import { campaignJson, campaignReply } from '../../src/views/campaign.js';
import { notes } from '../../src/views/reply.js';
import { checkMayFound, foundCampaign, isNameTaken } from './create.js';

function freeName(context: Context, server: string, name: string): string {
  let free = name;
  for (let copy = 2; isNameTaken(context, server, free); copy++)
    free = `${clipped(name, LIMITS.nameLength - 5)} (${copy})`;
  return free;
}

export const importCampaign: Command = defineCommand({
  name: 'campaign import',
  description: 'Make a new campaign in this channel from an export, with you as its GM',
  access: 'table',
  example: 'file:lifethread-campaign.json',
  options: { file: required(file('A file from /campaign export')) },
  run: async (args, context) => {
    const server = checkMayFound(context);
    const imported = await readExport(await args.file.read());
    const campaign = await context.write(() => {
      const made = foundCampaign(context, {
        ...imported.campaign,
        name: freeName(context, server, imported.campaign.name),
      });
      for (const record of imported.history) addRecord(context.db, made.id, null, record);
      return made;
    });
    const renamed =
      campaign.name !== imported.campaign.name && 'Its name was taken here. /campaign edit can change the new one.';
    const reply = campaignReply(campaign, `${campaign.name} is imported`, notes(renamed));
    return { messages: [toTable(campaign, reply)], result: campaignJson(campaign), discreet: true };
  },
});
