import { tableView } from '../../src/campaign/table-view.js';
import { ignoreRefusal } from '../../src/common/index.js';
import { suggest } from '../../src/input/name-lookup.js';
import { contextForNamedCampaign } from '../../src/options/campaigns.js';
import { notes } from '../../src/reply.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import type { Context } from '../../src/toolkit/context.js';
import { freeText, required } from '../../src/toolkit/options.js';
import { toCaller } from '../../src/toolkit/outcome.js';
import { campaignJson, campaignReply } from '../../src/views/campaign.js';

/** Suggests campaigns by name. In a DM, those of servers that the user has left are not offered. */
async function suggestCampaigns(typed: string, { directory, caller, hasLeft }: Context): Promise<string[]> {
  const servers = new Map(directory.candidates().map(({ name, server }) => [name, server]));
  const names = suggest(typed, [...servers.keys()]);
  if (caller.server !== null) return names;
  const gone = await Promise.all(
    names.map((name) => hasLeft(servers.get(name) ?? '', caller.user).catch(ignoreRefusal)),
  );
  return names.filter((_, index) => gone[index] === false);
}

export const use: Command = defineCommand({
  name: 'campaign use',
  description: 'Choose which campaign your commands use in DMs and in other channels',
  access: 'member',
  example: 'name:Saltmarsh',
  options: { name: required(freeText("The campaign's name", { suggest: suggestCampaigns })) },
  run: ({ name }, context) =>
    contextForNamedCampaign(context, context.directory.candidates(), name).change((campaign) => {
      const table = tableView(campaign);
      const overruled = (context.directory.campaignInThisChannel() ?? table.id) !== table.id;
      const remark = notes(
        overruled && 'This channel has a campaign of its own, and commands typed here still use that one.',
      );
      const reply = campaignReply(table, `You are using ${table.name}`, remark);
      return { write: { type: 'choose' }, messages: [toCaller(reply)], result: campaignJson(table) };
    }),
});
