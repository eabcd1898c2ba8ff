import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseClasses } from '../../../src/rules/class-names.js';
import { builtInRuleset } from '../../../src/rules/rulesets/index.js';
import { suggestValues } from '../../../src/runtime/dispatch.js';
import { openScene } from '../../support/scene.js';
import { scratchFolder } from '../../support/scratch.js';
import { date, startCampaign } from '../../support/terminal.js';

test.each([
  ['1/2 elf', 'Half-elf'],
  ['½ elf', 'Half-elf'],
  ['half elven', 'Half-elf'],
  ['1/2 orc', 'Half-orc'],
  ['Elf (Grey)', 'Gray Elf'],
  ['Dwarf, Mountain', 'Mountain Dwarf'],
  ['Dwarf (Hill)', 'Hill Dwarf'],
  ['Human (Flan)', 'Human'],
  ['elven', 'Elf'],
  ['dwarven', 'Dwarf'],
  ['gnomish', 'Gnome'],
  ['Stout Halfling', 'Stout'],
  ['H-Orc', 'Half-orc'],
  ['Elf (Grugach)', 'Grugach'],
])('the race %s is %s', (typed, name) => {
  expect(builtInRuleset('myworld').raceNames.get(typed).name).toBe(name);
});

test.each([
  ['H-Elf', /could be High Elf or Half-elf/],
  ['Elf (Gery)', /Nearest: Gray Elf/],
  ['tiefling', /It is in rules:5e/],
  ['Human (Elf)', /no race/],
])('the race %s is refused', (typed, reason) => {
  expect(() => builtInRuleset('myworld').raceNames.get(typed)).toThrow(reason);
});

test.each([
  ['F/M-U', 'Fighter/Mage'],
  ['F/MU/T', 'Fighter/Mage/Thief'],
  ['Ftr/MU/Th', 'Fighter/Mage/Thief'],
  ['Fighter-Thief', 'Fighter/Thief'],
  ['Cleric 5', 'Cleric'],
  ['lvl 3 fighter', 'Fighter'],
  ['fighter 8 / thief 13', 'Fighter/Thief'],
  ['Priest', 'Cleric'],
  ['Fighter-Magic-user', 'Fighter/Mage'],
  ['F7/T8', 'Fighter/Thief'],
  ['Witch Hunter 4', 'Witch Hunter'],
])('the class %s is %s', (typed, classes) => {
  expect(parseClasses(builtInRuleset('2e'), typed).join('/')).toBe(classes);
});

test("Young's own classes serve humans and Irda, and give way to a house rule", async () => {
  const game = await startCampaign();
  const age = async (options: string) => (await game.result(`/startingage ${options}`)).age;
  expect([
    await age('race:irda class:samurai dice:4'),
    await age('race:minotaur class:wu jen dice:1 1'),
    await age('race:human class:ninja/bushi'),
  ]).toEqual([21, 26, 19]);
  expect(await game.refusal('/startingage race:human class:ninja')).toMatch(/another class/);
  expect(await game.refusal('/character add name:A race:dwarf class:samurai')).toMatch(/give age:/);
  await game.run(
    `/campaign rules file:${game.file({ version: 1, extends: 'myworld', classes: [{ name: 'Fighter', aliases: ['Samurai'] }] })}`,
  );
  expect(await age('race:human class:samurai dice:4')).toBe(19);
});

test('other ordinary input', async () => {
  const game = await startCampaign('rules:1e calendar:greyhawk date:20 Planting 576');
  await game.run('/character add name:Ann race:human age:50');
  const after = async (options: string) => (await game.result(`/character magic character:Ann ${options}`)).age;
  expect([
    await after('cause:speed potion'),
    await after('cause:longevity potion dice:2'),
    await after('cause:elixir of youth dice:4'),
    await after('years:d00 dice:7'),
  ]).toEqual([51, 49, 44, 51]);
  for (const [dice, day] of [
    ['28 14', date(25, 'July', 1653)],
    ['9 14', date(25, 'December', 1651)],
  ]) {
    expect((await game.result(`/nextcheck calendar:gregorian from:11 March 1651 dice:${dice}`)).date).toEqual(day);
  }
  expect(await game.refusal('/deathage race:elf rules:osric')).toMatch(/nearest is 1e/);
  expect((await game.result('/time advance to:15 Planting confirm:true')).date).toEqual(date(15, 'Planting', 577));
});

