import type { Sheet } from '../../src/campaign/character-fields.js';
import { sheetOf, tableView } from '../../src/campaign/table-view.js';
import { requireWorker } from '../../src/common/index.js';
import { FILTER_OPTIONS, filterOf, matchesFilter } from '../../src/options/cast-filter.js';
import { PERIOD_OPTIONS, periodOf } from '../../src/options/dates.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { flag, forGm } from '../../src/toolkit/options.js';
import { toCaller, toThisChannel } from '../../src/toolkit/outcome.js';
import { fatedLivesReply, livesReply } from '../../src/views/pictures/lives.js';

export const chart: Command = defineCommand({
  name: 'time chart',
  description: 'Draw lives side by side',
  access: 'member',
  example: 'kind:pc',
  options: {
    ...FILTER_OPTIONS,
    fates: forGm(flag('Draw each life up to its fated death, in private')),
    ...PERIOD_OPTIONS,
  },
  show: async ({ fates, ...args }, campaign, context) => {
    const filter = filterOf(campaign, context.caller, args);
    const fits = (sheet: Sheet): boolean => matchesFilter(filter, sheet);
    const period = periodOf(campaign, args);
    requireWorker();
    if (fates) {
      const sheets = campaign.characters.map(sheetOf).filter(fits);
      return { messages: [toCaller(await fatedLivesReply(campaign, sheets, period, context.caller.user))] };
    }
    const table = tableView(campaign);
    return { messages: [toThisChannel(await livesReply(table, table.sheets.filter(fits), period))] };
  },
});
