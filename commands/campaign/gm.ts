import { type Campaign, isGm } from '../../src/campaign/campaign.js';
import { settingsChange } from '../../src/campaign/change.js';
import { addOrRemoveGm } from '../../src/campaign/permissions.js';
import { tableView } from '../../src/campaign/table-view.js';
import { refuse } from '../../src/common/index.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import type { Context } from '../../src/toolkit/context.js';
import { flag, required, user } from '../../src/toolkit/options.js';
import { toTable, toUsers } from '../../src/toolkit/outcome.js';
import { campaignJson } from '../../src/views/campaign.js';
import { publicReply } from '../../src/views/replies.js';

/** Refuses if any GM is still in the server. Someone with Manage Server may act only once they have all left. */
export async function ensureAllGmsHaveLeft(
  { hasLeft }: Context,
  { server, gms }: Campaign,
  toDo: string,
): Promise<void> {
  const gone = await Promise.all(gms.map((gm) => hasLeft(server, gm)));
  if (gone.includes(false)) refuse(`This campaign still has a GM in the server. Ask them to ${toDo}.`);
}

export const gm: Command = defineCommand({
  name: 'campaign gm',
  description: 'Appoint or remove a GM',
  access: 'gmOrManager',
  example: 'user:@Sam',
  options: { user: required(user('Who is to be a GM')), remove: flag('Remove them instead') },
  change: async ({ user: who, remove = false }, before, context) => {
    const { caller } = context;
    const byManager = !isGm(before, caller.user);
    if (byManager && remove) refuse('Only a GM can remove a GM.');
    if (byManager) await ensureAllGmsHaveLeft(context, before, 'appoint another');
    // If someone with Manage Server appoints a GM, the old GMs are removed, so they cannot rejoin and see the secrets.
    const campaign = { ...before, gms: byManager ? [who] : addOrRemoveGm(before, who, remove) };
    const table = tableView(campaign);
    const newStatus = remove ? ' is no longer a GM' : ' is now a GM, and can see every secret';
    const reply = publicReply(table, remove ? 'A GM steps down' : 'A new GM', [
      [{ user: who }, `${newStatus}. Done by `, { user: caller.user }, '.'],
    ]);
    const affectedGms = new Set(byManager ? campaign.gms : [...before.gms, ...campaign.gms]);
    // A caller who typed this in a DM gets the news as the command's own answer, and needs no second copy.
    const recipients = [...affectedGms].filter((each) => caller.server !== null || each !== caller.user);
    return {
      write: settingsChange(campaign, { type: remove ? 'removeGm' : 'appointGm' }),
      messages: [toTable(table, reply), toUsers(recipients, reply)],
      result: campaignJson(table),
    };
  },
});
