import { describe, expect, test } from 'vitest';
import { date, startCampaign } from '../../support/terminal.js';

async function campaignAfter(rules: string, ...lines: string[]) {
  const game = await startCampaign(`rules:${rules} date:1 March 1650`);
  for (const line of lines) await game.run(line);
  return { ...game, ann: () => game.result('/character show character:Ann') };
}

describe.each(['myworld', 'tao', '5e'])('the ageless, under %s', (rules) => {
  test('count their years, stay adults, and have no seal, check or odds', async () => {
    const game = await campaignAfter(rules, '/character add name:Ann race:Vampire livesas:ageless age:400 str:16');
    const { category } = await game.ann();
    await game.run('/time advance by:5000y');
    const ann = await game.ann();
    expect(ann).toMatchObject({ age: 5400, alive: true, category, scores: { str: 16 } });
    expect([ann.seal, ann.nextCheck]).toEqual([undefined, undefined]);
    for (const line of ['/odds character:Ann', '/fate set character:Ann age:5', '/fate reveal character:Ann']) {
      expect(await game.refusal(line)).toMatch(/not die of (old )?age/);
    }
  });

  test('have no starting age or death age, and those rolls say so', async () => {
    const game = await campaignAfter(rules);
    expect(await game.refusal('/deathage race:ageless')).toContain('no death age');
    expect(await game.refusal('/startingage race:ageless class:fighter')).toContain('no starting age');
  });
});

test('becoming a vampire and being cured brings the same fate back, and another lifespan brings its own', async () => {
  const game = await campaignAfter('myworld', '/character add name:Ann race:human age:30');
  const { seal } = await game.ann();
  await game.run('/character edit character:Ann livesas:ageless');
  expect((await game.ann()).seal).toBeUndefined();
  await game.run('/character edit character:Ann race:dwarf confirm:true');
  expect((await game.ann()).seal).toMatch(new RegExp(`^(?!${seal})\\w{64}$`));
  await game.run('/character edit character:Ann race:human confirm:true');
  expect((await game.ann()).seal).toBe(seal);
});

describe('while old age is off', () => {
  const OFF = '/campaign rules oldage:false';
  const ON = '/campaign rules oldage:true';

  test('a fate sleeps, and one whose age has passed then falls on its next day', async () => {
    const game = await campaignAfter('myworld', '/character add name:Ann race:human age:60 deathage:62 deathday:4 May');
    const { seal } = await game.ann();
    for (const line of [OFF, '/time advance by:50y', ON]) await game.run(line);
    expect(await game.ann()).toMatchObject({ alive: true, age: 110, seal });
    expect((await game.result('/fate show')).fates).toMatchObject([{ date: date(4, 'May', 1700) }]);
  });

  test('a check that passes is due on the day that old age is on again, and a pause still moves it', async () => {
    const ann = ['/character add name:Ann race:human age:70 con:14', '/fate set character:Ann line:4 date:1 May 1650'];
    const missed = await campaignAfter('tao', ...ann, OFF, '/time advance by:10y', ON);
    expect((await missed.ann()).nextCheck).toEqual({ line: 4, date: date(1, 'March', 1660) });
    const pause = ['/character pause character:Ann', '/time advance by:5d', '/character resume character:Ann'];
    const paused = await campaignAfter('tao', ...ann, OFF, ...pause, ON);
    expect((await paused.ann()).nextCheck).toEqual({ line: 4, date: date(6, 'May', 1650) });
  });

  test.each(['myworld', 'tao'])(
    'under %s, one who joins later gets what they would have had on joining that day',
    async (rules) => {
      const ann = '/character add name:Ann race:human age:80 kind:npc';
      const [late, usual] = [await campaignAfter(rules, OFF, ann, ON), await campaignAfter(rules, ann)];
      // A seal also says whether there were house rules.
      const dice = async (game) => [{ ...(await game.ann()), seal: null }, await game.result('/fate show')];
      expect(await dice(late)).toEqual(await dice(usual));
    },
  );

  test('under fate checks there is no limit of 150, and no Constitution is needed until they begin', async () => {
    const game = await campaignAfter('tao', OFF, '/character add name:Ann race:elf age:4000', ON);
    expect(await game.ann()).toMatchObject({
      alive: true,
      nextCheck: { line: 25 },
      scores: { con: expect.any(Number) },
    });
  });
});

test('with scores off, neither age nor youth changes one, and turning them on again makes nothing up', async () => {
  const game = await campaignAfter(
    'myworld',
    '/character add name:Ann race:human age:45 str:15 deathage:200',
    '/campaign rules scores:false',
  );
  const strengths = [];
  for (const line of ['years:-10', 'years:30'])
    strengths.push((await game.result(`/character magic character:Ann ${line}`)).scores.str);
  await game.run('/campaign rules scores:true');
  strengths.push(
    (await game.ann()).scores.str,
    (await game.result('/character magic character:Ann years:30')).scores.str,
  );
  expect(strengths).toEqual([15, 15, 15, 14]);
});
