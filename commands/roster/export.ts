import { isGm } from '../../src/campaign/campaign.js';
import { charactersKnownTo } from '../../src/campaign/cast.js';
import { pluralise } from '../../src/format.js';
import { LIMITS } from '../../src/limits.js';
import { notes, withCommands } from '../../src/reply.js';
import type { ExportAudience } from '../../src/roster/columns.js';
import { rosterCsv } from '../../src/roster/export.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { flag, forGm } from '../../src/toolkit/options.js';
import { toCaller } from '../../src/toolkit/outcome.js';
import { secretReply } from '../../src/views/frames.js';
import { requireWorker } from '../../src/workload.js';

export const exportRoster: Command = defineCommand({
  name: 'roster export',
  description: 'Get the cast as a spreadsheet, in private',
  access: 'member',
  options: { fates: forGm(flag('Include the sealed fates')) },
  show: async ({ fates }, campaign, context) => {
    const { user } = context.caller;
    const known = charactersKnownTo(campaign, user);
    if (known.length > LIMITS.lightEvents) requireWorker();
    let audience: ExportAudience = isGm(campaign, user) ? 'gm' : 'player';
    if (audience === 'gm' && fates) audience = 'fates';
    const file = { name: 'lifethread-roster.csv', bytes: await rosterCsv(campaign, known, audience, user) };
    const body = [
      withCommands(
        'A GM can fill it in or edit it, and send it back with `/roster import`. Do not change the stamp column.',
      ),
      ...notes(
        audience !== 'player' &&
          `It has your notes and hidden characters${fates ? ', and the fates that you may know' : ''}. Keep it from your players.`,
      ),
    ];
    const reply = secretReply(campaign, `The roster: ${pluralise(known.length, 'character')}`, body);
    return { messages: [toCaller({ ...reply, file })] };
  },
});
