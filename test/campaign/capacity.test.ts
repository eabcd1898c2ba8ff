import { expect, test } from 'vitest';
import { setLimits } from '../support/limits.js';
import { startCampaign } from '../support/terminal.js';

async function withCast(...names: string[]) {
  const game = await startCampaign('rules:1e date:1 March 1970');
  for (const name of names) await game.run(`/character add name:${name} race:human age:30`);
  return game;
}

test('the dead leave room for the living, up to a total', async () => {
  setLimits({ livingCharacters: 2, visibleCharacters: 3 });
  const game = await withCast('Ann', 'Bo');
  expect(await game.refusal('/character add name:Cy race:human age:30')).toContain('2 characters who are alive');

  await game.run('/character died character:Ann, Bo');
  await game.run('/character add name:Cy race:human age:30');
  expect(await game.refusal('/character add name:Di race:human age:30')).toContain('3 characters, with the dead');
  await game.run('/character add name:Di race:human age:30 hidden:true');
});

test('a raising is never refused for room', async () => {
  setLimits({ livingCharacters: 1 });
  const game = await withCast('Ann');
  await game.run('/character died character:Ann');
  await game.run('/character add name:Bo race:human age:30');

  await game.run('/character raise character:Ann');
  expect(await game.result('/character show character:Ann')).toMatchObject({ alive: true });
});

test('a list has the living first', async () => {
  const game = await withCast('Ann', 'Bo');
  await game.run('/character died character:Ann');
  expect((await game.run('/character list')).text).toMatch(/Bo: .*Ann: /s);
});

test('a child who is named after someone gets a numeral, and the hidden are numbered apart', async () => {
  const game = await withCast('Ann');
  expect((await game.run('/family birth name:Ann parents:Ann')).text).toContain('Ann II');
  expect((await game.run('/family birth name:Ann parents:Ann')).text).toContain('Ann III');
  expect((await game.run('/family birth name:Ann II parents:Ann hidden:true')).text).not.toContain('Ann IV');
});
