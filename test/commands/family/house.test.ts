import { describe, expect, test } from 'vitest';
import { nameForHouse } from '../../../src/campaign/houses/names.js';
import { rosterOfFounders } from '../../support/genealogy.js';
import { campaignWithCouple } from '../../support/houses.js';
import { setLimits } from '../../support/limits.js';
import { startCampaign } from '../../support/terminal.js';

const lastChange = (game) => game.app.db.get('SELECT max(id) AS id FROM changes').id;
const visible = (game) => game.state().characters.filter(({ hidden }) => !hidden);

describe('founding', () => {
  test('takes in the spouses and descendants, under the last name, and nothing happens before it', async () => {
    const game = await campaignWithCouple();
    await game.run('/family birth name:Edric parents:Osric Marsh, Maud');
    await game.pass('5 years');
    expect(game.names()).toEqual(['Edric', 'Maud', 'Osric Marsh']);
    expect(await game.result('/character show character:Edric')).toMatchObject({ house: null });
    expect((await game.found()).text).toMatch(/House Marsh.*Osric Marsh, Maud and Edric are living/s);
    for (const name of game.names())
      expect(await game.result(`/character show character:${name}`)).toMatchObject({ house: 'Marsh', tags: ['Marsh'] });
    await game.pass('9 years');
    expect(game.names().length).toBeGreaterThan(3);
  });

  test.each([
    ['Lady Maud Marsh II', 'Marsh'],
    ['Ivy, Jr', 'Ivy'],
    ['Osric (the Bold)', 'Osric'],
    ["Zoë D'Arcy", "D'Arcy"],
    ['John Vane', 'John-Vane'],
    ['★', 'Nameless'],
  ])('%s founds House %s', (name, house) => {
    expect(nameForHouse({ name }, (each) => each === 'Vane')).toBe(house);
  });

  test("is refused for a line of players' characters, naming kind:npc", async () => {
    const game = await startCampaign();
    await game.run('/character add name:Ann race:human age:25');
    expect(await game.refusal('/family house character:Ann')).toContain('kind:npc');
  });

  test('with a group, each who is in no house founds one, and a name is for just one', async () => {
    const game = await startCampaign();
    await game.run(
      `/roster import file:${game.file(`${rosterOfFounders(3)}\nAnn,human,30,pc,founders,`)} confirm:true`,
    );
    expect(await game.refusal('/family house character:founders name:Vane')).toMatch(/for one house/);
    const { result, text } = await game.run('/family house character:founders');
    expect(result.characters.map(({ house }) => house)).toEqual([null, 'Ashford', 'Blackford', 'Coldford']);
    expect(text).toContain('No house was founded for Ann');
    expect(await game.refusal('/family house character:Hugh Ashford name:coldford')).toMatch(/already a house/);
  });

  test('a member renames the house, and off drops what is pending and keeps the people', async () => {
    const game = await campaignWithCouple();
    await game.found();
    expect(await game.refusal('/family house character:Maud')).toMatch(/in a house already/);
    expect(await game.result('/family house character:Maud name:Vane')).toMatchObject({
      house: 'Vane',
      tags: ['Vane'],
    });
    expect((await game.run('/fate show')).text).toContain('Osric Marsh has a child');
    expect(await game.run('/family house character:Maud off:true')).toMatchObject({
      result: { house: null, tags: ['Vane'] },
      text: expect.stringContaining('/family house on Osric Marsh'),
    });
    expect((await game.run('/fate show')).text).not.toContain('has a child');
    await game.pass('30 years');
    expect(game.names()).toEqual(['Maud', 'Osric Marsh']);
  });
});

