import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { spouseRowsOf, treeSvg, wrapName } from '../../../src/views/pictures/tree-png.js';
import { campaignForRosters } from '../../support/rosters.js';
import { times } from '../../support/times.js';

async function withRoster(rows: string[]) {
  const game = await campaignForRosters('1e', '1 March 1900');
  await game.load(['Name,Race,Born,Died,Parents,Spouse', ...rows].join('\n'));
  return game;
}

/** The words in the tree of a parent and children who were born in these years, from left to right or from top to bottom. */
async function wordsAlong(axis: 'x' | 'y', years: number[], name = 'Root') {
  const parent = { id: 'a', name, years: '', born: 0, generation: 0, parents: [], spouses: [], marks: ['+2 parents'] };
  const children = years.map((born) => ({
    ...parent,
    id: `a${born}`,
    name: `K${born}`,
    born,
    generation: 1,
    parents: ['a'],
    marks: [],
  }));
  const svg = await treeSvg([{ ...parent, years: 'b. 1' }, ...children.map((child) => ({ ...child, years: 'b. 2' }))]);
  const words = [...svg.matchAll(/<text[^>]* x="([-\d.]+)" y="([-\d.]+)"[^>]*>([^<]*)</g)];
  const at = axis === 'x' ? 1 : 2;
  return words.sort((a, b) => a[at] - b[at]).map((match) => match[3]);
}

test('siblings stand in order of birth, in a narrow family and in a broad one', async () => {
  const childrenIn = (words: string[]) => words.filter((word) => /^K\d/.test(word)).join(' ');
  expect(childrenIn(await wordsAlong('x', [1, 9, 5]))).toBe('K1 K5 K9');
  expect(childrenIn(await wordsAlong('y', [7, 1, 9, 5, 3, 8]))).toBe('K1 K3 K5 K7 K8 K9');
  const game = await campaignForRosters('1e', '1 March 1900');
  await game.load(readFileSync(new URL('../../fixtures/rosters/tree-order.csv', import.meta.url)));
  expect((await game.run('/family tree character:Abe')).text).toMatch(/^Zed.*^Max.*^Abe/ms);
});

test('a name in a tree stays text, and the mark of a cut branch is drawn', async () => {
  expect(await wordsAlong('y', [], '<b>\\N</b>')).toEqual(
    expect.arrayContaining(['&lt;b&gt;\\N&lt;/b&gt;', '+2 parents']),
  );
});

test.each([
  ['Osric Marsh III', ['Osric', 'Marsh III']],
  ['Al Bo Marsh', ['Al Bo', 'Marsh']],
  ['Alexandrovna II (hidden)', ['Alexandrovna II', '(hidden)']],
])('%s breaks as %j', (name, lines) => {
  expect(wrapName(name)).toEqual(lines);
});

test('one who married twice stands between the spouses', () => {
  const people = [
    { id: 'a', spouses: ['b', 'c'] },
    { id: 'b', spouses: ['a'] },
    { id: 'c', spouses: ['a'] },
  ];
  expect(spouseRowsOf(people).map((each) => each.map(({ id }) => id))).toEqual([['b', 'a', 'c']]);
});

test('blood comes before in-laws, and a branch that is cut off is marked', async () => {
  const game = await withRoster([
    'Gran,Human,1800,1880,,',
    'Pa,Human,1830,,Gran,',
    'Aunt,Human,1832,,Gran,',
    'Cousin,Human,1860,,Aunt,',
    'Me,Human,1860,,Pa,Wife',
    'Wife,Human,1860,,Inlaw,',
    'Inlaw,Human,1830,,,',
    ...times(30, (n) => `Other ${n},Human,${1861 + n},,Inlaw,`),
  ]);
  const answer = await game.run('/family tree character:Me');
  expect(answer.text).toMatch(/Inlaw \(b\. 1830\) \(\+13 children\).*Cousin/s);
});

test('view: follows eight generations down or up, and no other way', async () => {
  const line = times(
    8,
    (n) => `G${n},Human,${1690 + 25 * n},${n < 6 ? 1750 + 25 * n : ''},${n > 0 ? `G${n - 1}` : ''},`,
  );
  const game = await withRoster([...line, 'Uncle,Human,1720,1790,G0,']);
  const namesIn = async (options: string) => (await game.run(`/family tree ${options}`)).text.match(/^(G\d|Uncle)/gm);
  expect(await namesIn('character:G7 view:ancestors')).toEqual(times(8, (n) => `G${n}`));
  expect(await namesIn('character:G0 view:descendants')).toHaveLength(9);
  expect(await namesIn('character:G6 view:descendants')).toEqual(['G6', 'G7']);
});

test('a chart keeps to from: and to:, and says how many it left out', async () => {
  const game = await withRoster(times(60, (n) => `C${n},Human,${1500 + 5 * n},${1550 + 5 * n},,`));
  expect((await game.run('/time chart')).text).toContain('12 left out');
  expect((await game.run('/time chart from:1551 to:1556')).text.match(/^C\d+/gm)).toEqual(
    times(11, (n) => `C${n + 1}`),
  );
  expect(await game.refusal('/time chart from:1600 to:1500')).toMatch(/Swap/);
});
