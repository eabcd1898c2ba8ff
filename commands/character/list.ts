import { visibleSheets } from '../../src/app/announce.js';
import { type Command, defineCommand } from '../../src/app/define.js';
import { here, toCaller } from '../../src/app/outcome.js';
import { sheetOf } from '../../src/campaign/character.js';
import { knownTo } from '../../src/campaign/roster.js';
import { counted } from '../../src/format.js';
import { noticeReply } from '../../src/views/campaign.js';
import { secretReply } from '../../src/views/entries.js';
import { rosterLines, sheetJson } from '../../src/views/sheet.js';

export const list: Command = defineCommand({
  name: 'character list',
  description: "List the campaign's characters",
  access: 'table',
  options: {},
  run: (_args, context) => {
    const campaign = context.campaign();
    const visible = visibleSheets(campaign);
    const hidden = knownTo(campaign, context.caller.user)
      .filter((character) => character.hidden)
      .map(sheetOf);
    const lines = visible.length > 0 ? rosterLines(campaign, visible) : ['Add one with /character add.'];
    const forGms = secretReply(campaign, counted(hidden.length, 'hidden character'), rosterLines(campaign, hidden));
    return {
      messages: [
        here(noticeReply(campaign, counted(visible.length, 'character'), ...lines)),
        ...(hidden.length > 0 ? [toCaller(forGms)] : []),
      ],
      result: { characters: [...visible, ...hidden].map((sheet) => sheetJson(campaign, sheet)) },
    };
  },
});
