// Draws the README's picture from the bot's real embeds. To update it: npx vitest run test/docs -u
import { expect, test } from 'vitest';
import { payloadOf } from '../../src/discord/payload.js';
import { openScene } from '../support/scene.js';

const CARD_WIDTH = 470;
const LINE_HEIGHT = 25;
const ROLLS = [
  ['/deathage race:gray elf', 'c60e902b36ee'],
  ['/fatecheck con:14 date:25 July 1653', '8e47a1f03b6d'],
];

/** Replays a roll from its seed, and takes off the marks that say so. */
async function embedOf(line: string, seed: string) {
  const { reply } = (await openScene(':memory:').run(`${line} seed:${seed}`)).messages[0];
  const body = reply.body.filter((block) => !block.note?.startsWith('This repeats'));
  const [title, footer] = [reply.title, reply.footer].map((text) => text.replace(/^Replay: |replay of /, ''));
  return payloadOf({ ...reply, title, body, footer }).body.embeds[0];
}

function markdownToSvg(line: string) {
  return line
    .replace(/^> /, '')
    .replace(/__(.*?)__/g, '<tspan text-decoration="underline">$1</tspan>')
    .replace(/\*\*(.*?)\*\*/g, '<tspan font-weight="bold" fill="#fff">$1</tspan>')
    .replace(/`(.*?)`/g, '<tspan font-family="Consolas, DejaVu Sans Mono, monospace" fill="#b5bac1">$1</tspan>');
}

function card(command: string, { title, description, footer, color }, x: number) {
  const lines = description.split('\n').filter(Boolean);
  const height = 76 + lines.length * LINE_HEIGHT;
  const body = lines.flatMap((line, index) => {
    const y = 100 + index * LINE_HEIGHT;
    const isQuote = line.startsWith('> ');
    const text = `<text x="${isQuote ? 30 : 18}" y="${y}">${markdownToSvg(line)}</text>`;
    return isQuote ? [`<rect x="18" y="${y - 17}" width="4" height="${LINE_HEIGHT}" fill="#4e5058"/>`, text] : [text];
  });
  const parts = [
    `<g transform="translate(${x} 0)">`,
    `<text y="28" fill="#8ea1ff">${command}</text>`,
    `<rect y="42" width="${CARD_WIDTH}" height="${height}" rx="4" fill="#2b2d31"/>`,
    `<rect y="42" width="4" height="${height}" fill="#${color.toString(16)}"/>`,
    `<text x="18" y="70" font-size="16" font-weight="bold" fill="#fff">${title}</text>`,
    ...body,
    `<text x="18" y="${height + 28}" font-size="12">${footer.text}</text>`,
    '</g>',
  ];
  return { svg: parts.join('\n').replaceAll('&', '&amp;'), bottom: height + 58 };
}

test("the README's picture shows the real embeds of the two rolls", async () => {
  const cards = await Promise.all(
    ROLLS.map(async ([line, seed], index) => card(line, await embedOf(line, seed), 16 + index * (CARD_WIDTH + 16))),
  );
  const [width, height] = [2 * CARD_WIDTH + 48, Math.max(...cards.map(({ bottom }) => bottom))];
  const svg = [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="Helvetica, Arial, DejaVu Sans, sans-serif" font-size="14" fill="#dbdee1">`,
    '<title>The replies to /deathage and /fatecheck</title>',
    `<rect width="${width}" height="${height}" rx="8" fill="#313338"/>`,
    ...cards.map((each) => each.svg),
    '</svg>\n',
  ];
  await expect(svg.join('\n')).toMatchFileSnapshot('../../docs/images/rolls.svg');
});
