import type { Campaign } from '../../src/campaign/campaign.js';
import type { Character } from '../../src/campaign/character.js';
import { type HistoryRecord, isPublicNews, type News } from '../../src/campaign/events.js';
import { isVisible, sheetOf, tableView } from '../../src/campaign/table-view.js';
import { toThisChannel } from '../../src/toolkit/outcome.js';
import { newsBlocks } from '../../src/views/events.js';
import { publicReply } from '../../src/views/frames.js';
import { sheetReply } from '../../src/views/sheet.js';

/** Each marked line would show the table a secret. `npm test` type-checks this file, and fails if one of them compiles. */
export function leaks(campaign: Campaign, character: Character, news: News[], records: HistoryRecord[]): unknown[] {
  const table = tableView(campaign);
  const sheet = sheetOf(character);
  return [
    isVisible(sheet) && toThisChannel(sheetReply(table, sheet)),
    toThisChannel(publicReply(table, 'x', newsBlocks(table, news.filter(isPublicNews)))),
    // @ts-expect-error A campaign holds fates and hidden characters.
    todayReply(campaign),
    // @ts-expect-error A character holds a fate.
    sheetReply(table, character),
    // @ts-expect-error The sheet may be a hidden character's.
    toThisChannel(sheetReply(table, sheet)),
    // @ts-expect-error So may this one.
    listReply({ ...table, sheets: [sheet] }),
    // @ts-expect-error A fate's lines.
    publicReply(table, 'x', [fateBlocks(campaign, character)]),
    // @ts-expect-error A reply for GMs.
    toTable(table, fatesReply(campaign, [character])),
    // @ts-expect-error Events that have not been sifted.
    newsBlocks(table, news),
    // @ts-expect-error A history that has not been sifted.
    isVisible(sheet) && historyReply(table, sheet, records),
  ];
}
