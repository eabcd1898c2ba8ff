import type { Day } from '../calendar/calendar.js';
import { formatDate } from '../calendar/format.js';
import type { World } from '../campaign/campaign.js';
import { RUNNING_CLOCK } from '../campaign/character.js';
import { clocksOf } from '../campaign/clocks.js';
import { type LifeEvent, type News, type PublicEvent, workingOf } from '../campaign/events.js';
import { sealOf } from '../campaign/mortality/seal.js';
import type { Firing, PublicFiring } from '../campaign/reminders.js';
import type { Sheet, TableView, VisibleSheet } from '../campaign/table-view.js';
import { capitalised, counted } from '../format.js';
import {
  BLANK,
  type Block,
  bold,
  code,
  type Line,
  type PublicReply,
  type SecretBlocks,
  type SecretReply,
} from '../reply.js';
import type { HistoryRecord } from '../store/history.js';
import { publicReply, secretReply } from './frames.js';
import { sentenceOf } from './sentences.js';
import { type Setting, workingBlocks } from './working.js';

export function proofBlocks(seal: string | undefined, opening?: string): Block[] {
  const blocks: Block[] = seal ? [['Seal: ', code(seal)]] : [];
  return opening
    ? [...blocks, ['Opening: ', code(opening)], { note: 'Anyone can check the two with /verify.' }]
    : blocks;
}

function proofOf(event: LifeEvent): Block[] {
  if (event.type === 'opened') return proofBlocks(sealOf(event.opening), event.opening);
  if (event.type === 'sealed' && event.replaces)
    return [...proofBlocks(event.seal), ['It replaces the seal ', code(event.replaces)]];
  return 'seal' in event ? proofBlocks(event.seal, 'opening' in event ? event.opening : undefined) : [];
}

function eventBlocks(setting: Setting, line: Line, event: LifeEvent): Block[] {
  return [line, ...workingBlocks(setting, workingOf(event)), ...proofOf(event)];
}

function itemBlocks(setting: Setting, { name, event }: News): Block[] {
  return eventBlocks(setting, [bold(name), `${event.hidden ? ' (hidden)' : ''} ${sentenceOf(setting, event)}.`], event);
}

function spaced(setting: Setting, news: readonly News[]): Block[] {
  return news.flatMap((item, index) => (index > 0 ? [BLANK, ...itemBlocks(setting, item)] : itemBlocks(setting, item)));
}

/** A reminder that fired more often than this is summed up in one line. */
const MOST_REPEATS_SHOWN = 3;

function firingLines(
  { calendar }: Setting,
  { text, count, days, last }: Firing,
): { day: Day; blocks: () => Block[] }[] {
  const isSummed = count > MOST_REPEATS_SHOWN;
  const line = [
    bold('Reminder'),
    `: ${text}${isSummed ? `, ${counted(count, 'time')}, the last on ${formatDate(calendar, last)}` : ''}`,
  ];
  return days.slice(0, isSummed ? 1 : count).map((day) => ({ day, blocks: () => [line] }));
}

function dated(setting: Setting, news: readonly News[], fired: readonly Firing[] = []): Block[] {
  const items = [
    ...news.map((item) => ({ day: item.event.day, blocks: () => itemBlocks(setting, item) })),
    ...fired.flatMap((firing) => firingLines(setting, firing)),
  ].sort((a, b) => a.day - b.day);
  return items.flatMap(({ day, blocks }, index) =>
    day === items[index - 1]?.day ? blocks() : [{ heading: formatDate(setting.calendar, day) }, ...blocks()],
  );
}

/** Dates are shown only where time has passed. */
function datedIfNeeded(world: World, news: readonly News[], fired: readonly Firing[] = []): Block[] {
  const todays = clocksOf(world).map(({ today }) => today);
  const isNow = fired.length === 0 && news.every(({ event }) => todays.includes(event.day));
  return isNow ? spaced(world, news) : dated(world, news, fired);
}

/** The latest day comes first, so that it is the oldest that spill into an attachment. */
function history(setting: Setting, records: readonly HistoryRecord[]): Block[] {
  const lines = records
    .toReversed()
    .flatMap((record) => record.events.map((event) => ({ record, event })))
    .sort((a, b) => b.event.day - a.event.day);
  return lines.flatMap(({ record, event }, index): Block[] => {
    const told = eventBlocks(
      setting,
      `${capitalised(sentenceOf(setting, event))}${record.undone ? ' (undone)' : ''}.`,
      event,
    );
    const above = lines[index - 1];
    if (above?.record === record && above.event.day === event.day) return told;
    const who =
      record.actor === null
        ? 'someone who has left'
        : record.actor === RUNNING_CLOCK
          ? 'the running clock'
          : { user: record.actor };
    const by = event.type === 'summed' ? [] : [' · by ', who];
    return [BLANK, [bold(formatDate(setting.calendar, event.day)), ...by], ...told];
  });
}

export function toneOf(news: readonly News[], otherwise: PublicReply['tone']): PublicReply['tone'] {
  return news.some(({ event }) => event.type === 'died' || event.type === 'diedOfAge') ? 'death' : otherwise;
}

type PublicNewsView = (
  table: TableView,
  news: readonly News<PublicEvent>[],
  fired?: readonly PublicFiring[],
) => Block[];

export const newsBlocks: PublicNewsView = datedIfNeeded;

/** The same, always under a heading for each date. */
export const datedNewsBlocks: PublicNewsView = dated;

export function secretNewsBlocks(world: World, news: readonly News[], fired?: readonly Firing[]): SecretBlocks {
  return { secret: datedIfNeeded(world, news, fired) };
}

export function historyReply(
  table: TableView,
  { name }: VisibleSheet,
  records: readonly HistoryRecord<PublicEvent>[],
): PublicReply {
  return publicReply(table, `The history of ${name}`, [{ note: 'Latest day first.' }, ...history(table, records)]);
}

export function secretHistoryReply(world: World, { name }: Sheet, records: readonly HistoryRecord[]): SecretReply {
  return secretReply(world, `The secret history of ${name}`, [
    { note: 'Latest day first.' },
    ...history(world, records),
  ]);
}
