import { expect, test } from 'vitest';
import { suggestValues } from '../../../src/runtime/dispatch.js';
import { ALICE, BOB } from '../../e2e/payloads.js';
import { campaignOnDiscord, wordsOf } from '../../support/on-discord.js';

async function openCast(...more: string[]) {
  const game = await campaignOnDiscord('myworld', [
    '/party add name:Red',
    `/character add name:Ann race:human age:30 str:16 party:Red tags:Vane, north player:${ALICE}`,
    `/character add name:Bob race:human age:30 party:Red tags:Vane player:${BOB}`,
    '/character add name:Cy race:human age:30 tags:Vane',
    '/character add name:Shade race:human age:30 party:Red hidden:true tags:cult',
    '/character died character:Cy',
    ...more,
  ]);
  const field = (name: string) => game.state().characters.map((character) => character[name]);
  return { ...game, field };
}

test.each([
  ['Red (party)', [1, 1, 0, 1]],
  ['red', [1, 1, 0, 1]],
  ['Vane (tag)', [1, 1, 0, 0]],
  ['north, cult', [1, 0, 0, 1]],
])('%s stands for its living members, and the table hears only of the visible', async (group, years) => {
  const game = await openCast();
  const { messages } = await game.run(`/character magic cause:haste character:${group}`);
  expect(game.field('magicYears')).toEqual(years);
  const posts = messages.filter(({ to }) => to === 'table' || to === 'here');
  expect(wordsOf({ type: 'done', messages: posts }) + game.takeQueued().table).toMatch(/^(?!.*Shade).*Ann/s);
});

test("a player's group holds only their own characters, and a hidden one's tag does not exist for them", async () => {
  const game = await openCast();
  await game.say('/character magic cause:haste character:Red', ALICE);
  expect(game.field('magicYears')).toEqual([1, 0, 0, 0]);
  expect(await game.say('/character magic cause:haste character:cult', ALICE)).toContain('no character called');
  const suggested = await suggestValues(game.app, game.requestOf({ user: ALICE }), 'character magic', 'character', {
    character: '',
  });
  expect(suggested).toEqual(expect.arrayContaining(['Red (party)', 'Vane (tag)']));
  expect(suggested.join()).not.toContain('cult');
});

test("a character's name wins over a group's, and a party and a tag of one name must be told apart", async () => {
  const game = await openCast('/character add name:Vane race:human age:30 tags:Red');
  await game.run('/character magic cause:haste character:Vane');
  expect(game.field('magicYears')).toEqual([0, 0, 0, 0, 1]);
  expect(await game.say('/character magic cause:haste character:Red')).toMatch(/Which Red: .*party.* or .*tag/);
});

test('several can be edited, die or be removed in one change, but cannot share a name', async () => {
  const game = await openCast();
  expect(await game.say('/character show character:Vane')).toContain('this takes one character');
  expect(await game.say('/character edit character:Vane name:Twin')).toContain('cannot be given to several');
  await game.run('/character edit character:Vane kind:henchman');
  expect(game.field('kind')).toEqual(['henchman', 'henchman', 'pc', 'pc']);
  await game.run('/character died character:Red cause:a cave-in');
  expect(game.field('death').map(({ cause }) => cause)).toEqual(['a cave-in', 'a cave-in', '', 'a cave-in']);
  await game.run('/campaign undo');
  await game.run('/character remove character:Red');
  expect(game.field('name')).toEqual(['Cy']);
});

test.each([
  ['Ann, Bob', ['Vane']],
  ['Ann, Shade', ['Vane', 'north']],
])('a child of %s has the tags that its visible parents share', async (parents, tags) => {
  const game = await openCast();
  await game.run(`/family birth name:Kit parents:${parents} confirm:true`);
  expect(game.state().characters.find(({ name }) => name === 'Kit').tags).toEqual(tags);
});

test('adjusted: leaves the scores alone when an age is corrected, and unassign: takes the player off', async () => {
  const game = await openCast('/character edit character:Ann age:65 adjusted:true unassign:true confirm:true');
  expect(game.state().characters[0]).toMatchObject({ scores: { str: 16 }, player: null });
  expect(await game.say('/character edit character:Bob unassign:true', BOB)).toMatch(/Only a GM/);
});
