import { describe, expect, test } from 'vitest';
import { fixturesOf } from '../support/releases.js';
import { openTerminal, startCampaign } from '../support/terminal.js';

async function withAnn(rules: string, options = 'race:human age:30') {
  const game = await startCampaign(`rules:${rules} date:1 March 1650`);
  await game.run(`/character add name:Ann ${options}`);
  const cast = (options: string) => game.run(`/character magic character:Ann ${options}`);
  const load = (rules: object, more = '') => `/campaign rules file:${game.file(rules)} ${more}`;
  return { ...game, cast, load };
}

describe('tao', () => {
  test('Strength 18/76 becomes 19 at 21, and youth gives it back', async () => {
    const game = await withAnn('tao', 'race:human age:20 con:12 str:18/76');
    const { result: older } = await game.cast('years:1');
    expect([older.scores.str, older.exceptionalStrength]).toEqual([19, undefined]);
    expect((await game.cast('years:-1')).result).toMatchObject({ scores: { str: 18 }, exceptionalStrength: 76 });
  });

  test('magic from 30 to 90 starts line 1, as the rulings say', async () => {
    const game = await withAnn('tao', 'race:human age:30 con:12');
    expect((await game.cast('years:60')).result.nextCheck.line).toBe(1);
    expect((await game.run('/help topic:rulings')).text).toMatch(/magic ages past 61 starts at the first check/);
  });

  test("the table of scores is said to be the 1st edition's", async () => {
    const game = await startCampaign('rules:tao date:1 March 1650');
    expect((await game.run('/help topic:scores')).text).toContain('uses a ruling');
    expect((await game.run('/help topic:rulings')).text).toContain('His score changes are taken to be those of 1e');
  });
});

describe('2e', () => {
  test.each([
    ['wish', 'human', 5],
    ['limited wish', 'human', 1],
    ['limited wish', 'halfling', 2],
    ['limited wish', 'dwarf', 4],
    ['limited wish', 'elf', 6],
  ])('a %s ages a %s by %i', async (cause, race, years) => {
    const { result, text } = await (await withAnn('2e', `race:${race} age:30`)).cast(`cause:${cause}`);
    expect([result.age, text]).toEqual([30 + years, expect.not.stringContaining('uses a ruling')]);
  });

  test("the other causes are marked as the 1st edition's, and a house rule's figure is its own", async () => {
    const game = await withAnn('2e', 'race:elf age:200');
    expect((await game.cast('cause:gate')).text).toContain('uses a ruling');
    expect((await game.run('/help topic:rulings')).text).toContain('2e uses the magical ageing of 1e');
    await game.run(game.load({ version: 1, extends: '2e', causes: { 'limited wish': '2' } }));
    expect((await game.cast('cause:limited wish')).result.age).toBe(207);
  });

  test.each([
    ['2e', 90],
    ['1e', 91],
  ])('system shock at Con 15 under %s is %i', async (rules, chance) => {
    const game = await withAnn(rules, 'race:human age:30 con:15');
    await game.run('/campaign rules shock:true');
    expect((await game.cast('years:1 dice:1')).text).toContain(`needs ${chance} or less`);
  });
});

