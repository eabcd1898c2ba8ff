import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { commands } from '../../../commands/index.js';
import { exampleOf } from '../../../src/toolkit/command.js';
import { fantasyCalendar } from '../../support/calendars.js';
import { setLimits } from '../../support/limits.js';
import { date, openTerminal, startCampaign } from '../../support/terminal.js';

async function withParty() {
  const game = await startCampaign();
  await game.run('/character add name:Ann race:human age:30 con:12', 'alice');
  return game;
}

describe('authority', () => {
  test("a player is refused every GM's command and option, and changes nothing", async () => {
    const game = await withParty();
    const before = game.rows();
    for (const command of commands.filter(({ access }) => ['gm', 'gmOrManager', 'mayDelete'].includes(access))) {
      expect(await game.refusal(`${exampleOf(command)} confirm:true`, 'alice'), command.name).toMatch(/Only a GM/);
    }
    for (const option of ['player:bob', 'hidden:true', 'deathage:99', 'deathday:1 May', 'dice:1']) {
      expect(await game.refusal(`/character add name:Cy race:elf age:9 ${option}`, 'alice')).toMatch(/Only a GM/);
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
      expect(await game.refusal(`/character edit character:Ann ${option}`, 'alice')).toMatch(/Only a GM/);
    }
    expect(await game.refusal('/character magic character:Ann years:-1d6 dice:6', 'alice')).toMatch(/Only a GM/);
    expect(await game.refusal('/character edit character:Ann con:3', 'bob')).toMatch(/not your character/);
    expect(await game.refusal('/character magic character:Ann years:50', 'bob')).toMatch(/not your character/);
    expect(game.rows()).toEqual(before);
  });

  test('a GM can be appointed and removed, but never the last', async () => {
    const game = await withParty();
    await game.run('/campaign gm user:@Bob');
    await game.run('/campaign gm user:gm remove:true', 'bob');
    expect(await game.refusal('/fate show')).toMatch(/Only a GM/);
    expect(await game.refusal('/campaign gm user:bob remove:true', 'bob')).toMatch(/needs a GM/);
    expect(await game.refusal('/campaign leave', 'bob')).toMatch(/only GM/);
  });
});

describe('hidden characters', () => {
  test('a player may reuse the name, and the GM picks between the two', async () => {
    const game = await startCampaign();
    await game.run('/character add name:Ann race:elf age:500 hidden:true');
    expect((await game.result('/character show character:Ann')).age).toBe(500);
    await game.run('/character add name:Ann race:human age:30', 'alice');
    expect(await game.refusal('/character show character:Ann')).toMatch(/^Which Ann/);
    expect((await game.result('/character show character:Ann (visible)')).age).toBe(30);
    expect((await game.result('/character show character:ann (Hidden)')).age).toBe(500);
    expect(await game.refusal('/character edit character:Ann (hidden) hidden:false')).toMatch(/already a character/);
  });

  test('one who joins the table brings nothing of what happened in hiding, not even an opened fate', async () => {
    const game = await startCampaign();
    for (const line of [
      '/character add name:Spy race:human age:60 deathage:61 hidden:true',
      '/time advance by:3y',
      '/character raise character:Spy',
      '/character edit character:Spy hidden:false name:Ann',
    ]) {
      await game.run(line);
    }
    const seen = [
      await game.run('/character show character:Ann', 'bob'),
      await game.run('/character history character:Ann', 'bob'),
    ];
    expect(JSON.stringify(seen)).not.toMatch(/Spy|Opening|old age|raised/);
  });
});

