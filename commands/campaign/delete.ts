import { type Button, buttonId, type Command, defineCommand } from '../../src/app/define.js';
import { ask, toTable } from '../../src/app/outcome.js';
import { deleteCampaign } from '../../src/store/campaigns.js';
import type { PublicReply } from '../../src/views/reply.js';

const confirm: Button = {
  name: 'delete',
  access: 'gmOrManager',
  press: async (_state, context) => {
    const campaign = await context.write(() => {
      const found = context.campaign();
      deleteCampaign(context.db, found.id);
      return found;
    });
    context.db.purgeLog();
    const body = [[{ user: context.caller.user }, ' erased it, with all its characters and history.']];
    const reply: PublicReply = { title: `${campaign.name} is deleted`, body, tone: 'death' };
    return { messages: [toTable(campaign, reply)], result: { name: campaign.name } };
  },
};

export const eraseCampaign: Command = defineCommand({
  name: 'campaign delete',
  description: 'Erase the campaign and everything in it',
  access: 'gmOrManager',
  options: {},
  buttons: [confirm],
  run: (_args, context) => {
    const campaign = context.campaign();
    const warning =
      'This erases its characters, fates and history, and cannot be undone. A GM can keep a copy with /campaign export.';
    return ask(`Delete ${campaign.name}?`, warning, {
      id: buttonId(confirm.name, campaign),
      label: 'Delete it',
      style: 'danger',
    });
  },
});
