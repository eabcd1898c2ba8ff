import { expect, test } from 'vitest';
import { rollerWithMinimum } from '../../../src/dice/distribution.js';
import { parseFormula, rollFormula } from '../../../src/dice/formula.js';
import { seededRoller } from '../../../src/dice/roller.js';
import { chanceOfReaching } from '../../../src/rules/odds/odds.js';
import { enumerate } from '../../support/dice.js';
import { startCampaign } from '../../support/terminal.js';
import { times } from '../../support/times.js';

const fateOf = async (game) => (await game.result('/fate show')).fates[0];

test('those who join old have fates that allow it, in the shares that /odds gives', async () => {
  const game = await startCampaign();
  for (let n = 0; n < 200; n++) await game.run(`/character add name:C${n} race:human age:95`);
  const ages = (await game.result('/fate show')).fates.map(({ age }) => age);
  const promised = chanceOfReaching(await game.result('/odds race:human age:95'), 100);
  expect(Math.min(...ages)).toBe(95);
  expect(Math.abs(ages.filter((age) => age >= 100).length / ages.length - promised)).toBeLessThan(0.08);
});

test('a first roll that fits is unchanged, and so is one where none can fit', async () => {
  const rolledAt = async (age: number) => {
    const game = await startCampaign();
    await game.run(`/character add name:Ann race:human age:${age}`);
    const { age: dies, day } = await fateOf(game);
    return { dies, day };
  };
  const first = await rolledAt(20);
  expect([await rolledAt(first.dies - 1), await rolledAt(140)]).toEqual([first, first]);
  expect((await rolledAt(139)).dies).toBe(139);
});

test('a fate is found at once where only the best faces allow it', async () => {
  const game = await startCampaign('rules:2e date:1 March 1650');
  await game.run('/character add name:Ann race:elf age:750');
  expect((await fateOf(game)).age).toBe(750);
});

test('dice made to reach a total are as fair as dice rolled until they do', () => {
  const formula = parseFormula('2d6x2-1d4');
  const fitting = [...enumerate((roller) => rollFormula(roller, formula).total)].filter(([total]) => total >= 17);
  const share = fitting.reduce((sum, [, chance]) => sum + chance, 0);
  const source = seededRoller('reaching');
  const totals = times(20_000, () => rollFormula(rollerWithMinimum(source, formula, 17), formula).total);
  expect(Math.min(...totals)).toBe(17);
  for (const [total, chance] of fitting) {
    expect(Math.abs(totals.filter((each) => each === total).length / totals.length - chance / share)).toBeLessThan(
      0.01,
    );
  }
});

test("a new race's fate allows the present age", async () => {
  const game = await startCampaign();
  for (let n = 0; n < 20; n++) {
    await game.run(`/character add name:C${n} race:elf age:125`);
    await game.run(`/character edit character:C${n} race:human confirm:true`);
  }
  expect((await game.result('/fate show')).fates.filter(({ age }) => age < 125)).toEqual([]);
});

test('a race with the same lifespan keeps its fate and its seal', async () => {
  const game = await startCampaign();
  const { seal } = await game.result('/character add name:Pip race:halfling age:40');
  await game.run('/fate set character:Pip age:120');
  expect(await game.result('/character edit character:Pip race:kender')).toMatchObject({ race: 'Kender', seal });
  expect((await fateOf(game)).age).toBe(120);
});

test("each lifespan's fate is kept, entered or set, and the table is told which seal is replaced", async () => {
  const game = await startCampaign();
  const human = await game.result('/character add name:Ann race:human age:30 deathage:71');
  const elf = await game.run('/character edit character:Ann race:elf confirm:true');
  expect(elf.text).toContain(`Old seal: ${human.seal.slice(0, 32)}\n`);
  await game.run('/fate set character:Ann age:999');
  for (const [race, seal, age] of [
    ['human', human.seal, 71],
    ['high elf', elf.result.seal, 999],
  ]) {
    expect([
      (await game.result(`/character edit character:Ann race:${race} confirm:true`)).seal,
      (await fateOf(game)).age,
    ]).toEqual([seal, age]);
  }
});

test.each(['str:18 int:3', 'str:18/40 con:18 wis:3', 'str:3 dex:17'])(
  'edited scores (%s) grow young as if given on adding',
  async (scores) => {
    const game = await startCampaign();
    await game.run('/character add name:Ann race:human age:65');
    await game.run(`/character edit character:Ann ${scores}`);
    await game.run(`/character add name:Bea race:human age:65 ${scores}`);
    const [ann, bea] = (await game.result('/character magic character:Ann, Bea years:-30')).characters;
    expect([ann.scores, ann.exceptionalStrength]).toEqual([bea.scores, bea.exceptionalStrength]);
    expect(Object.values(ann.scores).filter((score) => score && (score < 3 || score > 18))).toEqual([]);
  },
);

test('a new birthday keeps the year of birth, and the reply gives the new age', async () => {
  const game = await startCampaign('rules:1e calendar:greyhawk date:6 Brewfest 581');
  await game.run('/character add name:Ann race:human birthday:4 Fireseek 516');
  const { text, result } = await game.run('/character edit character:Ann birthday:4 Sunsebb confirm:true');
  expect([result.age, text]).toEqual([64, expect.stringMatching(/4 Sunsebb 516, and is 64/)]);
});

test('a typed year of birth is never changed', async () => {
  const game = await startCampaign();
  await game.run('/character add name:Ann race:human age:50');
  await game.run('/character magic character:Ann years:-20');
  expect(await game.refusal('/character edit character:Ann birthday:1 January 1640')).toMatch(
    /^birthday: .*−20 of magic/,
  );
  expect(await game.refusal('/character edit character:Ann birthday:1 January 1610 age:40')).toMatch(/20, not 40/);
  await game.run('/character edit character:Ann birthday:1 January 1610 age:20');
  expect((await game.run('/character show character:Ann')).text).toContain('Born: 1 January 1610');
});

test('a history is in one order throughout, under headings that start with the date', async () => {
  const game = await startCampaign();
  await game.run('/character add name:Ann race:human age:20 birthday:1 June deathage:70 deathday:2 June');
  await game.run('/time advance by:60y confirm:true');
  const { text } = await game.run('/character history character:Ann', 'bob');
  expect([...text.matchAll(/^\d+ \w+ (\d+) · by/gm)].map(([, year]) => Number(year))).toEqual([
    1699, 1690, 1670, 1650, 1650,
  ]);
});

test("an Irda starts at a human's age in MyWorld, even with a row of its own, and dies as a gray elf", async () => {
  const game = await startCampaign();
  const start = async (more = '') => (await game.result(`/startingage race:irda class:fighter dice:3 ${more}`)).age;
  expect([await start(), (await start('rules:1e')) > 130]).toEqual([18, true]);
  expect((await game.result('/deathage race:irda')).age).toBeGreaterThan(1000);
  await game.run(
    `/campaign rules file:${game.file({ version: 1, extends: 'myworld', races: [{ name: 'Irda', mature: { from: 200 } }] })}`,
  );
  expect(await start()).toBe(18);
});
