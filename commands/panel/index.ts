import { PANEL_BUTTON, panelReply } from '../../src/announce/panel.js';
import type { Campaign } from '../../src/campaign/campaign.js';
import { tableView } from '../../src/campaign/table-view.js';
import { refuse } from '../../src/common/index.js';
import { defineButton } from '../../src/toolkit/button.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import type { Context } from '../../src/toolkit/context.js';
import { type Answer, toCaller, toTable } from '../../src/toolkit/outcome.js';
import { campaignJson } from '../../src/views/campaign.js';
import { publicReply } from '../../src/views/frames.js';
import { whyCannotPost } from '../campaign/cannot-post.js';
import { advanceButtons } from './advance.js';
import { joinForm } from './join.js';
import { myCharactersButtons } from './mine.js';
import { sheetButtonHandlers } from './sheet.js';

function postPanel(context: Context, campaign: Campaign): Answer {
  const table = tableView(campaign);
  const obstacle = whyCannotPost(context, table.channel);
  if (obstacle) refuse(obstacle);
  const where = table.channel === null ? [] : [' in ', { channel: table.channel }];
  const body = [['Look for it', ...where, '. It keeps itself up to date, and takes the place of any earlier panel.']];
  const told = !context.caller.frontEnd.hasChannels ? [] : [toCaller(publicReply(table, 'Posting the panel', body))];
  return { messages: [...told, toTable(table, panelReply(table))], result: campaignJson(table) };
}

export const panel: Command = defineCommand({
  name: 'campaign panel',
  description: 'Pin a message with the date, and buttons for players and GMs',
  access: 'gm',
  options: {},
  buttons: [
    defineButton(PANEL_BUTTON, 'gm', (_state, context) => context.run('campaign panel', {})),
    joinForm,
    ...myCharactersButtons,
    ...sheetButtonHandlers,
    ...advanceButtons,
  ],
  change: (_args, campaign, context) => postPanel(context, campaign),
});
