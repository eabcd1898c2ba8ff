import { expect, test } from 'vitest';
import { openCampaign, openDiscord, textOf } from './harness.js';
import { ALICE, CHANNEL, GM, inChannel, inDm, OTHER_CHANNEL, SERVER } from './payloads.js';

const START = '/campaign start name:A rules:myworld date:1 March 1650';
const SHOW = 'Show the table';
const SEND_MESSAGES = String(1n << 11n);

test("a roll in a DM is shown once, in the campaign's channel", async () => {
  const discord = await openCampaign(START);
  const [roll] = await discord.type(inDm(GM), '/deathage race:elf');
  const asItWas = structuredClone(roll);
  expect(discord.table()).toEqual([]);
  expect(textOf(...(await discord.click(inDm(ALICE), asItWas, SHOW)))).toContain('Only whoever made that roll');
  await discord.click(inDm(GM), roll, SHOW);
  await discord.restart('SIGTERM');
  expect(textOf(...(await discord.click(inDm(GM), asItWas, SHOW)))).toContain('already been shown');
  expect([discord.table().map(({ embeds }) => embeds), roll.components]).toEqual([[asItWas.embeds], []]);
});

test('the DM copy of a secret roll is shown where it was rolled, and then the private answer cannot be', async () => {
  const discord = await openCampaign(START);
  const seat = inChannel(GM, { channel: OTHER_CHANNEL });
  const [answer, copy] = await discord.type(seat, '/odds race:elf secret:true');
  await discord.click(inDm(GM), copy, SHOW);
  expect(textOf(...(await discord.click(seat, answer, SHOW)))).toContain('already been shown');
  expect([discord.table(), discord.table(OTHER_CHANNEL).map(({ files }) => files.length)]).toEqual([[], [1]]);
});

test('someone with no campaign gets no button in a DM', async () => {
  const discord = await openDiscord();
  expect((await discord.type(inDm(ALICE), '/fatecheck con:9'))[0].components).toBeUndefined();
});

const overwrites = (...all) => ({ permission_overwrites: all.map((each) => ({ allow: '0', deny: '0', ...each })) });
const CLOSED = { id: SERVER, deny: SEND_MESSAGES };

test.each([
  ['has left the server', (discord) => discord.leftServer.add(GM), false],
  ['is timed out', ({ members }) => members.set(GM, { communication_disabled_until: '2999-01-01T00:00:00Z' }), false],
  ['is denied with everyone', ({ channels }) => channels.set(CHANNEL, overwrites(CLOSED)), false],
  [
    'is not in the private thread',
    ({ channels }) => channels.set(CHANNEL, { type: 12, parent_id: OTHER_CHANNEL }),
    false,
  ],
  [
    'is allowed again by a role',
    ({ channels, members }) => {
      channels.set(CHANNEL, overwrites(CLOSED, { id: '5', allow: SEND_MESSAGES }));
      members.set(GM, { roles: ['5'] });
    },
    true,
  ],
])('a roller who %s is checked before the bot posts for them', async (_how, arrange, isShown) => {
  const discord = await openCampaign(START);
  const [roll] = await discord.type(inDm(GM), '/deathage race:elf');
  arrange(discord);
  const said = textOf(...(await discord.click(inDm(GM), roll, SHOW)));
  expect([discord.table().length, said.includes('You may not post')]).toEqual([Number(isShown), !isShown]);
});

test('so is one who presses it in the channel', async () => {
  const discord = await openDiscord();
  const [roll] = await discord.type(inChannel(GM), '/deathage race:elf secret:true');
  expect(textOf(...(await discord.click(inChannel(GM, { muted: true }), roll, SHOW)))).toContain('You may not post');
  expect(discord.table()).toEqual([]);
});

test('a roll that the bot could not post can be shown later', async () => {
  const discord = await openCampaign(START);
  const [roll] = await discord.type(inDm(GM), '/deathage race:elf');
  discord.brokenChannels.set(CHANNEL, [403, 50013]);
  expect(textOf(...(await discord.click(inDm(GM), roll, SHOW)))).toContain('could not post');
  discord.brokenChannels.clear();
  await discord.click(inDm(GM), roll, SHOW);
  expect(discord.table()).toHaveLength(1);
});
