import { expect, test } from 'vitest';
import { openCampaign, textOf } from './harness.js';
import { ALICE, BOB, GM, inChannel } from './payloads.js';

const withClosedDms = async () => {
  const discord = await openCampaign(
    '/campaign start name:A rules:myworld date:1 March 1650',
    `/campaign gm user:${BOB}`,
    '/remind add text:The duke is poisoned in:1d secret:true',
  );
  discord.closedDms.add(BOB);
  return discord;
};

test("a secret that cannot reach a GM's DMs is shown once, in private, with their next command", async () => {
  const discord = await withClosedDms();
  expect(await discord.say(inChannel(GM), '/time advance by:2d')).toContain('with their next command');
  await discord.restart('SIGTERM');
  await discord.type(inChannel(ALICE), '/time show');
  const shown = await discord.type(inChannel(BOB), '/deathage race:elf');
  expect(shown.filter((message) => textOf(message).includes('duke'))).toMatchObject([{ onlyFor: BOB }]);
  expect(await discord.say(inChannel(BOB), '/time show')).not.toContain('could not be sent to you');
  expect(textOf(...discord.seenBy(ALICE))).not.toContain('duke');
});

test('it is dropped if they stop being a GM first', async () => {
  const discord = await withClosedDms();
  await discord.type(inChannel(GM), '/time advance by:2d');
  await discord.type(inChannel(GM), `/campaign gm user:${BOB} remove:true`);
  expect(await discord.say(inChannel(BOB), '/time show')).not.toContain('duke');
});

test('a GM who has just been told in private is not told twice', async () => {
  const discord = await withClosedDms();
  await discord.type(inChannel(BOB), '/character add name:Ann race:human age:30');
  await discord.type(inChannel(BOB), '/time show');
  expect(textOf(...discord.seenBy(BOB)).match(/is fated to die/g)).toHaveLength(1);
});
