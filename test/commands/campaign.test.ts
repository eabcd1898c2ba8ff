import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { commands } from '../../commands/index.js';
import { exampleOf } from '../../src/command/define.js';
import { fantasyCalendar } from '../support/calendars.js';
import { date, openTable, startCampaign } from '../support/table.js';

async function withParty() {
  const table = await startCampaign();
  await table.run('/character add name:Ann race:human age:30 con:12', 'alice');
  return table;
}

describe('authority', () => {
  test("a player is refused every GM's command and option, and changes nothing", async () => {
    const table = await withParty();
    const before = table.rows();
    for (const command of commands.filter(({ access }) => access === 'gm' || access === 'steward')) {
      expect(await table.refusal(`${exampleOf(command)} confirm:true`, 'alice'), command.name).toMatch(/Only a GM/);
    }
    for (const option of ['player:bob', 'hidden:true', 'deathage:99', 'deathday:1 May', 'dice:1']) {
      expect(await table.refusal(`/character add name:Cy race:elf age:9 ${option}`, 'alice')).toMatch(/Only a GM/);
    }
    for (const option of [
      'player:bob',
      'race:elf',
      'class:monk',
      'age:1',
      'birthday:1 May',
      'hidden:true',
      'potions:0',
    ]) {
      expect(await table.refusal(`/character edit character:Ann ${option}`, 'alice')).toMatch(/Only a GM/);
    }
    expect(await table.refusal('/character magic character:Ann years:-1d6 dice:6', 'alice')).toMatch(/Only a GM/);
    expect(await table.refusal('/character edit character:Ann con:3', 'bob')).toMatch(/not your character/);
    expect(await table.refusal('/character magic character:Ann years:50', 'bob')).toMatch(/not your character/);
    expect(table.rows()).toEqual(before);
  });

  test('a GM can be appointed and removed, but never the last', async () => {
    const table = await withParty();
    await table.run('/campaign gm user:@Bob');
    await table.run('/campaign gm user:gm remove:true', 'bob');
    expect(await table.refusal('/fate show')).toMatch(/Only a GM/);
    expect(await table.refusal('/campaign gm user:bob remove:true', 'bob')).toMatch(/needs a GM/);
    expect(await table.refusal('/campaign leave', 'bob')).toMatch(/only GM/);
  });
});

describe('hidden characters', () => {
  test('a player may reuse the name, and the GM picks between the two', async () => {
    const table = await startCampaign();
    await table.run('/character add name:Ann race:elf age:500 hidden:true');
    expect((await table.result('/character show character:Ann')).age).toBe(500);
    await table.run('/character add name:Ann race:human age:30', 'alice');
    expect((await table.result('/character show character:Ann')).age).toBe(30);
    expect((await table.result('/character show character:ann (Hidden)')).age).toBe(500);
    expect(await table.refusal('/character edit character:Ann (hidden) hidden:false')).toMatch(/already a character/);
  });

  test('one who joins the table brings nothing of what happened in hiding, not even an opened fate', async () => {
    const table = await startCampaign();
    for (const line of [
      '/character add name:Spy race:human age:60 deathage:61 hidden:true',
      '/time advance by:3y',
      '/character raise character:Spy',
      '/character edit character:Spy hidden:false name:Ann',
    ]) {
      await table.run(line);
    }
    const seen = [
      await table.run('/character show character:Ann', 'bob'),
      await table.run('/character history character:Ann', 'bob'),
    ];
    expect(JSON.stringify(seen)).not.toMatch(/Spy|Opening|old age|raised/);
  });
});

