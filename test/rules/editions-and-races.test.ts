import { describe, expect, test } from 'vitest';
import { deathAgeOdds, meanAge } from '../../src/rules/odds/odds.js';
import { builtInRuleset } from '../../src/rules/rulesets/index.js';
import { openTerminal, startCampaign } from '../support/terminal.js';

const start = (rules: string) => startCampaign(`rules:${rules} date:1 March 1650`);

describe('5e', () => {
  test.each([
    [18, 80, 'Human Goliath Orc Changeling Githyanki Githzerai Hobgoblin Satyr Tabaxi Yuan-ti'],
    [15, 80, 'Dragonborn'],
    [18, 85, 'Tiefling'],
    [14, 65, 'Half-orc'],
    [20, 150, 'Halfling'],
    [20, 180, 'Half-elf'],
    [18, 140, 'Aasimar'],
    [50, 350, 'Dwarf Duergar'],
    [40, 425, 'Gnome Deep-Gnome'],
    [100, 750, 'Elf Drow Eladrin'],
    [3, 30, 'Aarakocra'],
    [16, 80, 'Bugbear'],
    [30, 500, 'Firbolg'],
    [18, 120, 'Genasi'],
    [8, 60, 'Goblin'],
    [12, 60, 'Kenku'],
    [6, 60, 'Kobold'],
    [14, 60, 'Lizardfolk'],
    [10, 70, 'Shifter'],
    [15, 50, 'Tortle'],
    [15, 200, 'Triton'],
  ])('adult at %i, with a mean life of %i: %s', (adult, lifespan, names) => {
    for (const name of names.split(' ')) {
      const race = builtInRuleset('5e').raceNames.find(name).livesAs;
      expect(race.mature.from, name).toBe(adult);
      expect(meanAge(deathAgeOdds(builtInRuleset('5e'), race)), name).toBeCloseTo(lifespan, 9);
    }
  });

  test('a human dies at 59 + 2d20 and an elf at 649 + 2d100, any class starts alike, and the replies say whose dice', async () => {
    const game = openTerminal();
    const human = await game.run('/deathage race:human rules:5e dice:20 20');
    expect([human.result.age, human.text]).toEqual([99, expect.stringContaining('uses a ruling')]);
    expect((await game.result('/deathage race:elf rules:5e dice:1 1')).age).toBe(651);
    expect((await game.result('/startingage race:elf class:blood hunter rules:5e dice:6 6 6 6 6')).age).toBe(130);
    const odds = await game.run('/odds race:tiefling rules:5e');
    expect(odds.text).toMatch(/average age at death is 85.*uses a ruling/s);
  });

  test('age changes no score', async () => {
    const game = await start('5e');
    await game.run('/character add name:Ann race:human age:20 str:16 deathage:99');
    await game.run('/time advance by:60y');
    expect(await game.result('/character show character:Ann')).toMatchObject({
      category: 'Venerable',
      scores: { str: 16 },
    });
  });

  test.each([
    [30, "a ghost's visage", '3', 60],
    [30, 'potion of longevity', '4', 20],
    [15, 'potion of longevity', '6', 13],
    [10, 'potion of longevity', '6', 10],
    [30, 'wild magic', '7', 23],
    [30, 'wild magic', '8', 38],
    [5, 'wild magic', '9', 1],
  ])('at %i, %s with a roll of %s leaves %i', async (age, cause, dice, after) => {
    const game = await start('5e');
    await game.run(`/character add name:Ann race:elf age:${age}`);
    expect((await game.result(`/character magic character:Ann cause:${cause} dice:${dice}`)).age).toBe(after);
  });

  test('a later potion backfires at or under 10 for each one drunk before', async () => {
    const game = await start('5e');
    await game.run('/character add name:Ann race:elf age:100');
    await game.run('/character edit character:Ann potions:2');
    const drink = async (dice: string) =>
      (await game.result(`/character magic character:Ann cause:longevity dice:${dice}`)).age;
    expect([await drink('20 1'), await drink('31 1')]).toEqual([107, 100]);
  });

  test.each(['haste', 'wish'])('%s ages nobody, unless the years are given', async (cause) => {
    const game = await start('5e');
    await game.run('/character add name:Ann race:elf age:100');
    expect(await game.refusal(`/character magic character:Ann cause:${cause}`)).toContain('ages nobody in D&D 5e');
    expect((await game.result(`/character magic character:Ann cause:${cause} years:1`)).age).toBe(101);
  });
});

