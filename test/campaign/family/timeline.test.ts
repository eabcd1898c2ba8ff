import { expect, test } from 'vitest';
import { startCampaign } from '../../support/terminal.js';

const add = (name: string, age: number, more = '') =>
  `/character add name:${name} race:human age:${age} birthday:1 January ${more}`;
const WED = '/family link character:Ann spouse:Bob';

async function campaignAfter(lines: string[]) {
  const game = await startCampaign();
  for (const line of [add('Ann', 30), ...lines]) await game.run(line);
  const ann = () => game.state().characters.find(({ name }) => name === 'Ann');
  return { ...game, ann };
}

test.each([
  [
    'an advance is taken back',
    [add('Bob', 30), '/time advance by:5y', WED],
    '/campaign undo change:3',
    'in the future',
  ],
  ['a clock is set back', [add('Bob', 30), '/time advance by:5y', WED], '/time back by:1y', 'in the future'],
  [
    'an age is corrected',
    [add('Bob', 30), WED, '/time advance by:10y'],
    '/character edit character:Ann age:5',
    'before the birth of Ann',
  ],
  [
    'a raising is taken back',
    [add('Bob', 30), '/character died character:Ann', '/character raise character:Ann', '/time advance by:5y', WED],
    '/campaign undo change:4',
    'after the death of Ann',
  ],
])('a wedding keeps its link and loses its date when %s, after a question', async (_when, lines, line, why) => {
  const game = await campaignAfter(lines);
  expect(await game.refusal(line)).toContain(`loses its date, which would be ${why}`);
  expect(game.ann().weddings).toHaveLength(1);
  await game.run(`${line} confirm:true`);
  expect(game.ann()).toMatchObject({ spouses: [expect.any(String)], weddings: [] });
});

test('a wedding to someone who is not born yet on that clock gets no date before their birth', async () => {
  const game = await campaignAfter([
    '/party add name:Red',
    '/time advance by:50y party:Red',
    add('Bob', 21, 'party:Red'),
  ]);
  await game.run(`${WED} confirm:true`);
  expect(game.ann()).toMatchObject({ spouses: [expect.any(String)], weddings: [] });
});

test.each([
  [
    ['/time advance by:15y', '/family birth name:Kit parents:Ann'],
    '/character died character:Ann date:1655',
    /Kit is born over a year after their parent Ann died on .*1655/,
  ],
  [
    [
      '/character died character:Ann',
      '/character raise character:Ann',
      '/time advance by:5y',
      '/family birth name:Kit parents:Ann',
    ],
    '/campaign undo change:3',
    /Kit is born over a year after their parent Ann died on 1 March 1650/,
  ],
  [[add('Bob', 2)], WED, /Bob is still a child/],
  [[add('Bob', 60), '/family link character:Ann parents:Bob'], WED, /Ann is married to their own parent, Bob/],
])('after %j, %s is unlikely and asks', async (lines, line, words) => {
  const game = await campaignAfter(lines);
  const before = game.state();
  expect([await game.refusal(line), game.state()]).toEqual([expect.stringMatching(words), before]);
  await game.run(`${line} confirm:true`);
  await game.run('/character edit character:Ann tags:guild');
});

test('a take-back that would make a child older than a parent is refused, naming both births', async () => {
  const game = await campaignAfter([
    add('Bob', 20),
    '/character edit character:Bob age:60',
    '/family link character:Ann parents:Bob',
  ]);
  expect(await game.refusal('/campaign undo change:3 confirm:true')).toContain(
    'Bob born on 1 January 1630, and Ann on 1 January 1620',
  );
});
