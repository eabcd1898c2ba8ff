import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ageOf, daysToNextAge, todayOf } from '../../../src/campaign/lifetime.js';
import { loadCampaign } from '../../../src/store/campaigns.js';
import { sampleSize } from '../../support/samples.js';
import { date, startCampaign } from '../../support/terminal.js';

test('a pause of thirty years leaves him 111 days short of 50, and the fated day where it was', async () => {
  const game = await startCampaign();
  await game.run('/character add name:Ned race:human birthday:20 June 1600 deathage:50 deathday:1 July kind:npc');
  expect((await game.result('/character pause character:Ned reason:stone')).paused).toBe(true);
  await game.run('/time advance to:9 June 1680');
  expect(await game.refusal('/character magic character:Ned years:1')).toMatch(/paused/);
  expect(await game.result('/character resume character:Ned')).toMatchObject({
    age: 49,
    alive: true,
    born: date(20, 'June', 1600),
  });
  const ageOn = async (day: string) => {
    await game.run(`/time advance to:${day}`);
    return (await game.result('/character show character:Ned')).age;
  };
  expect([await ageOn('27 September 1680'), await ageOn('28 September 1680')]).toEqual([49, 50]);
  expect((await game.result('/fate show')).fates[0].date).toEqual(date(1, 'July', 1681));
});

test('a pause of any length changes no die, nor the days left to the next year of age and to the pending check', async () => {
  const days = (max: number) => fc.integer({ min: 1, max });
  const settings = fc.constantFrom(
    'date:1 March 1651',
    'calendar:harptos date:Shieldmeet 1372',
    'date:28 February 1652',
  );
  await fc.assert(
    fc.asyncProperty(settings, fc.integer({ min: 0, max: 400 }), days(40_000), async (setting, before, length) => {
      async function live(paused: boolean) {
        const game = await startCampaign(`rules:tao ${setting}`);
        await game.run(
          `/character add name:Ann race:human age:62 con:30 birthday:${/date:(.*) \d+$/.exec(setting)[1]}`,
        );
        await game.answer(`/time advance by:${before}d nonstop:true`);
        const stop = [
          '/character pause character:Ann',
          '/party add name:Red',
          `/time advance by:${length}d party:Red`,
          '/party move character:Ann party:Red',
          '/character resume character:Ann',
        ];
        for (const line of paused ? stop : []) await game.run(line);
        const campaign = loadCampaign(game.app.db, 1);
        const [ann] = campaign.characters;
        const left = [ageOf(campaign, ann), daysToNextAge(campaign, ann), ann.mortality.due - todayOf(campaign, ann)];
        const { dice } = await game.run('/time advance by:900y nonstop:true party:all');
        return [left, dice];
      }
      expect(await live(true)).toEqual(await live(false));
    }),
    { numRuns: sampleSize(8, 25) },
  );
});

test('a raising and new rules during a pause leave a sound character, whose check holds up nobody', async () => {
  const game = await startCampaign('rules:tao date:1 March 1650');
  await game.run('/character add name:Ann race:human age:58 con:12');
  const odds = await game.result('/odds character:Ann');
  await game.run('/character pause character:Ann');
  await game.run('/time advance by:30y');
  expect((await game.result('/odds character:Ann')).distribution).toEqual(odds.distribution);
  await game.run(
    `/campaign rules file:${game.file({ version: 1, extends: 'tao', fateChecks: { firstAge: 50, lines: ['12'] } })}`,
  );
  for (const line of ['/character died character:Ann', '/time advance by:5y', '/character raise character:Ann'])
    await game.run(line);
  expect((await game.result('/time advance by:5y')).stopped).toBe(null);
  expect(await game.result('/character resume character:Ann')).toMatchObject({
    age: 58,
    nextCheck: { date: { year: 1691, month: 'March' } },
  });
  await game.run(`/campaign import file:${(await game.result('/campaign export')).file}`);
});

test('days move the day on which one ages, and leave a pending check where it is', async () => {
  const game = await startCampaign('rules:tao date:1 March 1650');
  const { nextCheck } = await game.result('/character add name:Ann race:human birthday:11 March 1580 con:12');
  const before = game.state().characters[0];
  expect(await game.result('/character magic character:Ann days:9')).toMatchObject({ age: 69, nextCheck });
  expect(await game.run('/character magic character:Ann days:1')).toMatchObject({
    result: { age: 70, nextCheck },
    text: expect.stringContaining('ages 1 day'),
  });
  await game.run('/character magic character:Ann days:-10');
  expect({ ...game.state().characters[0], rolls: before.rolls }).toEqual(before);
});

test('reincarnation opens the old seal, and a human reborn human has a fate that nobody has seen', async () => {
  const game = await startCampaign();
  const { seal } = await game.result('/character add name:Ann race:human age:21 con:12');
  const [first] = (await game.result('/fate show')).fates;
  await game.run('/character magic character:Ann cause:longevity potion');
  expect(await game.refusal('/character reincarnate character:Ann race:human')).toMatch(/is alive/);
  await game.run('/character died character:Ann');
  const { result, text } = await game.run('/character reincarnate character:Ann race:human confirm:true');
  expect([result.age, result.alive, result.seal === seal, text.includes('Opening')]).toEqual([21, true, false, true]);
  expect((await game.result('/fate show')).fates[0]).not.toMatchObject({ age: first.age, day: first.day });
  expect(game.state().characters[0]).toMatchObject({ magicYears: 0, potions: { drunk: 0 } });
});

