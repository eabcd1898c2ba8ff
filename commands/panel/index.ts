import { PANEL_BUTTON, panelReply } from '../../src/announce/panel.js';
import { tableView } from '../../src/campaign/table-view.js';
import { refuse } from '../../src/common/index.js';
import { defineButton } from '../../src/toolkit/button.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { toCaller, toTable } from '../../src/toolkit/outcome.js';
import { campaignJson } from '../../src/views/campaign.js';
import { publicReply } from '../../src/views/replies.js';
import { whyCannotPost } from '../campaign/cannot-post.js';
import { advanceButtons } from './advance.js';
import { joinForm } from './join.js';
import { myCharactersButtons } from './mine.js';
import { sheetButtonHandlers } from './sheet.js';

export const panel: Command = defineCommand({
  name: 'campaign panel',
  description: 'Pin a message with the date, and buttons for players and GMs',
  access: 'gm',
  options: {},
  buttons: [
    defineButton(PANEL_BUTTON, 'gm', (_state, _campaign, context) => context.run('campaign panel', {})),
    joinForm,
    ...myCharactersButtons,
    ...sheetButtonHandlers,
    ...advanceButtons,
  ],
  change: (_args, campaign, context) => {
    const table = tableView(campaign);
    const obstacle = whyCannotPost(context, table.channel);
    if (obstacle) refuse(obstacle);
    const where = table.channel === null ? [] : [' in ', { channel: table.channel }];
    const body = [['Look for it', ...where, '. It keeps itself up to date, and takes the place of any earlier panel.']];
    const told = context.caller.frontEnd.hasChannels ? [toCaller(publicReply(table, 'Posting the panel', body))] : [];
    return { messages: [...told, toTable(table, panelReply(table))], result: campaignJson(table) };
  },
});
