import { gzipSync } from 'node:zlib';
import { hasKey, LIMITS } from '../common/index.js';
import {
  type Block,
  diceName,
  enteredDiceLabel,
  facesOf,
  isLine,
  type Reply,
  type ReplyFile,
  type RollLine,
  type TextSpan,
} from '../reply.js';

export type TextStyler = (role: 'title' | 'bold' | 'code' | 'faint', text: string) => string;

const UNSTYLED: TextStyler = (_role, text) => text;

function spanText(span: TextSpan, style: TextStyler): string {
  if (typeof span === 'string') return span;
  if ('link' in span) return span.link;
  if ('bold' in span) return style('bold', span.bold);
  if ('code' in span) return style('code', span.code);
  if ('time' in span) return `${new Date(span.time).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
  return 'user' in span ? `@${span.name ?? span.user}` : `#${span.channel}`;
}

function rollText(working: readonly RollLine[], style: TextStyler): string {
  const rows = working.map(({ dice, meaning, value = '' }) =>
    dice ? [diceName(dice), facesOf(dice) + enteredDiceLabel(dice), meaning, value] : ['', '', meaning, value],
  );
  const width = (column: number): number => rows.reduce((max, row) => Math.max(max, row[column]?.length ?? 0), 0);
  const names = width(0);
  const faces = width(1);
  const meanings = width(2);
  const values = width(3);
  const lines = rows.map(
    ([name = '', face = '', meaning = '', value = '']) =>
      `  ${style('code', name.padEnd(names))}  ${style('bold', face.padEnd(faces))}  ${meaning.padEnd(meanings)}  ${value.padStart(values)}`,
  );
  return lines.join('\n');
}

function blockText(block: Block, style: TextStyler): string {
  if (isLine(block)) return typeof block === 'string' ? block : block.map((span) => spanText(span, style)).join('');
  if ('finePrint' in block) return blockText(block.finePrint, style);
  if ('heading' in block) return `\n${style('bold', block.heading)}`;
  return 'note' in block ? style('faint', block.note) : rollText(block.working, style);
}

/** A reply as text, with its dice in columns: for the terminal, and for what does not fit a Discord message. */
export function plainText({ title, body, chart, footer }: Reply, style: TextStyler = UNSTYLED): string {
  const lines = [style('title', title), ...body.map((block) => blockText(block, style))];
  if (chart?.text.length) lines.push('', ...chart.text, '');
  if (footer) lines.push(style('faint', footer));
  return lines.join('\n');
}

export function textFile(reply: Reply): ReplyFile {
  const bytes = Buffer.from(plainText(reply));
  return bytes.length <= LIMITS.uploadBytes
    ? { name: 'lifethread.txt', bytes }
    : { name: 'lifethread.txt.gz', bytes: gzipSync(bytes) };
}

/** About how many letters fit across an embed on a phone. */
const LETTERS_IN_LINE = 42;

/** The lines of two phone screens, which is the most that the news of an advance should fill. */
export const TWO_SCREENS = 50;

export function linesOnPhone(blocks: readonly Block[]): number {
  const body = blocks.filter((block) => !hasKey(block, 'finePrint'));
  const lines = body.flatMap((block) => blockText(block, UNSTYLED).split('\n'));
  return lines.reduce((sum, { length }) => sum + Math.max(1, Math.ceil(length / LETTERS_IN_LINE)), 0);
}

export function fitsOnPhone(blocks: readonly Block[], lines: number): boolean {
  return blocks.length <= 2 * lines && linesOnPhone(blocks) <= lines;
}
