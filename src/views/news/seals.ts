import type { LifeEvent, News, PublicEvent } from '../../campaign/events.js';
import { SHORT_SEAL_LENGTH, sealOf } from '../../campaign/mortality/fate.js';
import { sealOfSheet, type TableView } from '../../campaign/table-view.js';
import { type Block, code, isLine, notes } from '../../reply.js';

export function sealAndOpeningBlocks(seal: string | undefined, opening?: string): Block[] {
  const blocks: Block[] = seal ? [['Seal: ', code(seal)]] : [];
  const note = 'The opening spells out the fate. Anyone can check it against the seal with /verify.';
  return opening ? [...blocks, ['Opening: ', code(opening)], { note }] : blocks;
}

/** Shows an event's seal. In news, a seal is shortened, and a public opening is left out of the Discord embed. */
export function sealBlocksOf(event: LifeEvent, isNews: boolean): Block[] {
  if (event.type === 'opened') {
    const proof = sealAndOpeningBlocks(sealOf(event.opening), event.opening);
    return isNews && !event.hidden ? proof.filter(isLine).map((finePrint) => ({ finePrint })) : proof;
  }
  if (!('seal' in event) || !event.seal) return [];
  const shown = (seal: string): string => (isNews ? seal.slice(0, SHORT_SEAL_LENGTH) : seal);
  const blocks = sealAndOpeningBlocks(shown(event.seal), 'opening' in event ? event.opening : undefined);
  return event.type === 'sealed' && event.replaces ? [...blocks, ['Old seal: ', code(shown(event.replaces))]] : blocks;
}

const WHAT_A_SEAL_IS =
  'A fate is the age and day at which old age will take them. Only the GM knows it. The seal is a code that will prove later that the roll was not changed.';

/** Explains what a seal is, if the characters who are sealed in this news are the only visible ones with a seal. */
export function firstSealNote({ sheets }: TableView, news: readonly News<PublicEvent>[]): Block[] {
  const sealed = new Set(news.filter(({ event }) => event.type === 'sealed' && !event.replaces).map(({ id }) => id));
  const isFirst = sealed.size > 0 && !sheets.some((sheet) => !sealed.has(sheet.id) && sealOfSheet(sheet));
  return notes(isFirst && WHAT_A_SEAL_IS);
}
