import { expect, test } from 'vitest';
import { times } from '../support/times.js';
import { openCampaign, openDiscord } from './harness.js';
import { ALICE, BOB, GM, inChannel, OTHER_CHANNEL } from './payloads.js';

const START = '/campaign start name:A rules:myworld date:1 March 1650';

test("one user's heavy requests wait behind each other, and not in front of another's", async () => {
  const discord = await openDiscord();
  const odds = (user: string) => discord.type(inChannel(user), '/odds con:30');
  const finished = [];
  await Promise.all([...times(6, () => BOB), ALICE].map((user) => odds(user).then(() => finished.push(user))));
  expect(finished.indexOf(ALICE)).toBeLessThan(3);
});

test('a player may have 100 characters, which a GM can remove at once, and a member may start 10 campaigns', async () => {
  const discord = await openCampaign(
    START,
    ...times(100, (n) => `/character add name:C${n} race:elf age:9 player:${BOB}`),
  );
  const add = '/character add name:More race:elf age:9';
  expect(await discord.say(inChannel(BOB), add)).toMatch(/may have 100 characters/);
  await discord.type(inChannel(GM), `/character remove player:${BOB}`);
  expect(await discord.say(inChannel(BOB), add)).toMatch(/More joins/);

  const start = (n: number) => `/campaign start name:C${n} rules:tao date:1 May 1650 confirm:true`;
  await discord.arrange(times(10, start), { user: BOB, channel: OTHER_CHANNEL });
  const seat = inChannel(BOB, { channel: OTHER_CHANNEL });
  expect(await discord.say(seat, start(10))).toMatch(/may start 10 campaigns/);
  expect(await discord.agree({ ...seat, manager: true }, start(10))).toMatch(/C10 begins/);
});