test('shock and raising are rolled only if the rules say so, against the Constitution before', async () => {
  const game = await startCampaign();
  await game.run('/character add name:Ann race:human age:40 con:14');
  await game.run('/character add name:Bo race:human age:40');
  expect((await game.run('/character magic character:Bo years:1')).text).not.toContain('shock');
  await game.run('/campaign rules shock:true raising:true');
  expect((await game.run('/character magic character:Bo years:1')).text).toContain('there is no roll');
  expect(await game.result('/character magic character:Ann years:1d4 dice:1 88')).toMatchObject({
    alive: true,
    scores: { con: 13 },
  });
  const { result, text } = await game.run('/character magic character:Ann years:1 dice:86');
  expect([result.died.cause, text.includes('Opening')]).toEqual(['system shock', false]);
  expect(await game.result('/character raise character:Ann dice:90')).toMatchObject({
    alive: true,
    scores: { con: 12 },
  });
  await game.run('/character died character:Ann');
  expect((await game.result('/character raise character:Ann dice:86')).alive).toBe(false);
  expect(await game.refusal('/character raise character:Ann')).toMatch(/final/);
  expect((await game.result('/character raise character:Ann force:true')).alive).toBe(true);
});

test('nobody is their own ancestor or older than a parent, and a human and an elf have a half-elf', async () => {
  const game = await startCampaign();
  for (const [name, race] of [
    ['Ann', 'human'],
    ['Bo', 'wood elf'],
    ['Cy', 'dwarf'],
  ])
    await game.run(`/character add name:${name} race:${race} age:40`);
  await game.run('/party add name:Red date:1 May 1660 characters:Bo confirm:true');
  expect(await game.result('/family birth name:Di parents:Ann, Bo')).toMatchObject({
    race: 'Half-elf',
    kind: 'npc',
    party: 'Red',
    child: true,
    parents: ['Ann', 'Bo'],
  });
  expect(await game.refusal('/family birth name:Ed parents:Ann, Cy')).toMatch(/race: is needed/);
  expect(await game.refusal('/family link character:Ann parents:Di')).toMatch(/Nobody is older than a parent/);
  expect(await game.refusal('/family link character:Di parents:Cy')).toMatch(/2 parents already/);
  expect(await game.refusal('/character edit character:Di age:90')).toMatch(/Nobody is older than a parent/);
  await game.run('/family link character:Ann spouse:Bo, Cy');
  expect((await game.result('/character edit character:Ann name:Anne')).spouses).toEqual(['Bo', 'Cy']);
  expect((await game.result('/character show character:Cy')).spouses).toEqual(['Anne']);
});

test.each(['myworld', 'tao'])('a dynasty of 150 years under %s, from a roster with its long dead', async (rules) => {
  const game = await startCampaign(`rules:${rules} calendar:greyhawk date:1 Fireseek 576`);
  const sheet = [
    'name,race,born,age,died,cause,parents,spouse,kind',
    'Heir,human,550,,,,Son,,npc',
    'Son,human,1 Reaping 490,,1 Planting 560,,Founder and Wife,,npc',
    'Founder,human,,61,1 Planting 501,a troll,,Wife,npc',
    'Wife,human,455,,531,,,,npc',
    'Ancient,human,201,,250,,,,npc',
  ];
  const roster = `/roster import file:${game.file(sheet.join('\n'))}`;
  await game.run(`${roster} confirm:true`);
  const exported = `/roster import file:${(await game.result('/roster export fates:true')).file}`;
  for (const again of [roster, exported])
    expect(await game.result(again)).toEqual({ added: 0, changed: 0, skipped: 0 });
  expect((await game.result('/character list on:540')).characters).toMatchObject([{ name: 'Son', age: 50 }]);

  let parent = 'Heir';
  for (const name of ['First', 'Second', 'Third', 'Fourth', 'Fifth']) {
    await game.run(`/family birth name:${name} parents:${parent}`);
    await game.run('/time advance by:30y');
    parent = name;
  }
  const { events } = await game.result('/time history from:500');
  expect(events[0]).toEqual({ date: date(1, 'Planting', 501), name: 'Founder', type: 'died' });
  expect(events.filter(({ type }) => type === 'born').map(({ name }) => name)).toEqual([
    'Heir',
    'First',
    'Second',
    'Third',
    'Fourth',
    'Fifth',
  ]);
  expect((await game.result('/character show character:Heir')).died.cause).toBe('old age');
  expect((await game.run('/family tree character:Fifth')).text).toMatch(
    /^Founder .*Fifth \(b. 696\), child of Fourth/ms,
  );
});

test('a death may have been some time ago, but not before the birth', async () => {
  const game = await startCampaign();
  await game.run('/character add name:Ann race:human birthday:4 May 1580 str:10');
  expect(await game.refusal('/character died character:Ann date:1579')).toMatch(/before 4 May 1580/);
  expect(await game.result('/character died character:Ann date:1 June 1630')).toMatchObject({
    died: { age: 50, date: date(1, 'June', 1630) },
    scores: { str: 12 },
  });
});

test('a list of an earlier date shows the body that they had then', async () => {
  const game = await startCampaign();
  await game.run('/character add name:Al race:human age:59');
  await game.run('/character died character:Al');
  await game.run('/character reincarnate character:Al race:half-orc confirm:true');
  await game.run('/time advance by:2y confirm:true');
  expect((await game.run('/character list on:1640')).text).toContain('Al: Human');
  expect((await game.run('/character list on:1651')).text).toContain('Al: Half-orc');
});

test('in a secret link, it is the hidden one who is marked', async () => {
  const game = await startCampaign();
  await game.run('/character add name:Al race:human age:30');
  await game.run('/character add name:Spy race:human age:30 hidden:true');
  expect((await game.run('/family link character:Al spouse:Spy')).text).toContain('Al is married to Spy (hidden).');
  expect((await game.result('/family birth name:Tot parents:Al and Spy confirm:true')).parents).toEqual(['Al', 'Spy']);
});
