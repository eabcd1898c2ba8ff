import { expect, test } from 'vitest';
import { hostileExports } from '../support/hostile.js';
import { eventually, openCampaign, textOf } from './harness.js';
import { ALICE, BOB, GM, inChannel, OTHER_CHANNEL } from './payloads.js';

test('hostile uploads are refused, in private, and another user who rolls meanwhile is answered', async () => {
  const discord = await openCampaign(
    '/campaign start name:A rules:myworld date:1 March 1650',
    '/character add name:Ann race:elf age:9',
  );
  const [exported] = await discord.type(inChannel(GM), '/campaign export');
  for (const [kind, bytes] of Object.entries(hostileExports(exported.files[0].bytes))) {
    const before = discord.messages.length;
    const importing = discord.type(
      inChannel(BOB, { channel: OTHER_CHANNEL }),
      '/campaign import',
      discord.upload(bytes),
    );
    // `toContain` would print megabytes at each try, which holds up the stand-in.
    await eventually(() => expect(discord.downloaded.includes(bytes)).toBe(true));
    const { original } = await discord.interact(discord.payloadOf(inChannel(ALICE), '/deathage race:elf'));
    await importing;
    const forBob = discord.messages.slice(before).filter(({ onlyFor }) => onlyFor === BOB);
    expect([textOf(original), textOf(...forBob)], kind).toEqual([
      expect.stringContaining('dies at'),
      expect.stringMatching(/^Not done.*(damaged|too large)/s),
    ]);
  }
});