describe('undo', () => {
  test("goes 50 deep, asks before taking back someone else's change, and leaves a line in the history", async () => {
    const table = await withParty();
    expect(await table.refusal('/campaign undo')).toMatch(/adding Ann.*confirm:true/);
    for (let step = 0; step < 51; step++) await table.run('/character magic character:Ann years:-1d1');
    for (let step = 0; step < 50; step++) await table.run('/campaign undo');
    expect(await table.refusal('/campaign undo')).toMatch(/nothing to undo/);
    const history = await table.run('/character history character:Ann', 'alice');
    expect([history.result.age, history.text.match(/Undo of/g).length, history.dice.length]).toEqual([29, 50, 2]);
  });

  test('of a secret change stays secret', async () => {
    const table = await withParty();
    await table.run('/fate set character:Ann age:99');
    expect((await table.run('/campaign undo')).text).toMatch(/^\[private\]/);
    expect((await table.run('/character history character:Ann', 'alice')).text).not.toMatch(/undo/i);
  });

  test('stores only what a small change replaced', async () => {
    const table = await withParty();
    await table.run('/character add name:Bob race:human age:30');
    await table.run('/character edit character:Ann con:9');
    await table.run('/time advance by:1d');
    const [edit, advance] = table
      .rows()
      .changes.slice(-2)
      .map(({ before }) => JSON.parse(before));
    expect([Object.values(edit.characters).map(({ name }) => name), edit.settings]).toEqual([['Ann'], {}]);
    expect([advance.characters, Object.keys(advance.settings)]).toEqual([{}, ['today']]);
  });

  test('is no way to shuffle dice by adding in another order, while a later namesake gets new ones', async () => {
    const table = await startCampaign();
    const addAnn = async () => (await table.result('/character add name:Ann race:human class:thief')).seal;
    const seal = await addAnn();
    await table.run('/campaign undo');
    await table.run('/character add name:Bob race:human class:thief');
    expect(await addAnn()).toBe(seal);
    await table.run('/character remove character:Ann');
    expect(await addAnn()).not.toBe(seal);
  });
});

describe('erasing', () => {
  const onDisk = ({ path }) => [path, `${path}-wal`].map((file) => readFileSync(file, 'latin1')).join();

  test('leaving erases the id from the file, undo steps too, and hands the characters to the GM', async () => {
    const table = await startCampaign();
    for (const line of [
      '/campaign use name:Saltmarsh',
      '/character add name:Ann race:human age:30',
      '/character edit character:Ann con:9',
    ]) {
      await table.run(line, 'zebedee');
    }
    await table.run('/campaign gm user:zebedee');
    await table.run('/campaign gm user:zebedee remove:true');
    expect((await table.run('/campaign leave', 'zebedee')).text).toMatch(/GM now runs Ann/);
    expect(onDisk(table)).not.toContain('zebedee');
    for (let step = 0; step < 3; step++) await table.run('/campaign undo confirm:true');
    expect(table.state()).toMatchObject({ gms: ['gm'], characters: [{ player: null, scores: {} }] });
  });

  test('deleting asks first, then leaves nothing in the file', async () => {
    const table = await withParty();
    expect(await table.refusal('/campaign delete')).toMatch(/confirm:true/);
    await table.run('/campaign delete confirm:true');
    expect(onDisk(table)).not.toMatch(/Saltmarsh|alice|salt=/);
    expect(await table.refusal('/time show')).toMatch(/no campaign/);
  });
});

describe('starting', () => {
  test('picks the new campaign in the terminal, and /campaign use picks another', async () => {
    const table = await withParty();
    await table.run('/campaign start name:Krynn rules:3.5 calendar:krynn date:1 Newkolt 351 AC');
    expect((await table.result('/time show', 'alice')).date).toEqual(date(1, 'Newkolt', 351));
    await table.run('/campaign use name:saltmarsh', 'alice');
    expect([(await table.result('/campaign show', 'alice')).name, (await table.result('/campaign show')).name]).toEqual(
      ['Saltmarsh', 'Krynn'],
    );
    expect(await table.refusal('/campaign edit name:SALTMARSH')).toMatch(/already a campaign/);
  });

  test("from a file says what it understood, and keeps none of the file's events", async () => {
    const table = openTable();
    const { text } = await table.run(
      `/campaign start name:Vale rules:tao file:${table.file(fantasyCalendar({ leapDays: [{}] }))}`,
    );
    expect(text).toMatch(
      /5 Reap 812.*60 days in 2 months.*Thaw gains 1 day every 4 years.*Lantern Night \(festival, 1\)/s,
    );
    expect(text + JSON.stringify(table.rows())).not.toContain('vampire');
  });

  test('needs a date, and one calendar', async () => {
    const table = openTable();
    const lost = table.file(fantasyCalendar({ now: { day: 99 } }));
    expect(await table.refusal('/campaign start name:A rules:tao')).toMatch(/Add date:/);
    expect(await table.refusal(`/campaign start name:A rules:tao file:${lost}`)).toMatch(/current date.*Add date:/);
    expect(await table.refusal(`/campaign start name:A rules:tao calendar:krynn file:${lost}`)).toMatch(/not both/);
    expect((await table.result(`/campaign start name:A rules:tao file:${lost} date:2 Thaw 5`)).date).toEqual(
      date(2, 'Thaw', 5),
    );
  });
});
