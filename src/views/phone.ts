import type { Block } from '../reply.js';
import { plainText } from './plain-text.js';

/** About how many letters fit across an embed on a phone. */
const LETTERS_IN_LINE = 42;

/** The lines of two phone screens, which is the most that the news of an advance should fill. */
export const TWO_SCREENS = 50;

export function linesOnPhone(blocks: readonly Block[]): number {
  const body = blocks.filter((block) => !(typeof block === 'object' && 'finePrint' in block));
  const [_title, ...lines] = plainText({ title: '', body, tone: 'plain' }).split('\n');
  return lines.reduce((sum, { length }) => sum + Math.max(1, Math.ceil(length / LETTERS_IN_LINE)), 0);
}

export function fitsOnPhone(blocks: readonly Block[], lines: number): boolean {
  return blocks.length <= 2 * lines && linesOnPhone(blocks) <= lines;
}
