import { expect, test } from 'vitest';
import { hostileExports } from '../support/hostile.js';
import { times } from '../support/times.js';
import { eventually, openCampaign, openDiscord, textOf } from './harness.js';
import { ALICE, BOB, GM, inChannel, OTHER_CHANNEL } from './payloads.js';

const START = '/campaign start name:A rules:myworld date:1 March 1650';

test('hostile uploads are refused, in private, and another user who rolls meanwhile is answered', async () => {
  const discord = await openCampaign(START, '/character add name:Ann race:elf age:9');
  const [exported] = await discord.type(inChannel(GM), '/campaign export');
  for (const [kind, bytes] of Object.entries(hostileExports(exported.files[0].bytes))) {
    const before = discord.messages.length;
    const importing = discord.type(
      inChannel(BOB, { channel: OTHER_CHANNEL }),
      '/campaign import',
      discord.upload(bytes),
    );
    await eventually(() => expect(discord.downloaded).toContain(bytes));
    const { original } = await discord.interact(discord.payloadOf(inChannel(ALICE), '/deathage race:elf'));
    await importing;
    const forBob = discord.messages.slice(before).filter(({ onlyFor }) => onlyFor === BOB);
    expect([textOf(original), textOf(...forBob)], kind).toEqual([
      expect.stringContaining('dies at'),
      expect.stringMatching(/^Not done.*(damaged|too large)/s),
    ]);
  }
});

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

  const start = (n: number) => `/campaign start name:C${n} rules:tao date:1 May 1650`;
  await discord.arrange(times(10, start), { user: BOB, channel: OTHER_CHANNEL });
  const seat = inChannel(BOB, { channel: OTHER_CHANNEL });
  expect(await discord.say(seat, start(10))).toMatch(/may start 10 campaigns/);
  expect(await discord.say({ ...seat, manager: true }, start(10))).toMatch(/C10 begins/);
});
