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

test('while a check is due, or the campaign is locked, only a GM changes what the dice depend on', async () => {
  const discord = await openCampaign(start('tao'), ann(), '/time advance by:20y');
  const tries = ['/character edit character:Ann con:30', '/character magic character:Ann years:-20'];
  for (const line of tries) expect(await discord.say(inChannel(ALICE), line)).toMatch(/fate check due/);
  await discord.arrange(['/campaign undo', '/campaign edit locked:true']);
  for (const line of tries) expect(await discord.say(inChannel(ALICE), line)).toMatch(/is locked/);
  expect(await discord.say(inChannel(ALICE), '/character edit character:Ann name:Anne')).toMatch(/Ann → Anne/);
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
  expect(await discord.say(elsewhere, add('One'))).toMatch(/first character in the channel/);
  await discord.type(inChannel(BOB), add('One'));
  await discord.type(elsewhere, add('Two'));
  expect(discord.table().at(-1).content).toContain(`By <@${BOB}>`);
  expect(await discord.say(inChannel(ALICE), '/character show character:Two')).toContain('played by @Bobby');
});

test('an advance asks again when it would open a seal that it did not name', async () => {
  const discord = await openCampaign(start('myworld'), ann('deathage:63'));
  const [question] = await discord.type(inChannel(GM), '/time advance by:9y');
  await discord.arrange(['/character add name:Bea race:human age:60 deathage:61']);
  expect(textOf(...(await discord.click(inChannel(GM), question, 'Advance')))).toMatch(/Bea will die/);
  expect(discord.table()).toEqual([]);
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
  expect(discord.table()).toEqual([]);
  expect(textOf(...discord.seenBy(BOB))).toMatch(/took a copy.*foretold.*took back setting the fate/s);
});

test("a player's magic that kills leaves the seal shut", async () => {
  const discord = await openCampaign(start('myworld'), ann());
  const rules = { version: 1, extends: 'myworld', deathAge: { mostYearsOver: 5 } };
  await discord.type(inChannel(GM), '/campaign rules', discord.upload(Buffer.from(JSON.stringify(rules))));
  await discord.type(inChannel(ALICE), '/character magic character:Ann years:500');
  expect(textOf(...discord.table())).toContain('dies of old age');
  expect(textOf(...discord.seenBy(ALICE))).not.toMatch(/sealed to die|Opening/);
});

test('a name that a hidden character shares is asked about, and invisible letters make no name', async () => {
  const discord = await openCampaign(start('myworld'), ann(), ann('hidden:true'));
  expect(await discord.say(inChannel(GM), '/character died character:Ann')).toMatch(/Which Ann/);
  const add = (name: string) => discord.say(inChannel(BOB), '/character add race:elf age:9', { name });
  expect(await add('\u3164')).toMatch(/is empty/);
  expect(await add('An\u3164n')).toMatch(/already a character/);
  expect(discord.table()).toEqual([]);
});