describe('undo', () => {
  test("goes as deep as the limit, asks before taking back someone else's change, and leaves a line in the history", async () => {
    setLimits({ undoableChanges: 50 });
    const game = await withParty();
    expect(await game.refusal('/campaign undo')).toMatch(/adding Ann.*confirm:true/);
    for (let step = 0; step < 51; step++) await game.run('/character magic character:Ann years:-1d1');
    for (let step = 0; step < 50; step++) await game.run('/campaign undo');
    expect(await game.refusal('/campaign undo')).toMatch(/nothing to undo/);
    const history = await game.run('/character history character:Ann', 'alice');
    const counts = [/A GM took back/g, /\(magic\).*\(undone\)/g].map((mark) => history.text.match(mark).length);
    expect([history.result.age, counts, history.dice.length]).toEqual([29, [50, 50], 2]);
  });

  test('of an appointment whose maker has left says that the GM stays', async () => {
    const game = await startCampaign();
    for (const line of ['/campaign gm user:bob', '/campaign leave']) await game.run(line);
    const { text, result } = await game.run('/campaign undo confirm:true', 'bob');
    expect([result.gms, text]).toEqual([['bob'], expect.stringMatching(/GMs stay as they are/)]);
    expect(text).not.toMatch(/took back/);
  });

  test('of a renaming never makes two campaigns share a name', async () => {
    const game = await startCampaign();
    for (const line of [
      '/campaign edit name:B',
      '/campaign start name:Saltmarsh rules:tao date:1 May 1',
      '/campaign use name:B',
    ])
      await game.run(line);
    expect(await game.run('/campaign undo')).toMatchObject({
      result: { name: 'B' },
      text: expect.stringMatching(/name stays B/),
    });
  });

  test('of a fated death makes the fate a secret again, in the history too', async () => {
    const game = await withParty();
    for (const line of ['/time advance by:200y confirm:true', '/campaign undo']) await game.run(line);
    expect((await game.run('/character history character:Ann', 'alice')).text).not.toMatch(
      /Opening|old age|had a sealed fate/,
    );
    expect((await game.run('/character history character:Ann')).text).toMatch(
      /\[private\].*Dies of old age at \d+ \(undone\)/s,
    );
  });

  test('of a secret change stays secret', async () => {
    const game = await withParty();
    await game.run('/fate set character:Ann age:99');
    expect((await game.run('/campaign undo')).text).toMatch(/^\[private\]/);
    expect((await game.run('/character history character:Ann', 'alice')).text).not.toMatch(/undo/i);
  });

  test('stores only what a small change replaced', async () => {
    const game = await withParty();
    await game.run('/character add name:Bob race:human age:30');
    await game.run('/character edit character:Ann con:9');
    await game.run('/time advance by:1d');
    const [edit, advance] = game
      .rows()
      .changes.slice(-2)
      .map(({ before }) => JSON.parse(before));
    expect([Object.values(edit.characters).map(({ name }) => name), edit.settings]).toEqual([['Ann'], {}]);
    expect([advance.characters, Object.keys(advance.settings)]).toEqual([{}, ['today']]);
  });

  test('is no way to shuffle dice by adding in another order, while a later namesake gets new ones', async () => {
    const game = await startCampaign();
    const addAnn = async () => (await game.result('/character add name:Ann race:human class:thief')).seal;
    const seal = await addAnn();
    await game.run('/campaign undo');
    await game.run('/character add name:Bob race:human class:thief');
    expect(await addAnn()).toBe(seal);
    await game.run('/character remove character:Ann');
    expect(await addAnn()).not.toBe(seal);
  });
});

describe('erasing', () => {
  const onDisk = ({ path }) => [path, `${path}-wal`].map((file) => readFileSync(file, 'latin1')).join();

  test('leaving erases the id from the file, undo steps too, and hands the characters to the GM', async () => {
    const game = await startCampaign();
    for (const line of [
      '/campaign use name:Saltmarsh',
      '/character add name:Ann race:human age:30',
      '/character edit character:Ann con:9',
    ]) {
      await game.run(line, 'zebedee');
    }
    await game.run('/campaign gm user:zebedee');
    await game.run('/campaign gm user:zebedee remove:true');
    expect((await game.run('/campaign leave confirm:true', 'zebedee')).text).toMatch(/GM now runs Ann/);
    expect(onDisk(game)).not.toContain('zebedee');
    for (let step = 0; step < 3; step++) await game.run('/campaign undo confirm:true');
    expect(game.state()).toMatchObject({ gms: ['gm'], characters: [{ player: null, scores: {} }] });
  });

  test('deleting asks first, then leaves nothing in the file', async () => {
    const game = await withParty();
    expect(await game.refusal('/campaign delete')).toMatch(/confirm:true/);
    await game.run('/campaign delete confirm:true');
    expect(onDisk(game)).not.toMatch(/Saltmarsh|alice|salt=/);
    expect(await game.refusal('/time show')).toMatch(/no campaign/);
  });
});

describe('starting', () => {
  test('picks the new campaign in the terminal, and /campaign use picks another', async () => {
    const game = await withParty();
    await game.run('/campaign start name:Krynn rules:3.5 calendar:krynn date:1 Newkolt 351 AC');
    expect((await game.result('/time show', 'alice')).date).toEqual(date(1, 'Newkolt', 351));
    await game.run('/campaign use name:saltmarsh', 'alice');
    expect([(await game.result('/campaign show', 'alice')).name, (await game.result('/campaign show')).name]).toEqual([
      'Saltmarsh',
      'Krynn',
    ]);
    expect(await game.refusal('/campaign edit name:SALTMARSH')).toMatch(/already a campaign/);
  });

  test("from a file says what it understood, and keeps none of the file's events", async () => {
    const game = openTerminal();
    const { text } = await game.run(
      `/campaign start name:Vale rules:tao file:${game.file(fantasyCalendar({ leapDays: [{}] }))}`,
    );
    expect(text).toMatch(
      /5 Reap 812.*60 to 61 days in 2 months.*Thaw gains 1 day every 4 years.*Lantern Night \(festival, 1\)/s,
    );
    expect(text + JSON.stringify(game.rows())).not.toContain('vampire');
  });

  test('needs a date, and one calendar', async () => {
    const game = openTerminal();
    const lost = game.file(fantasyCalendar({ now: { day: 99 } }));
    expect(await game.refusal('/campaign start name:A rules:tao')).toMatch(/Add date:/);
    expect(await game.refusal(`/campaign start name:A rules:tao file:${lost}`)).toMatch(/current date.*Add date:/);
    expect(await game.refusal(`/campaign start name:A rules:tao calendar:krynn file:${lost}`)).toMatch(/not both/);
    expect((await game.result(`/campaign start name:A rules:tao file:${lost} date:2 Thaw 5`)).date).toEqual(
      date(2, 'Thaw', 5),
    );
  });
});
