import { expect, test } from 'vitest';
import { execSql } from '../support/sql.js';
import { times } from '../support/times.js';
import { eventually, openDiscord, textOf } from './harness.js';
import { ALICE, GM, inChannel } from './payloads.js';

const PARTIES = ['Red', 'Blue', 'Gold', 'Green'];
const gm = inChannel(GM);

/** What is typed on each day of March, after the world's date has moved to it. */
const PLAY = {
  2: [gm, '/time advance party:Red by:10d'],
  5: [gm, '/party add name:Scouts characters:scout (tag)'],
  6: [gm, '/time advance party:Scouts by:3d'],
  14: [gm, '/party remove party:Scouts into:Gold'],
  22: [inChannel(ALICE), '/fatecheck'],
};

/** Each party's line on the panel. Green's check falls due on the 19th, and is rolled on the 22nd. */
function expectedLines(day: number) {
  const awayUntil = (end: number) => (day < end ? `away until ${end} March 1650` : 'up to date');
  const isHeld = day > 19 && day < 22;
  return [
    `Main: ${day} March 1650`,
    `Red: ${awayUntil(12)}`,
    'Blue: up to date',
    'Gold: up to date',
    `Green: ${isHeld ? `19 March 1650, ${day === 20 ? '1 day' : '2 days'} behind, waiting for a fate check` : 'up to date'}`,
    ...(day >= 5 && day < 14 ? [`Scouts: ${day === 5 ? 'up to date' : awayUntil(9)}`] : []),
  ];
}

test('four parties and 120 characters play 30 real days on one date, and the panel is right on each', async () => {
  const discord = await openDiscord({ speed: 20 });
  await discord.arrange([
    '/campaign start name:Keep rules:tao date:1 March 1650',
    '/campaign edit together:true',
    ...PARTIES.map((name) => `/party add name:${name}`),
    ...times(
      119,
      (n) =>
        `/character add name:C${n} race:human age:${20 + (n % 30)} con:12 party:${PARTIES[n % 4]} tags:${n % 8 === 1 ? 'scout' : 'rank'}`,
    ),
    `/character add name:Ann race:human age:70 con:18 party:Green player:${ALICE}`,
    '/fate set character:Ann date:19 March 1650',
    '/time auto',
  ]);
  await discord.type(gm, '/campaign panel');
  const panel = discord.table().at(-1);
  const clockLines = () => textOf(panel).match(/^(Main|Red|Blue|Gold|Green|Scouts): .*/gm);

  for (let day = 2; day <= 31; day++) {
    execSql(discord.databasePath, 'UPDATE ticks SET due = due - 86400000');
    if (day === 20) await discord.restart();
    await eventually(() => expect(clockLines()[0]).toBe(`Main: ${day} March 1650`));
    if (PLAY[day]) expect(await discord.say(...PLAY[day])).not.toContain('Not done');
    await eventually(() => expect(clockLines(), `on day ${day}`).toEqual(expectedLines(day)));
    expect(textOf(panel).includes('Fate check due\nAnn'), `on day ${day}`).toBe(day >= 19 && day < 22);
  }
  expect(await discord.say(gm, '/character list party:Gold')).toContain('45 characters');
});
