import { expect, test } from 'vitest';
import { linesOnPhone, plainText, TWO_SCREENS } from '../../src/views/plain-text.js';
import { rosterOfFounders } from '../support/genealogy.js';
import { campaignWithCouple } from '../support/houses.js';
import { campaignOnDiscord } from '../support/on-discord.js';
import { startCampaign } from '../support/terminal.js';
import { times } from '../support/times.js';

async function postAfter(roster: string, lines: string[], length: string) {
  const game = await campaignOnDiscord('1e', ['/character add name:Baroness race:human age:60 deathage:70']);
  await game.run('/roster import confirm:true', {}, { file: Buffer.from(roster) });
  for (const line of lines) await game.run(line);
  const [{ reply }] = (await game.run(`/time advance by:${length} nonstop:true confirm:true`)).messages;
  return { reply, text: plainText(reply), whole: Buffer.from(reply.whole.bytes).toString() };
}

test('the post for thirty houses and 300 years fits two phone screens, leads with the baroness, and has it all attached', async () => {
  const { reply, text, whole } = await postAfter(
    rosterOfFounders(30),
    ['/family house character:founders'],
    '300 years',
  );
  expect(linesOnPhone([reply.title, ...reply.body])).toBeLessThanOrEqual(TWO_SCREENS);
  expect(text.split('\n')[1]).toMatch(/^† Baroness/);
  expect(/^Living members: (.*)/m.exec(text)[1].split(/, | and /)).toHaveLength(30);
  expect(whole.match(/ is born to /g).length).toBeGreaterThan(500);
  expect(whole).not.toMatch(/human year|fated/);
});

test('each of twelve houses gets a line of its own', async () => {
  const { text } = await postAfter(rosterOfFounders(12), ['/family house character:founders'], '100 years');
  expect(text.match(/^\w+: \d+ born, \d+ died, /gm)).toHaveLength(12);
});

test('a long advance with no house is as short', async () => {
  const roster = ['name,race,age,kind', ...times(100, (n) => `Villager ${n},human,${15 + (n % 60)},npc`)].join('\n');
  const { reply, text, whole } = await postAfter(roster, [], '25 years');
  expect(linesOnPhone([reply.title, ...reply.body])).toBeLessThanOrEqual(TWO_SCREENS);
  expect(text).toMatch(/† Baroness.*Died of old age at 70.*Also died: Villager \d+ at \d+/s);
  expect(whole).toMatch(/Baroness had a sealed fate, to die at 70/);
  expect(whole).not.toMatch(/Villager \d+ had a sealed fate/);
});

test("an NPC's death is one line, with its dice in the JSON and on the sheet", async () => {
  const game = await startCampaign('rules:1e date:1 March 1650');
  await game.run('/character add name:Tom race:human age:92 kind:npc');
  const { text, dice } = await game.run('/time advance by:60 years');
  expect(text.split('\n').filter((line) => line.includes('Tom'))).toEqual([
    expect.stringMatching(/Tom dies of old age/),
  ]);
  expect(dice[0].sides).toBe(100);
  expect((await game.run('/character show character:Tom')).text).toMatch(/d100.*Opening: /s);
});

test("the death of a player's character names who survives them, and nobody hidden", async () => {
  const game = await campaignWithCouple();
  await game.run('/character edit character:Maud kind:pc');
  for (const child of ['Edric', 'Wren', 'Corvin hidden:true'])
    await game.run(`/family birth parents:Osric Marsh, Maud name:${child}`);
  await game.run('/character died character:Wren');
  await game.pass('1d');
  expect((await game.run('/character died character:Maud')).text).toContain(
    'Survived by their spouse Osric Marsh, and their child Edric.',
  );
});
