import type { Campaign } from '../../src/campaign/campaign.js';
import type { Character } from '../../src/campaign/character.js';
import { isPublicNews } from '../../src/campaign/event-types.js';
import type { HistoryRecord, News } from '../../src/campaign/events.js';
import { isVisible, sheetOf, tableView } from '../../src/campaign/table-view.js';
import { toTable, toThisChannel } from '../../src/toolkit/outcome.js';
import { fateBlocks, fatesReply } from '../../src/views/characters/fates.js';
import { listReply } from '../../src/views/characters/list.js';
import { sheetReply } from '../../src/views/characters/sheet.js';
import { newsBlocks } from '../../src/views/news/events.js';
import { historyReply } from '../../src/views/news/history.js';
import { publicReply } from '../../src/views/replies.js';
import { todayReply } from '../../src/views/time/today.js';

/**
 * Each call that is marked as a leak would show the table a secret, and the call above it is its safe twin.
 * `leaks.test.ts` expects the compiler to reject the type of an argument in every leak, and nothing else.
 */
export function leaks(campaign: Campaign, character: Character, news: News[], records: HistoryRecord[]): unknown[] {
  const table = tableView(campaign);
  const sheet = sheetOf(character);
  return [
    todayReply(table),
    todayReply(campaign), // Leak: a campaign holds fates and hidden characters.
    sheetReply(table, sheet),
    sheetReply(table, character), // Leak: a character holds a fate.
    isVisible(sheet) && toThisChannel(sheetReply(table, sheet)),
    toThisChannel(sheetReply(table, sheet)), // Leak: the sheet may be a hidden character's.
    isVisible(sheet) && listReply(table, [sheet], 1),
    listReply(table, [sheet], 1), // Leak: so may this one.
    publicReply(table, 'x', ['A line']),
    publicReply(table, 'x', [fateBlocks(campaign, character)]), // Leak: these lines tell a fate.
    toTable(table, todayReply(table)),
    toTable(table, fatesReply(campaign, [])), // Leak: this reply is for GMs.
    newsBlocks(table, news.filter(isPublicNews)),
    newsBlocks(table, news), // Leak: the news may include secret events.
    isVisible(sheet) && historyReply(table, sheet, []),
    isVisible(sheet) && historyReply(table, sheet, records), // Leak: so may a history.
  ];
}
