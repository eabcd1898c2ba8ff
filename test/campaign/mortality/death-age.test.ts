import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { harptosExport } from '../../support/calendars.js';
import { date, openTerminal, startCampaign } from '../../support/terminal.js';

const ANN = '/character add name:Ann race:human age:60 birthday:20 June deathage:65 deathday:4 May player:alice';

async function withAnn(options = '') {
  const game = await startCampaign();
  await game.run(`${ANN} ${options}`);
  return game;
}

const dayOfDeath = async (game) => (await game.result('/time advance by:200 years confirm:true')).date;

test('a whole life, across a restart: rolled, sealed, aged, taken, and verified', async () => {
  const game = await startCampaign();
  const added = await game.run('/character add name:Ann race:human class:fighter str:16 con:14', 'alice');
  expect(added.result).toMatchObject({ category: 'Young adult', alive: true, scores: { str: 16, con: 15 } });
  expect(added.dice.map(({ sides }) => sides)).toEqual([4, 365]);
  expect(added.text).not.toMatch(/fated/);
  const [fate] = (await game.result('/fate show')).fates;

  await game.run('/time advance by:30 years');
  game.restart();
  expect(await game.result('/character show character:ann', 'bob')).toMatchObject({
    category: 'Middle aged',
    scores: { str: 16, con: 14 },
  });
  expect(await game.refusal('/time advance by:200 years')).toMatch(/Ann will die.*confirm:true/);
  const end = await game.run('/time advance by:200 years confirm:true');
  expect(end.result).toMatchObject({ date: fate.date, stopped: 'death' });
  expect(await game.result('/character show character:Ann')).toMatchObject({ alive: false, age: fate.age });

  const [, opening] = /Opening: (\S+)/.exec(end.text);
  expect(opening).toMatch(
    new RegExp(`^lifethread/rules=myworld/race=Human/dice=d100-.*/age=${fate.age}/day=.*/salt=[0-9a-f]{32}$`),
  );
  expect(createHash('sha256').update(opening).digest('hex')).toBe(added.result.seal);
  expect(await game.result(`/verify seal:${added.result.seal.toUpperCase()} opening:\`${opening}\``)).toEqual({
    valid: true,
  });
  expect(await game.result(`/verify seal:${added.result.seal} opening:${opening.replace('age=', 'age=1')}`)).toEqual({
    valid: false,
  });
});

test('one dies on the fated day in the fated year of age, and lives the day before', async () => {
  const game = await withAnn();
  expect((await game.result('/time advance to:3 May 1655')).stopped).toBeNull();
  expect(await dayOfDeath(game)).toEqual(date(4, 'May', 1655));
});

test('on one day the birthday comes before the death', async () => {
  const game = await withAnn();
  await game.run('/fate set character:Ann day:20 June');
  expect(await dayOfDeath(game)).toEqual(date(20, 'June', 1654));
});

test('one aged past the death age lives until the day, and only the GM is told by how much', async () => {
  const game = await withAnn();
  expect((await game.run('/character magic character:Ann years:10', 'alice')).text).not.toMatch(/fated age/);
  expect((await game.run('/character magic character:Ann cause:wish')).text).toMatch(
    /8 years past their fated age, and will live until 4 May 1650/,
  );
  expect(await dayOfDeath(game)).toEqual(date(4, 'May', 1650));
});

test('one made younger in time lives on', async () => {
  const game = await withAnn();
  await game.run('/time advance to:3 May 1655');
  await game.run('/character magic character:Ann years:-3', 'alice');
  expect(await dayOfDeath(game)).toEqual(date(4, 'May', 1658));
});

test('a house rule can make ageing too far past it kill at once', async () => {
  const game = await withAnn();
  await game.run(
    `/campaign rules file:${game.file({ version: 1, extends: 'myworld', deathAge: { mostYearsOver: 5 } })}`,
  );
  expect((await game.result('/character magic character:Ann years:10')).alive).toBe(true);
  expect(await game.run('/character magic character:Ann years:1 confirm:true')).toMatchObject({
    result: { alive: false },
    text: expect.stringContaining('Opening'),
  });
});

