import { expect, test } from 'vitest';
import { genealogy } from '../support/genealogy.js';
import { hostileExports } from '../support/hostile.js';
import { eventually, openCampaign, textOf } from './harness.js';
import { ALICE, BOB, GM, inChannel, inDm, OTHER_CHANNEL } from './payloads.js';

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

test("a genealogy of 3,000 imports, exports and imports again within the worker's limits", async () => {
  const discord = await openCampaign('/campaign start name:A rules:1e date:1 March 1970');
  const send = async (bytes: Buffer) =>
    textOf(...(await discord.type(inDm(GM), '/roster import', discord.upload(bytes))));
  const exported = async (line: string) =>
    Buffer.from((await discord.type(inDm(GM), line)).flatMap(({ files }) => files)[0].bytes);
  expect(await send(Buffer.from(genealogy(3000)))).toContain('Add 3,000 characters');
  await discord.tap(inDm(GM), 'Import');

  const [roster, backup] = [await exported('/roster export'), await exported('/campaign export')];
  expect(await send(roster)).toContain('Nothing to change');
  await discord.say(inChannel(GM), '/campaign start name:B rules:1e date:1 March 1970');
  await discord.say(inDm(GM), '/campaign use name:B');
  expect(await send(roster)).toContain('Add 3,000 characters');
  expect(await discord.say(inChannel(GM), '/campaign import', discord.upload(backup))).toContain('3,000');
}, 120_000);
