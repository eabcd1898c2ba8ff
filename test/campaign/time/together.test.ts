import { expect, test } from 'vitest';
import { startCampaign } from '../../support/terminal.js';

async function openTable(rules: string, ...lines: string[]) {
  const game = await startCampaign(`rules:${rules} calendar:greyhawk date:1 Planting 576`);
  for (const line of ['/campaign edit together:true', '/party add name:Red', '/party add name:Blue', ...lines])
    await game.run(line);
  const dates = async () => (await game.result('/party list')).parties.map(({ date }) => date);
  return { ...game, dates, days: async () => (await dates()).map(({ day }) => day) };
}

test('a party that is ahead waits for the world, and one that is behind is brought along, in one undo step', async () => {
  const game = await openTable('1e', '/time advance party:Red to:11 Planting', '/time advance to:6 Planting');
  expect(await game.days()).toEqual([6, 11, 6]);
  expect((await game.run('/party list')).text).toMatch(/Red: away until 11 Planting 576.*Blue: up to date/s);
  await game.run('/time advance to:15 Planting');
  expect(await game.days()).toEqual([15, 15, 15]);
  await game.run('/campaign undo');
  expect(await game.days()).toEqual([6, 11, 6]);
  expect((await game.result('/campaign show')).together).toBe(true);
});

test('a due check holds up only its party, which makes up the gap once it is rolled', async () => {
  const game = await openTable(
    'tao',
    '/character add name:Ann race:human age:70 con:14 party:Red',
    '/fate set character:Ann date:3 Planting 576',
    '/remind add text:Ambush on:5 Planting party:Blue stop:true',
    '/time advance to:9 Planting',
  );
  expect(await game.days()).toEqual([9, 3, 9]);
  await game.run('/fatecheck character:Ann dice:1');
  expect(await game.days()).toEqual([9, 9, 9]);
  await game.run('/campaign undo');
  expect(await game.days()).toEqual([9, 3, 9]);
});

test('a death on the way is asked about, and does not stop the party', async () => {
  const game = await openTable(
    '1e',
    '/character add name:Ann race:human age:70 deathage:70 deathday:3 Planting party:Red',
  );
  expect(await game.refusal('/time advance to:9 Planting')).toContain('Ann will die of old age');
  await game.run('/time advance to:9 Planting confirm:true');
  expect(await game.days()).toEqual([9, 9, 9]);
});

test("turning it on stops the parties' own running clocks, and only the main one can then run", async () => {
  const game = await openTable('1e', '/campaign edit together:false', '/time auto party:all');
  expect((await game.run('/campaign edit together:true')).text).toMatch(/no longer run by themselves.*Red and Blue/);
  expect(Object.keys(game.state().running)).toEqual(['main']);
  expect(await game.refusal('/time auto party:Red')).toContain('only the main clock runs');
});

test('a party that goes into another takes its characters, its dead and its reminders', async () => {
  const game = await openTable(
    '1e',
    '/character add name:Ann race:human age:30 birthday:5 Planting party:Red',
    '/character add name:Bob race:human age:30 party:Red',
    '/character died character:Bob',
    '/remind add text:Rent on:20 Planting party:Red',
    '/time advance party:Blue to:9 Planting',
  );
  expect(await game.refusal('/party remove party:Blue into:Blue')).toContain('cannot join itself');
  const { parties } = await game.result('/party remove party:Red into:Blue');
  expect(parties.map(({ name, characters }) => [name, characters])).toEqual([
    ['Main', 0],
    ['Blue', 2],
  ]);
  expect((await game.result('/character show character:Ann')).age).toBe(31);
  expect((await game.result('/time advance party:Blue by:20d')).reminders).toMatchObject([{ text: 'Rent' }]);
});

test('those who join a house while their party advances go on living while it catches up', async () => {
  const game = await openTable(
    '1e',
    '/character add name:Ann race:human age:20 kind:npc party:Red',
    '/family house character:Ann name:Vane',
    '/campaign edit together:false',
    '/time advance by:100y nonstop:true',
    '/campaign edit together:true',
  );
  await game.run('/time advance by:20y nonstop:true');
  const afterOnlyCatchingUp = game.state().characters;
  expect(afterOnlyCatchingUp.length).toBeGreaterThan(2);
  await game.run('/campaign undo');
  await game.run('/time advance by:20y party:all nonstop:true');
  expect(game.state().characters).toEqual(afterOnlyCatchingUp);
});