test('suggestions keep free text, and classes follow the race', async () => {
  const { app, requestOf } = openScene(join(scratchFolder(), 'none.db'));
  const offered = (name: string, option: string, raw: object) => suggestValues(app, requestOf(), name, option, raw);
  expect((await offered('character magic', 'cause', { cause: 'witch' }))[0]).toBe('witch');
  expect(await offered('startingage', 'class', { class: '', race: 'halfling', rules: 'tao' })).toEqual([
    'Druid',
    'Fighter',
    'Thief',
  ]);
});

test('a race that the rules lack lives as another, and a note is for GMs', async () => {
  const game = await startCampaign();
  expect(await game.result('/character add name:Ann race:Tiefling livesas:half-elf age:150', 'alice')).toMatchObject({
    race: 'Tiefling',
    category: 'Middle aged',
  });
  await game.run('/character edit character:Ann note:a doppelganger');
  expect((await game.run('/character show character:Ann')).text).toContain('doppelganger');
  for (const line of ['/character show character:Ann', '/character history character:Ann', '/character list']) {
    expect(JSON.stringify(await game.run(line, 'alice'))).not.toMatch(/doppel|note/);
  }
  expect(await game.refusal('/character edit character:Ann note:x', 'alice')).toMatch(/Only a GM/);
});

test("the clock stops for nobody on auto, and only an NPC's seal opens without asking", async () => {
  const game = await startCampaign();
  await game.run('/character add name:Tom race:human age:60 deathage:62 kind:npc');
  await game.run('/character add name:Ann race:human age:60 deathage:70 player:alice');
  await game.run('/character edit character:Ann auto:true', 'alice');
  expect(await game.run('/time advance by:5y')).toMatchObject({
    result: { stopped: null },
    text: expect.stringContaining('Tom dies of old age'),
  });
  expect((await game.run('/character show character:Tom')).text).toContain('Opening');
  expect(await game.refusal('/time advance by:20y')).toMatch(/Ann will die/);
  expect(await game.result('/time advance by:20y confirm:true')).toEqual(
    expect.objectContaining({ stopped: null, date: date(1, 'March', 1675) }),
  );

  const tao = await startCampaign('rules:tao date:1 March 1650');
  await tao.run('/character add name:Ann race:human age:60 con:12', 'alice');
  expect((await tao.result('/time advance by:20y')).stopped).toBe('check');
  expect((await tao.run('/character edit character:Ann auto:true', 'alice')).text).toMatch(/d100/);
  expect((await tao.result('/time advance by:20y')).stopped).toBe(null);
});

test('a list filters and sorts, and fates come soonest first', async () => {
  const game = await startCampaign();
  await game.run('/character add name:Ann race:human age:30 tags:Guild, north player:alice deathage:90');
  await game.run('/character add name:Bo race:human age:50 tags:guild kind:npc deathage:60');
  await game.run('/character add name:Cy race:human age:10 deathage:90');
  await game.run('/character died character:Cy');
  const names = async (options: string) =>
    (await game.result(`/character list ${options}`)).characters.map(({ name }) => name).join();
  const asked = ['tag:GUILD', 'kind:npc', 'player:alice', 'status:dead', 'sort:age', 'sort:born'];
  expect(await Promise.all(asked.map(names))).toEqual(['Ann,Bo', 'Bo', 'Ann', 'Cy', 'Cy,Ann,Bo', 'Bo,Ann,Cy']);
  expect((await game.run('/fate show')).text).toMatch(/Bo.*\n.*Ann.*\nDead: Cy/);
});
