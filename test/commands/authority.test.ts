import { expect, test } from 'vitest';
import { ALICE, BOB } from '../e2e/payloads.js';
import { campaignOnDiscord, wordsOf } from '../support/on-discord.js';

const ann = (more = '') => `/character add name:Ann race:human age:60 con:12 player:${ALICE} ${more}`;

test('while a check is due, or the campaign is locked, only a GM changes what the dice depend on', async () => {
  const { run, say } = await campaignOnDiscord('tao', [ann(), '/time advance by:20y']);
  const tries = ['/character edit character:Ann con:30', '/character magic character:Ann years:-20'];
  for (const line of tries) expect(await say(line, ALICE)).toMatch(/fate check due/);
  for (const line of ['/campaign undo', '/campaign edit locked:true']) await run(line);
  for (const line of tries) expect(await say(line, ALICE)).toMatch(/is locked/);
  expect(await say('/character edit character:Ann name:Anne', ALICE)).toMatch(/Ann → Anne/);
});

test('an advance asks again when it would open a seal that it did not name', async () => {
  const scene = await campaignOnDiscord('myworld', [ann('deathage:63')]);
  const question = await scene.type('/time advance by:9y');
  await scene.run('/character add name:Bea race:human age:60 deathage:61');
  scene.takeQueued();
  expect(wordsOf(await scene.press(question, 'Advance'))).toMatch(/Bea will die/);
  expect(scene.takeQueued().table).toBe('');
});

test("a question or a button in one party outlasts another party's advance", async () => {
  const { type, run, press } = await campaignOnDiscord('myworld', [
    ann('deathage:62'),
    '/party add name:Red characters:Ann',
  ]);
  const question = await type('/time advance by:9y party:Red');
  await run('/time advance by:1d');
  const death = await press(question, 'Advance');
  await run('/time advance by:1d');
  expect(wordsOf(await press(death, 'Continue'))).toContain('Red: it is now Saturday, 1 March 1659');
});

test("a player's magic that kills leaves the seal shut", async () => {
  const scene = await campaignOnDiscord('myworld', [ann()]);
  const rules = { version: 1, extends: 'myworld', deathAge: { mostYearsOver: 5 } };
  await scene.run('/campaign rules', {}, { file: Buffer.from(JSON.stringify(rules)) });
  const answer = await scene.say('/character magic character:Ann years:500', ALICE);
  const { table } = scene.takeQueued();
  expect(table).toContain('Died of old age');
  expect(answer + table).not.toMatch(/had a sealed fate|Opening/);
});

test('a name that a hidden character shares is asked about, and invisible letters make no name', async () => {
  const { say, takeQueued } = await campaignOnDiscord('myworld', [ann(), ann('hidden:true')]);
  expect(await say('/character died character:Ann')).toMatch(/Which Ann/);
  const add = (name: string) => say('/character add race:elf age:9', BOB, { name });
  expect(await add('\u3164')).toMatch(/is empty/);
  expect(await add('An\u3164n')).toMatch(/already a character/);
  expect(takeQueued().table).toBe('');
});

test('a party of hidden characters, and a parent long dead, are asked about first', async () => {
  const { say, takeQueued } = await campaignOnDiscord('myworld', [
    '/character add name:Spy race:human age:30 hidden:true',
    '/character add name:Osric race:human age:90',
    '/character died character:Osric date:1610',
  ]);
  expect(await say('/party add name:Cult characters:Spy')).toMatch(/The table will see its name/);
  expect(await say('/family birth name:Late parents:Osric')).toMatch(/Osric died on .*1610/);
  expect(takeQueued().table).toBe('');
});
