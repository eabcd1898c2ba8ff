import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startCampaign } from '../support/terminal.js';

const docs = new URL('../../docs/', import.meta.url);
const readme = new URL('../README.md', docs);
const blocks = (page: URL, kind: string) =>
  [...readFileSync(page, 'utf8').matchAll(new RegExp(`^\`\`\`${kind}\n(.*?)^\`\`\``, 'gms'))].map(([, block]) => block);

test('the two house-rules examples load, and do what the page says', async () => {
  const [marsh, harsh] = blocks(new URL('house-rules.md', docs), 'json');
  const myworld = await startCampaign();
  await myworld.run(`/campaign rules file:${myworld.file(marsh)}`);
  expect((await myworld.result('/deathage race:lizard man dice:61 10')).age).toBe(110);
  expect((await myworld.result('/startingage race:lizardfolk class:witch doctor dice:6')).age).toBe(26);
  const tao = await startCampaign('rules:tao date:1 March 1650');
  await tao.run(`/campaign rules file:${tao.file(harsh)}`);
  expect((await tao.result('/fatecheck con:14')).chance).toBe(89);
  expect(await tao.result('/startingage race:dwarf class:cleric/fighter dice:1 1 1')).toMatchObject({
    age: 60,
    adjustments: { cha: 0 },
  });
});

test('every link between the pages leads somewhere', () => {
  const pages = [
    readme,
    ...readdirSync(docs)
      .filter((name) => name.endsWith('.md'))
      .map((name) => new URL(name, docs)),
  ];
  const links = pages.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/\]\((?!https:|#)([^)#]+)/g)].map(([, to]) => new URL(to, page)),
  );
  expect(links.length).toBeGreaterThan(10);
  expect(links.filter((link) => !existsSync(link)).map(String)).toEqual([]);
});

test("the players' page fits in one Discord message", () => {
  expect(readFileSync(new URL('players.md', docs), 'utf8').length).toBeLessThanOrEqual(2000);
});
