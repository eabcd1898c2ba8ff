import { describe, expect, test } from 'vitest';
import { campaignOnDiscord, wordsOf } from '../../support/on-discord.js';
import { date, startCampaign } from '../../support/terminal.js';

const ANN = '/character add name:Ann race:human age:40 birthday:7 March str:16 con:14';

test('ages and scores follow the date back, reminders come due again, and magic stands', async () => {
  const game = await startCampaign();
  const lines = [
    ANN,
    '/character add name:Bob race:human age:20 birthday:1 January',
    '/remind add text:Fair on:8 March',
    '/remind add text:Rent on:2 March every:3d',
    '/time advance to:10 March',
    '/character magic character:Bob years:3',
  ];
  for (const line of lines) await game.run(line);
  expect(await game.result('/character show character:Ann')).toMatchObject({ age: 41, scores: { str: 15 } });

  expect(await game.result('/time back to:5 March')).toEqual({ date: date(5, 'March', 1650) });
  expect(await game.result('/character show character:Ann')).toMatchObject({ age: 40, scores: { str: 16 } });
  expect((await game.result('/character show character:Bob')).age).toBe(23);
  const { reminders } = await game.result('/time advance to:9 March');
  expect(reminders.map(({ text, date }) => `${text} ${date.day}`).sort()).toEqual(['Fair 8', 'Rent 8']);
});

test('a day with no year is its last coming, and only the one clock moves', async () => {
  const game = await startCampaign();
  await game.run('/party add name:Red');
  expect((await game.result('/time back to:25 December party:Red')).date).toEqual(date(25, 'December', 1649));
  expect((await game.result('/time show')).date).toEqual(date(1, 'March', 1650));
  expect(await game.refusal('/time back to:1 March 1651')).toContain('/time advance');
});

describe('several clocks', () => {
  const daysOf = async (game) => (await game.result('/party list')).parties.map((party) => party.date.day);
  async function campaignWithParties() {
    const game = await startCampaign();
    for (const name of ['Red', 'Blue']) await game.run(`/party add name:${name}`);
    await game.run('/time advance by:9d party:all');
    await game.run('/time advance by:5d party:Blue');
    return game;
  }

  test('party:all sets each one back, as one change', async () => {
    const game = await campaignWithParties();
    const before = await daysOf(game);
    await game.run('/time back party:all by:2d');
    expect(await daysOf(game)).toEqual(before.map((day) => day - 2));
    await game.run('/campaign undo');
    expect(await daysOf(game)).toEqual(before);
  });

  test('with together, party:all does not say that a party which goes back stays', async () => {
    const game = await campaignWithParties();
    await game.run('/campaign edit together:true');
    expect((await game.run('/time back party:all by:2d')).text).not.toContain('stay there');
  });

  test('with together, the main clock takes the parties that are level with it', async () => {
    const game = await campaignWithParties();
    await game.run('/campaign edit together:true');
    await game.run('/time back by:2d');
    expect((await daysOf(game)).sort((a, b) => a - b)).toEqual([8, 8, 15]);
  });
});

test('a pending check stands, even if the age falls under 61', async () => {
  const game = await startCampaign('rules:tao date:1 March 1650');
  await game.run('/character add name:Ann race:human age:60 birthday:7 March con:14');
  await game.run('/time advance to:10 March');
  const { nextCheck } = await game.result('/character show character:Ann');
  await game.run('/time back by:1 week');
  expect(await game.result('/character show character:Ann')).toMatchObject({ age: 60, nextCheck });
  await game.run('/time advance to:10 March');
  expect(await game.result('/character show character:Ann')).toMatchObject({ age: 61, nextCheck });
});

test.each([
  ['the death of Ann', ['/character died character:Ann']],
  ['the pause of Ann', ['/character pause character:Ann']],
  ['the birth of Kit', ['/family birth name:Kit parents:Ann']],
])('it does not cross %s, and names the earliest date that can be reached', async (event, lines) => {
  const game = await startCampaign();
  for (const line of [ANN, '/time advance to:4 March', ...lines, '/time advance to:6 March']) await game.run(line);
  expect(await game.refusal('/time back to:3 March')).toContain(
    `past ${event}. The earliest date that can be reached is 4 March 1650`,
  );
  await game.run('/time back to:4 March');
});

test('an advance to a day that has only just passed asks first, and names /time back', async () => {
  const game = await campaignOnDiscord('myworld');
  const asked = await game.type('/time advance to:20 February');
  expect([asked.type, wordsOf(asked)]).toEqual(['question', expect.stringContaining('/time back')]);
  expect((await game.type('/time advance to:20 January')).type).toBe('done');
});
