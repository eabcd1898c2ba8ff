import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BY_FATE_CHECKS } from '../../../src/campaign/mortality/fate-checks.js';
import { sampleSize } from '../../support/samples.js';
import { date, startCampaign } from '../../support/terminal.js';

const greyhawk = () => startCampaign('rules:myworld calendar:greyhawk date:1 Fireseek 576');

test('Ann goes ahead with Red, cannot come back, and Bob ages on the way to join her', async () => {
  const game = await greyhawk();
  for (const name of ['Ann', 'Bob']) await game.run(`/character add name:${name} race:human birthday:10 Fireseek 555`);
  await game.run('/party add name:Red characters:Ann');
  await game.run('/time advance by:20d party:red');
  expect((await game.result('/party list')).parties).toEqual([
    { name: 'Main', date: date(1, 'Fireseek', 576), characters: 1 },
    { name: 'Red', date: date(21, 'Fireseek', 576), characters: 1 },
  ]);
  expect((await game.result('/character list')).characters).toMatchObject([
    { age: 21, party: 'Red' },
    { age: 20, party: 'Main' },
  ]);
  expect(await game.refusal('/party move character:Ann party:main')).toMatch(/20 days behind/);
  expect(await game.result('/party move character:Bob party:Red')).toMatchObject({ age: 21, party: 'Red' });
  expect(await game.refusal('/party remove party:Red')).toMatch(/Add into:/);
});

test('the dead join any party that is not before their death', async () => {
  const game = await greyhawk();
  await game.run('/character add name:Ann race:human age:20');
  await game.run('/party add name:Early date:1 Needfest 576');
  await game.run('/party add name:Then');
  await game.run('/character died character:Ann');
  await game.run('/time advance by:1y');
  expect(await game.refusal('/party move character:Ann party:Early')).toMatch(/7 days behind the death/);
  await game.run('/party move character:Ann party:Then');
});

test('a due check holds up only its party, and a move that rolls one asks first', async () => {
  const game = await startCampaign('rules:tao date:1 March 1650');
  await game.run('/party add name:Red');
  for (const [name, party] of [
    ['Ann', 'Red'],
    ['Bob', 'main'],
  ])
    await game.run(`/character add name:${name} race:human age:60 con:18 party:${party}`);
  expect((await game.result('/time advance by:20y party:Red')).stopped).toBe('check');
  const stuck = (await game.result('/time show party:Red')).date;
  expect((await game.result('/time advance by:1d party:all')).parties).toMatchObject([
    { date: date(2, 'March', 1650) },
    { date: stuck },
  ]);
  await game.run('/party add name:Late date:1 March 1670');
  expect(await game.refusal('/party move character:Bob party:Late')).toMatch(/roll the fate checks.*Bob.*confirm:true/);
});

test('a repeating reminder keeps its day of the month, and is summed up past a few', async () => {
  const game = await startCampaign('rules:myworld date:1 January 1650');
  await game.run('/remind add text:Pay the henchmen on:31 January every:month', 'alice');
  expect((await game.result('/time advance by:3 months')).reminders.map((each) => each.date.day)).toEqual([31, 28, 31]);
  const { text, result } = await game.run('/time advance by:10y');
  expect([result.reminders.length, text]).toEqual([100, expect.stringContaining('Pay the henchmen, 120 times')]);
  expect(await game.refusal('/remind remove reminder:pay the henchmen', 'bob')).toMatch(/Only whoever set/);
  await game.run('/remind remove reminder:pay the henchmen', 'alice');
  expect((await game.result('/remind list')).reminders).toEqual([]);
});

test('a reminder follows its character, fires in the gap, and comes back with an undo', async () => {
  const game = await greyhawk();
  await game.run('/character add name:Ann race:human age:20');
  await game.run('/remind add text:Curse ends in:5d character:Ann');
  await game.run('/party add name:Red date:10 Fireseek 576');
  expect((await game.run('/party move character:Ann party:Red')).text).toMatch(/6 Fireseek 576: Reminder: Curse ends/);
  await game.run('/campaign undo');
  expect((await game.result('/remind list')).reminders).toMatchObject([
    { text: 'Curse ends', date: date(6, 'Fireseek', 576) },
  ]);
});

test('any route through parties to one date gives the same lives, and fires each reminder once', async () => {
  const step = fc.oneof(
    fc
      .tuple(fc.constantFrom('main', 'Red', 'Blue', 'all'), fc.integer({ min: 1, max: 1500 }))
      .map(([party, days]) => `/time advance party:${party} by:${days}d nonstop:true`),
    fc
      .tuple(fc.constantFrom('Ann', 'Bob', 'Cy', 'Ann, Cy'), fc.constantFrom('main', 'Red', 'Blue'))
      .map(([who, party]) => `/party move character:${who} party:${party}`),
    fc.constant('restart'),
  );
  async function livesAfter(rules: string, route: string[]) {
    const game = await startCampaign(`rules:${rules} date:1 March 1650`);
    for (const [name, age] of [
      ['Ann', 58],
      ['Bob', 70],
      ['Cy', 85],
    ])
      await game.run(`/character add name:${name} race:human age:${age} con:14 hidden:${name === 'Cy'}`);
    for (const line of [
      '/party add name:Red',
      '/party add name:Blue',
      '/remind add text:Rent every:25y character:Ann',
      '/remind add text:Feast every:20y party:Red',
    ])
      await game.run(line);
    let told = '';
    for (const line of [...route, '/time advance party:all to:1 March 1700 nonstop:true']) {
      if (line === 'restart') game.restart();
      else told += (await game.answer(`${line} confirm:true`)).text;
    }
    expect([game.reported, told.match(/Reminder: \w+/g).sort()]).toEqual([
      [],
      ['Feast', 'Feast', 'Rent', 'Rent'].map((text) => `Reminder: ${text}`),
    ]);
    return game.state().characters.map(({ party: _party, ...life }) => life);
  }
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom('myworld', 'tao'),
      fc.array(step, { minLength: 4, maxLength: 12 }),
      async (rules, route) => {
        expect(await livesAfter(rules, route)).toEqual(await livesAfter(rules, []));
      },
    ),
    { numRuns: sampleSize(8, 25) },
  );
});

test('a way of dying whose next event does not move is a failure, and not an endless loop', async () => {
  const game = await startCampaign('rules:tao date:1 March 1650');
  await game.run('/character add name:Ann race:human age:70 con:12');
  const settle = vi.spyOn(BY_FATE_CHECKS, 'settle').mockReturnValue(undefined);
  onTestFinished(() => settle.mockRestore());
  await game.answer('/time advance by:20y nonstop:true');
  expect(game.reported).toMatchObject([{ message: expect.stringContaining('its next is no later') }]);
});
