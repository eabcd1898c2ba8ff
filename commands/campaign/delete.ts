import { isGm } from '../../src/campaign/campaign.js';
import { tableView } from '../../src/campaign/table-view.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { toTable } from '../../src/toolkit/outcome.js';
import { ensureAllGmsHaveLeft } from './gm.js';

export const eraseCampaign: Command = defineCommand({
  name: 'campaign delete',
  description: 'Erase the campaign and everything in it',
  access: 'mayDelete',
  options: {},
  change: async (_args, campaign, context) => {
    if (!isGm(campaign, context.caller.user)) await ensureAllGmsHaveLeft(context, campaign, 'delete it');
    const { name } = campaign;
    const text =
      'This erases its characters, fates and history, and cannot be undone. A GM can keep a copy with /campaign export.';
    context.confirm({ title: `Delete ${name}?`, text, label: 'Delete it' });
    const body = [[{ user: context.caller.user }, ' erased it, with all its characters and history.']];
    const messages = [toTable(tableView(campaign), { title: `${name} is deleted`, body, tone: 'death' })];
    return { write: { type: 'delete' }, messages, result: { name } };
  },
});