describe('the dice', () => {
  test('are in the history for GMs alone, and the wedding is in the history of all', async () => {
    const game = await campaignWithCouple();
    await game.found();
    expect((await game.pass('60 years')).text).not.toMatch(/beat|private/);
    expect((await game.run('/character history character:Osric Marsh')).text).toMatch(/May have a child.*\n.*2d4/);
    await game.run('/character add name:Ann race:human age:20', 'alice');
    expect((await game.run('/character history character:Osric Marsh', 'alice')).text).not.toMatch(/May have|beat/);
    const { result, text } = await game.run('/time history from:1651', 'alice');
    const wed = result.events.filter(({ type }) => type === 'married');
    expect(wed.length).toBeGreaterThan(0);
    expect(text.match(/ marries /g)).toHaveLength(wed.length / 2);
  });

  test("never wed, kill or give a child to a player's character or their spouse", async () => {
    const game = await campaignWithCouple();
    await game.run('/character edit character:Maud kind:pc');
    await game.run('/family birth name:Edric parents:Osric Marsh, Maud player:@alice');
    await game.found('peril:historical');
    await game.pass('60 years');
    expect(game.state().characters.map(({ name, prospects, spouses }) => [name, prospects, spouses.length])).toEqual([
      ['Edric', null, 0],
      ['Maud', null, 1],
      ['Osric Marsh', null, 1],
    ]);
  });

  test.each([
    ['race:elf age:200', ['Half-elf']],
    ['race:dwarf age:60', []],
    ['race:Nymph livesas:ageless age:60', []],
  ])('give a human and a spouse of %s children of %j', async (spouse, races) => {
    const game = await campaignWithCouple('rules:1e', 'race:human age:25', spouse);
    await game.found();
    await game.pass('16 years');
    const children = game.state().characters.filter(({ parents }) => parents.length > 0);
    expect([...new Set(children.map(({ race }) => race))]).toEqual(races);
  });

  test('give a newcomer a Constitution under fate checks', async () => {
    const game = await campaignWithCouple('rules:tao');
    await game.found();
    await game.pass('9 years');
    expect(game.state().characters.find(({ parents }) => parents.length > 0).scores.con).toBeGreaterThanOrEqual(3);
  });

  test.each(['Osric Marsh', 'Maud', 'Marsh'])('move a pending child by a pause of %s', async (who) => {
    const game = await campaignWithCouple();
    await game.found();
    const { child } = game.called('Osric Marsh').prospects;
    await game.run(`/character pause character:${who}`);
    await game.pass('3000d');
    await game.run(`/character resume character:${who}`);
    await game.pass('1d');
    expect([game.names().length, game.called('Osric Marsh').prospects.child]).toEqual([2, child + 3000]);
  });

  test("give way to a GM's wedding, widowing and birth", async () => {
    const game = await campaignWithCouple();
    await game.found();
    const pending = async () => (await game.run('/fate show character:Osric Marsh')).text;
    await game.run('/character died character:Maud');
    expect(await pending()).toMatch(/marries, unless another couple is carrying on the house/);
    await game.run('/character add name:Wren race:human age:22 kind:npc');
    await game.run('/family link character:Wren spouse:Osric Marsh');
    expect(await pending()).toMatch(/^(?!.*weds).*has a child/s);
    await game.pass('1 year');
    const before = game.called('Osric Marsh').prospects.child;
    expect(await game.result('/family birth name:Edric parents:Osric Marsh, Wren')).toMatchObject({ house: 'Marsh' });
    await game.pass('1d');
    expect(game.called('Osric Marsh').prospects.child).not.toBe(before);
    expect(await game.result('/family link character:Wren spouse:Osric Marsh remove:true')).toMatchObject({
      house: null,
    });
  });

  test('skip a birth for which there is no room, tell the GM once, and go on', async () => {
    const game = await campaignWithCouple();
    await game.found();
    setLimits({ livingCharacters: 2 });
    expect((await game.pass('17 years')).text.match(/no room/g)).toHaveLength(1);
    expect(game.names()).toHaveLength(2);
    expect((await game.run('/character history character:Osric Marsh')).text.match(/no room/g).length).toBeGreaterThan(
      1,
    );
  });
});

describe('clocks', () => {
  test('a member in another party takes no part', async () => {
    const game = await campaignWithCouple();
    await game.found();
    expect((await game.run('/party add name:Red characters:Maud')).text).toMatch(
      /will not marry or have children.*Maud/,
    );
    await game.pass('20 years', 'party:all');
    expect(game.names()).toEqual(['Maud', 'Osric Marsh']);
  });

  test('a house that moves to a later clock lives as if it had been advanced', async () => {
    const lives = [];
    for (const isMoved of [true, false]) {
      const game = await campaignWithCouple();
      await game.found();
      await game.run('/party add name:Red');
      await game.pass('80 years', isMoved ? 'party:Red' : 'party:main');
      if (isMoved) await game.run('/party move character:Marsh party:Red confirm:true');
      expect(new Set(game.state().characters.map(({ party }) => party)).size).toBe(1);
      lives.push(game.state().characters.map(({ party: _party, ...life }) => life));
    }
    expect(lives[0].length).toBeGreaterThan(4);
    expect(lives[0]).toEqual(lives[1]);
  });

  test('a clock does not go back across a wedding or a birth', async () => {
    const game = await campaignWithCouple();
    await game.found();
    await game.pass('9 years');
    expect(await game.refusal('/time back by:9 years')).toMatch(/past the birth/);
  });
});

