import { expect, test } from 'vitest';
import { campaignOnDiscord } from '../support/on-discord.js';

async function openLimits(rules: string, ...lines: string[]) {
  const { run, type } = await campaignOnDiscord(rules, lines);
  return {
    allows: run,
    async refuses(line: string, reason: RegExp) {
      expect(await type(line), line).toEqual({ type: 'refusal', message: expect.stringMatching(reason) });
    },
  };
}

test('names, scores, ages, dice, strides and years', async () => {
  const { allows, refuses } = await openLimits(
    'myworld',
    '/campaign start name:A rules:myworld date:1 March 89999 confirm:true',
    '/character add name:Ann race:elf age:9',
    '/character died character:Ann',
  );
  const add = '/character add race:elf hidden:true';
  await refuses(`${add} age:9 name:${'n'.repeat(61)}`, /at most 60/);
  await allows(`${add} age:9 name:${'n'.repeat(60)}`);
  await refuses(`${add} age:9 name:B dex:0`, /1 to 30/);
  await refuses(`${add} age:9 name:B str:31`, /1 to 30/);
  await allows(`${add} age:9 name:B dex:1 str:30`);
  await refuses(`${add} name:C age:5001`, /5,000/);
  await allows(`${add} name:C age:5000`);
  await refuses('/character magic character:B years:101d2', /most in one expression is 100/);
  await allows('/character magic character:B years:100d2');
  await refuses('/time advance by:10000y 1d', /10,000 years/);
  await allows('/time advance by:10000y');
  await allows('/time advance to:31 December 100000');
  await refuses('/time advance by:1d', /100,000/);
  await allows('/nextcheck from:1 January -100000');
  await refuses('/nextcheck from:31 December -100001', /100,000/);
});

test('an age of 150 under fate checks', async () => {
  const { allows, refuses } = await openLimits('tao');
  await refuses('/character add name:Ann race:elf con:9 age:151', /most is 150/);
  await allows('/character add name:Ann race:elf con:9 age:150');
});
