import { type Command, defineCommand } from '../../src/app/command.js';
import { toCaller, toTable } from '../../src/app/outcome.js';
import { isGm } from '../../src/campaign/campaign.js';
import { tableView } from '../../src/campaign/table-view.js';
import { listed } from '../../src/format.js';
import { refuse } from '../../src/refusal.js';
import { publicReply } from '../../src/views/frames.js';

export const leave: Command = defineCommand({
  name: 'campaign leave',
  description: 'Erase your user id from the campaign, and hand your characters to the GM',
  access: 'member',
  options: {},
  run: (_args, { change, caller: { user } }) =>
    change((campaign) => {
      if (isGm(campaign, user) && campaign.gms.length === 1) {
        refuse('You are the only GM. Appoint another with /campaign gm, or erase everything with /campaign delete.');
      }
      const table = tableView(campaign);
      const handed = table.sheets.filter(({ player }) => player === user).map(({ name }) => name);
      const news = [
        ...(isGm(campaign, user) ? ['One of the GMs has left.'] : []),
        ...(handed.length > 0 ? [`The GM now runs ${listed(handed)}.`] : []),
      ];
      const told = news.length > 0 ? [toTable(table, publicReply(table, 'Someone leaves the table', news))] : [];
      const farewell = publicReply(table, `You have left ${table.name}`, [
        'Your user id is erased from it, and from its history and undo steps.',
      ]);
      return { write: { type: 'leave' }, messages: [...told, toCaller(farewell)], result: { name: table.name } };
    }),
});
