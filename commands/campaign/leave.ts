import { type Command, defineCommand } from '../../src/app/define.js';
import { toCaller, toTable } from '../../src/app/outcome.js';
import { isGm } from '../../src/campaign/campaign.js';
import { listed } from '../../src/format.js';
import { refuse } from '../../src/refusal.js';
import { forgetUser } from '../../src/store/forget.js';
import { noticeReply } from '../../src/views/campaign.js';

export const leave: Command = defineCommand({
  name: 'campaign leave',
  description: 'Erase your user id from the campaign, and hand your characters to the GM',
  access: 'table',
  options: {},
  run: async (_args, context) => {
    const { db, caller } = context;
    const campaign = await context.write(() => {
      const found = context.campaign();
      if (isGm(found, caller.user) && found.gms.length === 1) {
        refuse('You are the only GM. Appoint another with /campaign gm, or erase everything with /campaign delete.');
      }
      forgetUser(db, found, caller.user);
      return found;
    });
    db.purgeLog();

    const handed = campaign.characters
      .filter(({ player, hidden }) => player === caller.user && !hidden)
      .map(({ name }) => name);
    const news = [
      ...(isGm(campaign, caller.user) ? ['One of the GMs has left.'] : []),
      ...(handed.length > 0 ? [`The GM now runs ${listed(handed)}.`] : []),
    ];
    const farewell = noticeReply(
      campaign,
      `You have left ${campaign.name}`,
      'Your user id is erased from it, and from its history and undo steps.',
    );
    const told = news.length > 0 ? [toTable(campaign, noticeReply(campaign, 'Someone leaves the table', ...news))] : [];
    return { messages: [...told, toCaller(farewell)], result: { name: campaign.name } };
  },
});