test('a leap day set for the plot comes only in a leap year, and the reveal shows both fates under the same seal', async () => {
  const game = await withAnn();
  const { seal } = await game.result('/character show character:Ann');
  await game.run('/fate set character:Ann day:29 February');
  const { result, text } = await game.run('/time advance by:50y confirm:true');
  expect(result.date).toEqual(date(29, 'February', 1656));
  expect(text).toMatch(
    new RegExp(`a sealed fate, to die at 65, on 4 May.*${seal}.*set by the GM, to die at 65, on 29 February`, 's'),
  );
});

test("the GM's own dice can set a fate", async () => {
  const game = await withAnn();
  expect(await game.result('/fate set character:Ann dice:11 3 73')).toMatchObject({
    fates: [{ age: 87, day: { month: 'March', day: 14 } }],
  });
});

test('a struck day keeps its owner alive until it is restored, and still counts as a day', async () => {
  const game = await withAnn();
  await game.run('/fate strike day:4 May');
  expect((await game.result('/time advance by:64d')).date).toEqual(date(4, 'May', 1650));
  expect((await game.result('/time advance by:1000y')).stopped).toBeNull();
  await game.run('/fate strike day:May 4th restore:true');
  expect(await dayOfDeath(game)).toEqual(date(4, 'May', 2651));
});

test('one raised after dying of age dies when the day next comes, which is not today', async () => {
  const game = await withAnn();
  await dayOfDeath(game);
  await game.run('/character raise character:Ann');
  expect((await game.result('/time advance by:5y')).date).toEqual(date(4, 'May', 1656));
});

test('another death opens no seal; the years pass for the dead, and a raising applies the steps missed', async () => {
  const game = await withAnn('con:12');
  expect((await game.run('/character died character:Ann cause:a troll')).text).not.toMatch(/Opening/);
  expect((await game.result('/time advance by:40y')).stopped).toBeNull();
  expect(await game.result('/character show character:Ann')).toMatchObject({ age: 100, scores: { con: 12 } });
  expect(await game.result('/character raise character:Ann')).toMatchObject({
    category: 'Venerable',
    scores: { con: 10 },
  });
});

test('potions of longevity risk a d100 from the second on, and one too many brings their years back', async () => {
  const game = await withAnn();
  const drink = async (dice: string) =>
    (await game.result(`/character magic character:Ann cause:Potions of Longevity dice:${dice}`)).age;
  expect([await drink('7'), await drink('2 5'), await drink('2'), await drink('4 1')]).toEqual([53, 48, 60, 59]);
  await game.run('/character edit character:Ann potions:50');
  expect(await drink('50')).toBe(60);
});

test('magic knows its causes, takes dice and several characters, and never makes an age negative or moves a birthday', async () => {
  const game = await withAnn();
  await game.run('/character add name:Bob race:elf age:200');
  const ages = async (options: string) =>
    (await game.result(`/character magic character:Ann, bob ${options}`)).characters.map(({ age }) => age);
  expect(await ages('cause:haste')).toEqual([61, 201]);
  expect(await ages('cause:touch of a ghost dice:1 4')).toEqual([71, 241]);
  expect(await ages('years:d10–1 cause:a curse dice:3 0')).toEqual([73, 250]);
  expect(await ages('years:-100')).toEqual([0, 150]);
  await game.run('/time advance to:20 June 1650');
  expect((await game.result('/character show character:Ann')).age).toBe(1);
  expect(await game.refusal('/character magic character:Ann cause:hast')).toMatch(/Nearest: haste/);
});