test('a hidden spouse, child and house change nothing about the visible', async () => {
  const plain = await campaignWithCouple();
  await plain.found('peril:mild');
  const { text } = await plain.pass('120 years');
  const expected = visible(plain).map(({ name, prospects, death }) => ({ name, prospects, death }));

  const game = await campaignWithCouple();
  await game.run('/family birth name:Corvin parents:Osric Marsh hidden:true');
  await game.run('/character add name:Shade Marsh race:human age:22 kind:npc hidden:true');
  await game.run('/character add name:Lilith race:human age:22 kind:npc hidden:true');
  await game.run('/family link character:Osric Marsh spouse:Lilith');
  await game.run('/family house character:Shade Marsh');
  await game.found('peril:mild');
  expect((await game.pass('120 years')).text.startsWith(text)).toBe(true);
  expect(visible(game).map(({ name, prospects, death }) => ({ name, prospects, death }))).toEqual(expected);
  const corvin = game.called('Corvin');
  expect(game.state().characters.filter(({ spouses }) => spouses.includes(corvin.id))).toMatchObject([
    { hidden: true },
  ]);
});

describe('a take-back', () => {
  test('of an advance takes its newcomers and those of later ones, and the same days then bring the same people', async () => {
    const game = await campaignWithCouple();
    await game.found();
    await game.pass('20 years');
    const before = game.state().characters;
    await game.pass('30 years');
    const advance = lastChange(game);
    await game.pass('40 years');
    const after = game.state().characters;
    await game.run('/remind add text:rent in:200 years');
    await game.run(`/campaign undo change:${advance} confirm:true`);
    expect(game.state().characters).toEqual(before);
    await game.run(`/campaign undo change:${lastChange(game)} confirm:true`);
    expect(game.state().characters).toEqual(after);
    await game.run('/campaign undo');
    await game.pass('70 years');
    expect(game.state().characters).toEqual(after);
    const last = after.find(({ birthYear }) => birthYear > 1700);
    expect(
      (await game.run(`/character history character:${last.name}`)).text.match(/Is born to [^(\n]*\.\n/g) ?? [],
    ).toHaveLength(last.parents.length / 2);
  });

  test('of an advance names those whom it brought, even if a GM has edited them', async () => {
    const game = await campaignWithCouple();
    await game.found();
    await game.pass('9 years');
    const advance = lastChange(game);
    const child = game.state().characters.find(({ parents }) => parents.length > 0);
    await game.run(`/character edit character:${child.name} name:Pip`);
    expect(await game.refusal(`/campaign undo change:${advance}`)).toMatch(/This removes .*Pip/);
  });

  test("of magic is refused for an NPC whose house has lived on, and not for a player's character", async () => {
    const game = await campaignWithCouple();
    await game.run('/family birth name:Edric parents:Osric Marsh, Maud player:@alice');
    await game.found();
    await game.run('/character magic character:Maud years:5');
    await game.run('/character magic character:Edric years:5');
    const ofEdric = lastChange(game);
    await game.pass('2 years');
    expect(await game.refusal(`/campaign undo change:${ofEdric - 1} confirm:true`)).toMatch(/moved the clock of Maud/);
    await game.run(`/campaign undo change:${ofEdric} confirm:true`);
    expect(await game.result('/character show character:Edric')).toMatchObject({ age: 2 });
  });
});

describe('names and news', () => {
  test('"House" is not part of the name of a house', async () => {
    const game = await campaignWithCouple();
    const { text } = await game.run('/family house character:Osric Marsh name:House Vane');
    expect([game.state().characters[0].house.name, text.includes('House House')]).toEqual(['Vane', false]);
  });

  test('a long advance names the founders who died, and a newcomer who married by their first name', async () => {
    const game = await campaignWithCouple();
    await game.found();
    const { text } = await game.run('/time advance by:150y nonstop:true confirm:true');
    expect(text).toMatch(/Also died: Maud at \d+ and Osric Marsh at \d+\./);
    expect(text).toMatch(/Marsh married \w+ in 1\d+\./);
  });
});
