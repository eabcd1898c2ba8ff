import type { LifeEvent, News, PublicEvent } from '../../campaign/events.js';
import { sealOf } from '../../campaign/mortality/seal.js';
import { sealOfSheet, type TableView } from '../../campaign/table-view.js';
import { type Block, code, isLine, notes } from '../../reply.js';

export function sealAndOpeningBlocks(seal: string | undefined, opening?: string): Block[] {
  const blocks: Block[] = seal ? [['Seal: ', code(seal)]] : [];
  return opening
    ? [...blocks, ['Opening: ', code(opening)], { note: 'Anyone can check the two with /verify.' }]
    : blocks;
}

/** Shows an event's seal. In the news, an opened seal is left to its Verify button. A history shows it in full. */
export function sealBlocksOf(event: LifeEvent, isNews: boolean): Block[] {
  if (event.type === 'opened') {
    const proof = sealAndOpeningBlocks(sealOf(event.opening), event.opening);
    return isNews && !event.hidden ? proof.filter(isLine).map((finePrint) => ({ finePrint })) : proof;
  }
  if (event.type === 'sealed' && event.replaces)
    return [...sealAndOpeningBlocks(event.seal), ['It replaces the seal ', code(event.replaces)]];
  if (!('seal' in event)) return [];
  return sealAndOpeningBlocks(event.seal, 'opening' in event ? event.opening : undefined);
}

const WHAT_A_SEAL_IS =
  'A sealed fate is the age and day of a death by old age, rolled in secret. The seal will prove later that it was not changed.';

/** Explains a seal, if this news has the first that the table has seen. */
export function firstSealNote({ sheets }: TableView, news: readonly News<PublicEvent>[]): Block[] {
  const sealed = new Set(news.filter(({ event }) => event.type === 'sealed' && !event.replaces).map(({ id }) => id));
  const isFirst = sealed.size > 0 && !sheets.some((sheet) => !sealed.has(sheet.id) && sealOfSheet(sheet));
  return notes(isFirst && WHAT_A_SEAL_IS);
}