test('scores count as adjusted when the age is given, unless told otherwise, and the reply says which', async () => {
  const game = await startCampaign();
  const add = (options: string) => game.run(`/character add race:human str:15 ${options}`);
  expect(await add('name:A age:65')).toMatchObject({
    result: { scores: { str: 15 } },
    text: expect.stringMatching(/already adjusted for age/),
  });
  expect(await add('name:B age:65 adjusted:false')).toMatchObject({
    result: { scores: { str: 13 } },
    text: expect.stringMatching(/Str 13 \(adjusted for age: Str 15 → 13\)/),
  });
  expect((await add('name:C birthday:2 March 1600')).result.age).toBe(49);
  expect(await game.refusal('/character add name:D race:human age:9 birthday:2 March 1600')).toMatch(
    /makes the age 49/,
  );
});

test('a new race needs a new fate, and the old race brings back the old one', async () => {
  const game = await startCampaign();
  const first = await game.result('/character add name:Ann race:human age:30');
  const changed = await game.run('/character edit character:Ann race:gray elf confirm:true');
  expect(changed.text).toContain(changed.result.seal.slice(0, 32));
  expect((await game.result('/fate show')).fates[0].age).toBeGreaterThan(1000);
  expect((await game.result('/character edit character:Ann race:human confirm:true')).seal).toBe(first.seal);
});

test('a reveal asks first; a part of one leaves the seal shut', async () => {
  const game = await withAnn();
  const part = await game.run('/fate reveal character:Ann part:day confirm:true');
  expect(part.text).toMatch(/fated to die on 4 May/);
  expect(JSON.stringify(part)).not.toMatch(/at 65|salt/);
  expect(await game.refusal('/fate reveal character:Ann')).toMatch(/confirm:true/);
  const { seal, opening } = await game.result('/fate reveal character:Ann confirm:true');
  expect((await game.result(`/verify seal:${seal} opening:${opening}`)).valid).toBe(true);
});

test('in 2e, magic moves the body at once and the mind only with the years lived', async () => {
  const game = await startCampaign('rules:2e date:1 March 1650');
  await game.run('/character add name:Ann race:human age:40 str:12 wis:12');
  expect((await game.result('/character magic character:Ann years:10')).scores).toEqual({ str: 11, wis: 12 });
  await game.run('/time advance by:5y');
  expect((await game.result('/character show character:Ann')).scores).toEqual({ str: 11, wis: 13 });
});

test('a Harptos campaign from an export, with a homemade race, runs a life across Shieldmeet', async () => {
  const game = openTerminal();
  const started = await game.run(
    `/campaign start name:Realms rules:1e file:${game.file(harptosExport({ year: 1371, month: 9, day: 0 }))}`,
  );
  expect(started.text).toMatch(/Midsummer 1371.*365 to 366 days in 12 months.*Shieldmeet comes every 4 years/s);
  const rules = {
    version: 1,
    extends: '1e',
    races: [{ name: 'Saurial', like: 'Half-orc', venerable: { from: 61, to: 70 } }],
  };
  await game.run(`/campaign rules file:${game.file(rules)}`);
  await game.run(
    '/character add name:Dragonbait race:saurials age:59 birthday:Shieldmeet deathage:62 deathday:Shieldmeet con:12',
  );
  const ageOn = async (day: string) => {
    await game.run(`/time advance to:${day}`);
    return (await game.result('/character show character:Dragonbait')).age;
  };
  expect([await ageOn('1 Eleasis 1371'), await ageOn('Midsummer 1372'), await ageOn('Shieldmeet 1372')]).toEqual([
    60, 60, 61,
  ]);
  expect(await game.refusal(`/campaign rules file:${game.file({ ...rules, races: [] })}`)).toMatch(
    /“Saurial” cannot be removed.*Dragonbait/,
  );
  await game.run(`/campaign import file:${(await game.result('/campaign export')).file}`);
  expect(game.state(2)).toEqual(game.state(1));
  expect(await dayOfDeath(game)).toEqual(date(1, 'Shieldmeet', 1376));
});