describe('3.5 and pathfinder', () => {
  test('3.5 has no causes of ageing', async () => {
    const game = await withAnn('3.5');
    expect(await game.refusal('/character magic character:Ann cause:haste')).toContain('Give years: too');
  });

  test.each([
    ['3.5', 'raise character:Ann', 'D&D 3.5 allows no raising'],
    ['3.5', 'reincarnate character:Ann race:elf', 'D&D 3.5 allows no reincarnation'],
    ['pathfinder', 'raise character:Ann', 'Pathfinder 1st edition allows no raising'],
  ])('%s asks before /character %s after a death of old age, and only then', async (rules, command, warning) => {
    const game = await withAnn(rules);
    await game.run('/character died character:Ann');
    await game.run('/character raise character:Ann');
    await game.run('/time advance by:100y confirm:true');
    expect(await game.refusal(`/character ${command}`)).toContain(warning);
    expect((await game.result(`/character ${command} confirm:true`)).alive).toBe(true);
  });

  test('a death that the GM recorded as old age counts too', async () => {
    const game = await withAnn('3.5');
    await game.run('/character died character:Ann cause:Old age');
    expect(await game.refusal('/character raise character:Ann')).toContain('allows no raising');
  });

  test.each(['aasimar', 'tiefling'])('the %s has the figures of the errata', async (race) => {
    const game = openTerminal();
    expect((await game.result(`/deathage rules:pathfinder race:${race} dice:20 20`)).age).toBe(110);
    expect((await game.result(`/startingage rules:pathfinder race:${race} class:rogue dice:1 1 1 1`)).age).toBe(24);
  });

  test('a stored campaign keeps the old ones, through an undo too, until the GM drops them', async () => {
    const fixtures = fixturesOf(3);
    const imported = openTerminal();
    await imported.run(`/campaign import file:${fixtures.path('golarion.json')}`);
    const expectOldFigures = async (game) =>
      expect((await game.result('/deathage race:tiefling dice:1 1 1 1 1 1')).age).toBe(256);
    await expectOldFigures(imported);
    const game = await fixtures.openCampaign('golarion');
    do await expectOldFigures(game);
    while ((await game.answer('/campaign undo confirm:true')).ok);
    await game.run(`/campaign rules file:${game.file({ version: 2, extends: 'pathfinder' })} confirm:true`);
    expect((await game.result('/deathage race:tiefling dice:1 1')).age).toBe(72);
  });
});

test('5e says which causes are from 2014', async () => {
  const game = await withAnn('5e');
  expect((await game.run('/help topic:magic')).text).toContain('uses a ruling');
  expect((await game.run('/help topic:rulings')).text).toContain('by a ghost or by wild magic is from the 2014 rules');
});

describe('house rules', () => {
  test('of version 2 refuse a range, and offer its dice', async () => {
    const game = await withAnn('1e');
    const refusal = await game.refusal(game.load({ version: 2, extends: '1e', causes: { ghost: '10-40' } }));
    expect(refusal).toMatch(/causes.ghost.*could be a range.*1d4x10/);
  });

  test('of version 1 ask, saying what a range was taken to mean', async () => {
    const game = await withAnn('1e', 'race:human age:50');
    const rules = {
      version: 1,
      extends: '1e',
      comment: '10-4',
      causes: { ghost: '10-40', curse: { years: '10 – 4' } },
    };
    expect(await game.refusal(game.load(rules))).toMatch(/“10-40”.*makes −30.*1d4x10.*\n.*makes 6/);
    await game.run(game.load(rules, 'confirm:true'));
    expect([(await game.cast('cause:curse')).result.age, (await game.cast('cause:ghost')).result.age]).toEqual([
      56, 26,
    ]);
    expect(game.state().rules[1]).toMatchObject({ version: 2, comment: '10-4' });
  });

  test('of version 1 are refused in their own words, if the subtraction is out of range', async () => {
    const game = await withAnn('1e');
    const rules = { version: 1, extends: '1e', races: [{ name: 'Human', startingAge: '20-30' }] };
    expect(await game.refusal(game.load(rules))).toMatch(/“20-30”.*write 19\+1d11/);
  });

  test('of version 1 keep the old figure of a 3.5 cause that they edit, and may remove one', async () => {
    const game = await withAnn('3.5');
    await game.run(game.load({ version: 1, extends: '3.5', causes: { Wish: { aliases: ['miracle'] }, haste: null } }));
    expect((await game.cast('cause:miracle')).result.age).toBe(33);
  });

  test('of version 1 that edit or copy a Pathfinder race mean what they did', async () => {
    const game = await withAnn('pathfinder');
    const races = [
      { name: 'Nephilim', like: 'aasimar' },
      { name: 'Tiefling', old: { from: 180 } },
    ];
    await game.run(game.load({ version: 1, extends: 'pathfinder', races }));
    const lowest = async (race: string, dice: string) => (await game.result(`/deathage race:${race} dice:${dice}`)).age;
    expect([
      await lowest('nephilim', '1 1 1 1 1 1'),
      await lowest('tiefling', '1 1 1 1 1 1'),
      await lowest('aasimar', '1 1'),
    ]).toEqual([256, 256, 72]);
  });
});
