import { formatDate } from '../calendar/format.js';
import type { World } from '../campaign/campaign.js';
import { type LifeEvent, type News, type PublicEvent, workingOf } from '../campaign/events.js';
import { sealOf } from '../campaign/mortality/seal.js';
import type { Sheet, TableView, VisibleSheet } from '../campaign/table-view.js';
import { capitalised } from '../format.js';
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

function dated(setting: Setting, news: readonly News[]): Block[] {
  const blocks: Block[] = [];
  news.forEach((item, index) => {
    const { day } = item.event;
    if (day !== news[index - 1]?.event.day) blocks.push({ heading: formatDate(setting.calendar, day) });
    blocks.push(...itemBlocks(setting, item));
  });
  return blocks;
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
    const who = record.actor === null ? 'someone who has left' : { user: record.actor };
    const by = event.type === 'summed' ? [] : [' · by ', who];
    return [BLANK, [bold(formatDate(setting.calendar, event.day)), ...by], ...told];
  });
}

export function toneOf(news: readonly News[], otherwise: PublicReply['tone']): PublicReply['tone'] {
  return news.some(({ event }) => event.type === 'died' || event.type === 'diedOfAge') ? 'death' : otherwise;
}

export const newsBlocks: (table: TableView, news: readonly News<PublicEvent>[]) => Block[] = spaced;

/** The same, under a heading for each date. */
export const datedNewsBlocks: (table: TableView, news: readonly News<PublicEvent>[]) => Block[] = dated;

export function secretNewsBlocks(world: World, news: readonly News[]): SecretBlocks {
  return { secret: news.every(({ event }) => event.day === world.today) ? spaced(world, news) : dated(world, news) };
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
