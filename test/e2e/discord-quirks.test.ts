import { expect, test } from 'vitest';
import { truncate } from '../../src/common/format.js';
import { payloadOf } from '../../src/discord/payload.js';
import { times } from '../support/times.js';
import { openCampaign, openDiscord, textOf } from './harness.js';
import { ALICE, CHANNEL, clickPayload, GM, inChannel, inDm } from './payloads.js';

const START = '/campaign start name:A rules:myworld date:1 March 1650';
const gm = inChannel(GM);

test.each([true, false])('the link for an account is printed only if User Install is on (%s)', async (userInstall) => {
  const { stdout } = (await openDiscord({ userInstall, allowRejections: true })).bot();
  expect(stdout.includes('integration_type=1&scope=applications.commands')).toBe(userInstall);
});

test('a post that Cloudflare blocks is tried again', async () => {
  const discord = await openCampaign(START);
  discord.faults.push({ on: new RegExp(`channels/${CHANNEL}/messages`), status: 403, code: 40333 });
  const said = await discord.say(inDm(GM), '/time advance by:1d');
  expect([discord.table().length, said]).toEqual([1, expect.not.stringContaining('did not arrive')]);
});

test('where uploads are limited, an answer and a post come without their files, and say so', async () => {
  const discord = await openCampaign(
    START,
    ...times(60, (n) => `/character add name:Someone ${n} race:human age:30 kind:npc`),
  );
  discord.uploadsLimited = true;
  await discord.type(gm, '/odds race:elf');
  await discord.type(inDm(GM), '/time advance by:200y nonstop:true');
  const leftOut = [0, expect.stringContaining('the file was left out')];
  expect(discord.table().map(({ files, content }) => [files.length, content])).toEqual([leftOut, leftOut]);
});

test.each([
  ['a thread', 11, 'View Channel, Send Messages in Threads, Embed Links'],
  ["a voice channel's chat", 2, 'Send Messages, Connect, Embed Links'],
])('a post that is refused in %s names the permission for it', async (_where, type, permissions) => {
  const discord = await openCampaign(START);
  discord.channels.set(CHANNEL, { type });
  discord.brokenChannels.set(CHANNEL, [403, 50013]);
  expect(await discord.say(inDm(GM), '/time advance by:1d')).toContain(permissions);
});

test("checking a voice channel's chat asks for Connect", async () => {
  const discord = await openDiscord();
  const seat = inChannel(GM, { voice: true });
  await discord.type(seat, '/help');
  expect(textOf(...(await discord.tap(seat, 'Check this channel')))).toContain('allow Connect');
});

test('a panel that is too long is cut to its embed, with no file', () => {
  const { body, files } = payloadOf({
    title: 'A',
    body: times(50, () => 'x'.repeat(100)),
    tone: 'plain',
    isPanel: true,
  });
  expect([files, body.embeds[0].description]).toEqual([undefined, expect.stringMatching(/x\n\n.*see \/time show/)]);
});

test('text is never cut in the middle of an emoji', async () => {
  expect(truncate('a🎲🎲🎲', 5)).toBe('a🎲…');
  const discord = await openCampaign(START);
  const alice = inChannel(ALICE);
  await discord.type(alice, '/help');
  await discord.tap(alice, 'Add my character');
  const [refusal] = await discord.submit(alice, { name: `a${'🎲'.repeat(150)}`, race: 'human' });
  expect(refusal.embeds[0].fields[0].value).toMatch(/^a(🎲)+…$/u);
});

test('a press that is refused on a private message brings fresh buttons, and leaves that message alone', async () => {
  const discord = await openCampaign(START);
  const [strides] = await discord.deliver(
    clickPayload(
      gm,
      {
        id: '1',
        channel: CHANNEL,
        components: [{ components: [{ type: 2, label: 'Advance', custom_id: 'strides:1' }] }],
      },
      'Advance',
    ),
  );
  await discord.type(gm, '/time advance by:1d');
  const [refusal] = await discord.click(gm, strides, 'A week');
  expect([textOf(refusal), strides.edits]).toEqual([expect.stringContaining('this press added nothing'), 0]);
  for (const _press of [1, 2]) await discord.click(gm, refusal, 'A week');
  expect(textOf(discord.table().at(-1))).toContain('16 March 1650');
});
