import { ageOf } from '../campaign/age.js';
import type { World } from '../campaign/campaign.js';
import type { News, PublicEvent } from '../campaign/events.js';
import { isPublicNews, oneEach } from '../campaign/events.js';
import { labelOf } from '../campaign/names.js';
import type { PublicFiring } from '../campaign/reminders.js';
import type { Sheet, TableView } from '../campaign/table-view.js';
import { counted, formatNumber, someNames } from '../format.js';
import type { PublicReply } from '../reply.js';
import { factLines } from '../reply.js';
import { datedNewsBlocks, newsBlocks } from './events.js';
import { publicReply } from './frames.js';
import { sentenceOf } from './sentences.js';

/** For the GM, before anything is done. It shows no fate, since the import may yet be cancelled. */
export function previewLines(
  world: World,
  added: readonly Sheet[],
  news: readonly News[],
  remarks: readonly string[],
): string[] {
  const joining = new Set(added.map(({ id }) => id));
  const edits = news.filter(({ id, event }) => !joining.has(id) && event.type !== 'fated' && event.type !== 'overdue');
  const seen = oneEach(news.filter(isPublicNews)).length;
  const unseen = oneEach(news).length - seen;
  return [
    seen > 0
      ? `The table will see one post about ${counted(seen, 'character')}, with their dice and any seals attached.`
      : 'The table will see nothing.',
    ...(unseen > 0 ? [`Of ${counted(unseen, 'character')}, only the GMs are told.`] : []),
    ...remarks,
    ...edits.map(({ name, event }) => `${name} ${sentenceOf(world, event)}.`),
    ...added.map(
      (sheet) =>
        `New: ${labelOf(sheet)}, ${[sheet.race, sheet.classes.join('/')].join(' ').trim()}, ${formatNumber((sheet.death ?? ageOf(world, sheet)).age)}${sheet.death ? ', dead' : ''}`,
    ),
  ];
}

export function importedReply(
  table: TableView,
  news: readonly News<PublicEvent>[],
  fired: readonly PublicFiring[],
): PublicReply {
  const added = news.filter(({ event }) => event.type === 'joined');
  const joining = new Set(added.map(({ id }) => id));
  const changed = oneEach(news.filter(({ id }) => !joining.has(id)));

  const body = [
    ...factLines([
      [`${formatNumber(added.length)} added`, someNames(added)],
      [`${formatNumber(changed.length)} changed`, someNames(changed)],
    ]),
    ...datedNewsBlocks(table, [], fired),
    { note: 'The attached file has every change, every public die, and any seals.' },
  ];
  return { ...publicReply(table, 'A roster is imported', body, 'life'), details: newsBlocks(table, news, fired) };
}