describe('Pathfinder and 3.5', () => {
  test.each([
    ['kitsune', 'oracle', '4', 19, '12 12 12', 101],
    ['goblin', 'witch', '6', 18, '20', 60],
    ['wayang', 'magus', '1 1 1 1 1 1', 46, '100', 300],
    ['dwarf', 'gunslinger', '1 1 1 1 1', 45, '1 1', 252],
  ])('a %s %s', async (race, name, startDice, starts, deathDice, dies) => {
    const game = openTerminal();
    const ages = [
      await game.result(`/startingage rules:pathfinder race:${race} class:${name} dice:${startDice}`),
      await game.result(`/deathage rules:pathfinder race:${race} dice:${deathDice}`),
    ];
    expect(ages.map(({ age }) => age)).toEqual([starts, dies]);
  });

  test('the doubt about the first printing is told, and there are no causes', async () => {
    const game = await start('pathfinder');
    expect((await game.run('/deathage race:dhampir')).text).toContain('uses a ruling');
    expect((await game.run('/help topic:rulings')).text).toContain('The dhampir follows the first printing');
    await game.run('/character add name:Ann race:elf age:200');
    expect(await game.refusal('/character magic character:Ann cause:haste')).toMatch(
      /not a cause of ageing in these rules. Give years: too.$/,
    );
  });
});

describe('a race with no JSON', () => {
  test('a lifespan of 200 gives its categories, its dice and its starting age', async () => {
    const game = await start('myworld');
    const { text } = await game.run('/campaign rules race:mousefolk lifespan:200 years');
    expect(text).toContain('Mousefolk: Mature 18, Middle aged 100, Old 140, Venerable 175; dies at 179+2d20');
    expect((await game.result('/character add name:Pip race:mousefolk dice:4')).age).toBe(22);
  });

  test('a copy, an ageless race and a changed one all keep the other house rules, and a file can say the same', async () => {
    const game = await start('1e');
    const lines = [
      'shock:true',
      'race:Ogre lifespan:half-orcs',
      'race:Golem lifespan:Ageless',
      'race:Ogre lifespan:12 adult:5',
    ];
    for (const line of lines) await game.run(`/campaign rules ${line}`);
    const [, file] = game.state().rules;
    expect(file).toMatchObject({
      shock: true,
      races: [
        { name: 'Ogre', lifespan: 12, adult: 5 },
        { name: 'Golem', lifespan: 'Ageless' },
      ],
    });
    const other = await start('1e');
    await other.run(
      `/campaign rules file:${other.file({ ...file, scores: false, causes: { haste: null, curse: '2d10' } })}`,
    );
    expect((await other.result('/deathage race:ogre dice:4 4')).age).toBe(15);
    await other.run('/character add name:Ann race:human age:40 str:16');
    expect(await other.result('/character magic character:Ann cause:curse dice:10 10')).toMatchObject({
      age: 60,
      scores: { str: 16 },
    });
    expect(await other.refusal('/character magic character:Ann cause:haste')).toContain('is not a cause of ageing');
  });

  test.each([
    ['5e', 'race:Mayfly lifespan:3', /lifespan: must be from 12/],
    ['5e', 'race:Mayfly lifespan:20000', /lifespan: must be from 12 to 9,900/],
    ['5e', 'race:Mayfly lifespan:80.5', /not a whole number/],
    ['5e', 'race:Mayfly lifespan:80 adult:40', /adult: must be under 40/],
    ['5e', 'race:Mayfly lifespan:elf adult:40', /adult: goes only with/],
    ['5e', 'race:Mayfly lifespan:hooman', /Nearest: Human/],
    ['5e', 'race:Mayfly', /lifespan: is missing/],
    ['5e', 'lifespan:80', /race: is missing/],
    ['tao', 'race:Mayfly lifespan:80', /every race ages alike/],
  ])('under %s, %s is refused and changes nothing', async (rules, options, cause) => {
    const game = await start(rules);
    const rows = game.rows();
    expect(await game.refusal(`/campaign rules ${options}`)).toMatch(cause);
    expect(game.rows()).toEqual(rows);
  });

  test('a file that has a race of its own called Ageless keeps it', async () => {
    const game = await start('1e');
    await game.run(
      `/campaign rules file:${game.file({ version: 1, extends: '1e', races: [{ name: 'Ageless', like: 'Gray Elf' }] })}`,
    );
    expect((await game.result('/deathage race:ageless')).age).toBeGreaterThan(1000);
  });
});

describe('an unknown race', () => {
  test.each([
    ['5e', 'lightfoot halfling', 'Lightfoot Halfling (lives as Halfling)'],
    ['5e', 'Variant Human', 'Variant Human (lives as Human)'],
    ['5e', 'air genasi', 'Air Genasi (lives as Genasi)'],
    ['myworld', 'moon elves', 'Moon Elf (lives as High Elf)'],
  ])('under %s, %s is %s', async (rules, typed, label) => {
    const game = await start(rules);
    expect((await game.run(`/deathage race:${typed}`)).text).toContain(label);
    await game.run(`/character add name:Ann race:${typed} age:30`);
    expect((await game.run('/character show character:Ann')).text).toContain(label);
  });

  test.each([
    ['myworld', 'grya elf', 'Nearest: Gray Elf'],
    ['5e', 'haf orc', 'Half-orc'],
    ['5e', 'half dwarf', 'no race called'],
    ['myworld', 'tiefling', 'It is in rules:5e and rules:pathfinder.'],
  ])('under %s, %s is refused', async (rules, typed, hint) => {
    expect(await openTerminal().refusal(`/deathage rules:${rules} race:${typed}`)).toContain(hint);
  });
});
