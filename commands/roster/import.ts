import { announce } from '../../src/announce/announce.js';
import { secretMessagesOf } from '../../src/announce/secrets.js';
import { counted, formatNumber } from '../../src/format.js';
import { clockMeant } from '../../src/options/parties.js';
import { raceOption } from '../../src/options/rules.js';
import { notes } from '../../src/reply.js';
import { importRoster } from '../../src/roster/import.js';
import { readRoster } from '../../src/roster/read-roster.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { file, flag, required, secret } from '../../src/toolkit/options.js';
import { toCaller } from '../../src/toolkit/outcome.js';
import { readUpload } from '../../src/toolkit/upload.js';
import { secretReply } from '../../src/views/frames.js';
import { importedReply, previewLines } from '../../src/views/roster.js';

export const importCast: Command = defineCommand({
  name: 'roster import',
  description: 'Add or update many characters from a spreadsheet, after a preview',
  access: 'gm',
  example: 'file:cast.xlsx',
  options: {
    file: required(secret(file('A CSV, TSV or xlsx file with a row for each character'))),
    race: raceOption('The race of new characters whose cell is empty'),
    hidden: flag('Hide new characters whose cell is empty'),
  },
  run: async ({ file: upload, ...defaults }, context) => {
    await context.campaign();
    const roster = await readRoster(await readUpload(upload));
    return context.change((before) => {
      const change = importRoster(before, roster, {
        defaults: { ...defaults, party: clockMeant(before, context.caller).id },
        knowsUsersByName: context.caller.frontEnd.knowsUsersByName,
      });
      const { campaign, news, added, changed } = change;
      const result = { added: added.length, changed: changed.length };
      if (news.length === 0) {
        const body = ['The roster agrees with the campaign.', ...notes(...roster.remarks)];
        return { messages: [toCaller(secretReply(campaign, 'Nothing to change', body))], result };
      }
      context.confirm(before, {
        title: `Add ${counted(result.added, 'character')}, and change ${formatNumber(result.changed)}?`,
        text: previewLines(before, change, roster.remarks).join('\n'),
        label: 'Import',
        subject: before.revision,
      });
      if (change.secret) return { write: change, messages: secretMessagesOf(context, change), result };
      return { ...announce(context, change, importedReply), result };
    });
  },
});
