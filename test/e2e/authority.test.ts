import { expect, test } from 'vitest';
import { openCampaign, textOf } from './harness.js';
import { ALICE, BOB, GM, inChannel, inDm, OTHER_CHANNEL } from './payloads.js';

const start = (rules: string) => `/campaign start name:A rules:${rules} date:1 March 1650`;
const ann = (more = '') => `/character add name:Ann race:human age:60 con:12 player:${ALICE} ${more}`;

test('a GM who has left can only leave, and an admin who appoints another drops them', async () => {
  const discord = await openCampaign(start('myworld'), ann());
  discord.leftServer.add(GM);
  expect(await discord.say(inDm(GM), '/fate show')).toMatch(/no longer in/);
  await discord.type(inChannel(BOB, { manager: true }), `/campaign gm user:${BOB}`);
  discord.leftServer.clear();
  expect(await discord.say(inChannel(GM), '/fate show')).toMatch(/Only a GM/);
});

test('an ex-member whose character was removed can still leave', async () => {
  const discord = await openCampaign(start('myworld'), ann(), `/character remove player:${ALICE}`);
  discord.leftServer.add(ALICE);
  expect(await discord.say(inDm(ALICE), '/campaign leave')).toMatch(/You have left A/);
});

test("a campaign cannot be moved where its GM may not write, nor into a thread of another's channel", async () => {
  const discord = await openCampaign(start('tao'));
  await discord.arrange(['/campaign start name:B rules:tao date:1 May 1650'], { user: BOB, channel: OTHER_CHANNEL });
  const move = (channel: object) =>
    discord.say(inChannel(GM), '/campaign edit', { channel: { id: '300000000000000009', ...channel } });
  expect(await move({ permissions: '1024' })).toMatch(/may not write/);
  expect(await move({ type: 11, parent_id: OTHER_CHANNEL })).toMatch(/already has a campaign/);
  expect(await move({})).toMatch(/has moved/);
});

test("a newcomer joins in the campaign's channel, and a change made elsewhere names who made it", async () => {
  const discord = await openCampaign(start('myworld'));
  const elsewhere = inChannel(BOB, { channel: OTHER_CHANNEL, nick: 'Bobby' });
  const add = (name: string) => `/character add name:${name} race:elf age:9`;
  expect(await discord.say(elsewhere, add('One'))).toMatch(/in the channel where .* is played/);
  await discord.type(inChannel(BOB), add('One'));
  await discord.type(elsewhere, add('Two'));
  expect(discord.table().at(-1).content).toContain(`By <@${BOB}>`);
  expect(await discord.say(inChannel(ALICE), '/character show character:Two')).toContain('played by @Bobby');
});

test('a part of a fate is asked about first, and the other GMs hear of what is told or taken', async () => {
  const discord = await openCampaign(
    start('myworld'),
    ann(),
    `/campaign gm user:${BOB}`,
    '/fate set character:Ann age:99',
  );
  expect(await discord.say(inChannel(GM), '/fate reveal character:Ann part:age')).toMatch(/Reveal the fated age/);
  for (const line of ['/campaign export', `/fate reveal character:Ann to:${ALICE}`, '/campaign undo']) {
    await discord.type(inChannel(GM), line);
  }
  expect(discord.table()).toMatchObject([{ files: [], embeds: [{ title: 'A, exported' }] }]);
  expect(textOf(...discord.seenBy(BOB))).toMatch(/every secret.*foretold.*took back setting the fate/s);
});
