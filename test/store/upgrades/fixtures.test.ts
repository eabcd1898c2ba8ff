import { expect, test } from 'vitest';
import { fixturesOf } from '../../support/releases.js';
import { date, openTerminal, startCampaign } from '../../support/terminal.js';

const { path: fixture, writeDatabase } = fixturesOf(1);

function openVersion1() {
  const game = openTerminal();
  writeDatabase(game.path, 'vale.sql');
  return game;
}

async function expectVale(game) {
  const { characters } = await game.result('/character list');
  expect(characters).toMatchObject([
    { name: 'Ann', race: 'Lizardfolk', player: 'alice', exceptionalStrength: 76, alive: true },
    { name: 'Bob', alive: false, died: { age: 61 } },
    { name: 'Spy', hidden: true },
  ]);
  expect((await game.result('/fate show character:Ann')).fates[0].day).toEqual({ month: 'Leapfest', day: 1 });
  expect(await game.refusal('/fate strike day:9 Thaw')).toMatch(/already struck/);
  const [, seal, opening] = /Seal: (\S+)\nOpening: (\S+)/.exec(
    (await game.run('/character history character:Bob', 'alice')).text,
  );
  expect((await game.result(`/verify seal:${seal} opening:${opening}`)).valid).toBe(true);
  expect(
    (await game.run('/character magic character:Ann cause:potion of longevity')).dice.map(({ face }) => face),
  ).toEqual([73, 2]);
}

test('a version-1 export opens whole', async () => {
  const game = openTerminal();
  await game.run(`/campaign import file:${fixture('vale.json')}`);
  await expectVale(game);
});

test('a version-1 database opens whole, with its due check and its undo steps', async () => {
  const game = openVersion1();
  expect((await game.run('/fatecheck', 'alice')).dice.map(({ face }) => face)).toEqual([99]);
  await game.run('/campaign use name:Vale');
  await game.run('/campaign use name:Vale', 'alice');
  await expectVale(game);
  for (let step = 0; step < 2; step++) await game.run('/campaign undo');
  expect((await game.result('/time show')).date).toEqual(date(1, 'Thaw', 812));
  expect((await game.result('/character show character:Bob')).alive).toBe(true);
});

test('a version-1 house-rules file opens', async () => {
  const game = await startCampaign();
  await game.run(`/campaign rules file:${fixture('house-rules-myworld.json')}`);
  expect((await game.result('/deathage race:goblin dice:61 10')).age).toBe(80);
});
