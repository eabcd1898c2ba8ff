import { dateJson, formatDate } from '../../calendar/format.js';
import type { Clock } from '../../campaign/campaign.js';
import type { News, PublicEvent } from '../../campaign/events.js';
import type { TableView } from '../../campaign/table-view.js';
import { clocksOf, latestDay } from '../../campaign/time/clocks.js';
import type { PublicReminderFiring } from '../../campaign/time/reminders.js';
import { shortNameList } from '../../common/index.js';
import { BLANK, type Block, type Line, labelled, notes, type PublicReply } from '../../reply.js';
import { splitHouseNotes } from '../characters/houses.js';
import { datedNewsBlocks } from '../news/events.js';
import { publicReply } from '../replies.js';
import { describePartyDate, describeTimeBetween } from './party-dates.js';
import { describeRunning } from './today.js';

export function partiesJson(table: TableView): object {
  const count = (id: string): number => table.sheets.filter(({ party }) => party === id).length;
  const parties = clocksOf(table).map(({ id, name, today }) => ({
    name,
    date: dateJson(table.calendar, today),
    characters: count(id),
  }));
  return { parties };
}

export function clockLine(table: TableView, clock: Clock): Line {
  const { name, today } = clock;
  const latest = table.together ? table.today : latestDay(table);
  const behind = today < latest ? `, ${describeTimeBetween(table.calendar, today, latest)} behind` : '';
  return labelled(name, describePartyDate(table, clock) ?? formatDate(table.calendar, today) + behind);
}

export function partyBlocks(table: TableView, clock: Clock): Block[] {
  const members = table.sheets.filter(({ party, death }) => party === clock.id && !death);
  const channel = table.parties.find(({ id }) => id === clock.id)?.channel;
  const who = shortNameList(members, 10) || 'Nobody';
  const running = table.running[clock.id];
  return [
    clockLine(table, clock),
    channel ? [who, ', in ', { channel }] : [who],
    ...notes(running && `It ${describeRunning(running)}.`),
  ];
}

export function partiesReply(table: TableView): PublicReply {
  const body = clocksOf(table).flatMap((clock) => [BLANK, ...partyBlocks(table, clock)]);
  return publicReply(table, 'The parties', [
    ...body.slice(1),
    ...notes(table.parties.length === 0 && 'A GM can give a party a clock of its own with /party add.'),
  ]);
}

/** Shows a party after some characters have joined it, and what happened to them on the way. */
export function partyArrivalBlocks(
  table: TableView,
  news: readonly News<PublicEvent>[],
  fired: readonly PublicReminderFiring[],
): Block[] {
  const onTheWay = news.filter(({ event }) => event.type !== 'moved');
  const travellers = new Set(news.map(({ id }) => id));
  return [
    ...partyBlocks(table, table.clock),
    ...datedNewsBlocks(table, onTheWay, fired),
    ...splitHouseNotes(table, table.sheets, travellers),
  ];
}
