import { describe, expect, test } from 'vitest';
import { CALENDARS } from '../../src/calendar/built-in.js';
import { advanceClocks } from '../../src/campaign/time/advance.js';
import { MAIN_CLOCK } from '../../src/campaign/time/clocks.js';
import { LIMITS } from '../../src/common/limits.js';
import { rollDeathAge } from '../../src/rules/death-age.js';
import { withCheckLines } from '../../src/rules/edit-house-rules.js';
import { rulesetFrom } from '../../src/rules/house-rules.js';
import { fateCheckChances, fateCheckOdds, subjectWithConstitution } from '../../src/rules/odds/fate-check-odds.js';
import { chanceOfReaching, deathAgeChances, deathAgeOdds, meanAge } from '../../src/rules/odds/odds.js';
import { RULESET_IDS } from '../../src/rules/ruleset.js';
import { builtInRuleset } from '../../src/rules/rulesets/index.js';
import { loadCampaign } from '../../src/store/campaigns.js';
import { enumerate } from '../support/dice.js';
import { setLimits } from '../support/limits.js';
import { sampleSize } from '../support/samples.js';
import { startCampaign } from '../support/terminal.js';

const raceIn = (ruleset, name: string) => ruleset.raceNames.get(name).livesAs;
/** Taken before the chances are scaled to those of one who has reached an age, which always makes them sum to 1. */
const total = (chances: Map<number, number>) => [...chances.values()].reduce((a, b) => a + b);

describe('the odds of a death age', () => {
  const house = rulesetFrom('myworld', {
    version: 2,
    extends: 'myworld',
    races: [{ name: 'Human', old: { step: 10 } }],
  });
  const cases = [
    ...['myworld', '1e'].flatMap((id) => builtInRuleset(id).races.map(({ name }) => [id, name, builtInRuleset(id)])),
    ['2e', 'Dwarf', builtInRuleset('2e')],
    ['3.5', 'Half-elf', builtInRuleset('3.5')],
    ['house rules', 'Human', house],
  ];

  test.each(cases)('%s, %s: equal brute force over the real roll', (_id, name, ruleset) => {
    const race = raceIn(ruleset, name);
    const exact = enumerate((roller) => rollDeathAge(roller, ruleset, race).age);
    const { distribution } = deathAgeOdds(ruleset, race);
    expect(distribution).toHaveLength(exact.size);
    for (const { age, probability } of distribution) expect(probability).toBeCloseTo(exact.get(age), 12);
  });

  test.each([
    ['myworld', 'human', 62, 139, 100.35],
    ['myworld', 'dwarf', 252, 469, 381.35],
    ['myworld', 'gray elf', 1002, 2380, 1658.95],
    ['1e', 'gray elf', 1021, 2399, 1669.4],
    ['2e', 'elf', 354, 750, 552],
  ])('%s, %s: from %i to %i, with a mean of %f', (id, name, least, most, mean) => {
    const odds = deathAgeOdds(builtInRuleset(id), raceIn(builtInRuleset(id), name));
    expect([odds.distribution[0].age, odds.distribution.at(-1).age]).toEqual([least, most]);
    expect(meanAge(odds)).toBeCloseTo(mean, 8);
  });

  test('sum to 1 for every race, and are certain for one past all that the dice allow', () => {
    for (const ruleset of RULESET_IDS.map(builtInRuleset).filter(({ mortality }) => mortality.kind === 'deathAge')) {
      for (const race of ruleset.races.filter(({ ageless }) => !ageless)) {
        expect(total(deathAgeChances(ruleset, race))).toBeCloseTo(1, 10);
      }
    }
    const human = raceIn(builtInRuleset('myworld'), 'human');
    expect(deathAgeOdds(builtInRuleset('myworld'), human, 139)).toEqual({
      distribution: [{ age: 139, probability: 1 }],
      overdue: false,
    });
    expect(deathAgeOdds(builtInRuleset('myworld'), human, 140)).toEqual({
      distribution: [{ age: 140, probability: 1 }],
      overdue: true,
    });
  });
});

describe('the odds of fate checks', () => {
  const following =
    (work) =>
    (con: number, age = 61, ruleset = builtInRuleset('tao')) =>
      work(
        CALENDARS.gregorian,
        ruleset.mortality,
        subjectWithConstitution(CALENDARS.gregorian, ruleset, raceIn(ruleset, 'human'), con, age),
      );
  const [forCon, chancesFor] = [fateCheckOdds, fateCheckChances].map(following);

  test.each([
    [1, 150, builtInRuleset('tao')],
    [8, 61, builtInRuleset('tao')],
    [30, 61, builtInRuleset('tao')],
    [12, 61, withCheckLines(builtInRuleset('tao'), '2d6 1d100')],
  ])('lose no life on the way, but for the last one in a million: Con %i at %i', async (con, age, ruleset) => {
    expect(total(await chancesFor(con, age, ruleset))).toBeCloseTo(1, 5);
  });

  test.each([
    [8, 74.4, [64.8, 28.0, 5.1, 0.0]],
    [14, 80.4, [81.0, 53.8, 22.5, 1.5]],
    [18, 90.7, [93.3, 81.6, 60.8, 19.5]],
  ])('Constitution %i agrees with a million simulated lives', async (con, mean, reaching) => {
    const odds = await forCon(con);
    expect(Math.abs(meanAge(odds) - mean)).toBeLessThan(0.1);
    reaching.forEach((percent, index) => {
      expect(Math.abs(chanceOfReaching(odds, 70 + index * 10) * 100 - percent)).toBeLessThan(0.11);
    });
  });

  test('with an age, are those of one who has lived that long, with the Constitution of that age', async () => {
    const from61 = await forCon(14);
    expect(chanceOfReaching(await forCon(13, 95), 100)).toBeCloseTo(
      chanceOfReaching(from61, 100) / chanceOfReaching(from61, 95),
      4,
    );
    expect(meanAge(await forCon(16, 30))).toBeCloseTo(meanAge(from61), 1);
  });

  test('gathering the rolls of a wide last line moves no figure by 0.05 of a point', async () => {
    // The same line listed many times is followed to the day until almost nobody is left.
    for (const line of ['1d20', '5d12']) {
      const gathered = await forCon(1, 61, withCheckLines(builtInRuleset('tao'), line));
      const toTheDay = await forCon(1, 61, withCheckLines(builtInRuleset('tao'), `${line} `.repeat(40)));
      for (let age = 61; age < 130; age++) {
        expect(Math.abs(chanceOfReaching(gathered, age) - chanceOfReaching(toTheDay, age))).toBeLessThan(0.0005);
      }
    }
  });

  test('lines that spread a life over millennia are refused, not worked at for ever', () => {
    if (!process.env.SOAK) setLimits({ oddsWork: LIMITS.oddsWork / 10 });
    expect(forCon(14).distribution.length, "the book's lines").toBeGreaterThan(0);
    expect(() => forCon(30, 61, withCheckLines(builtInRuleset('tao'), '100d12'))).toThrow(/too many years/);
  });

  test.each([
    ['a new character', 'date:1 March 1650', 'age:58 con:15', []],
    [
      'one on line 20, in Harptos',
      'calendar:harptos date:1 Ches 1372',
      'age:85 con:12',
      ['/fate set character:Ann line:20 date:Greengrass 1372'],
    ],
    [
      'house-ruled lines',
      'calendar:greyhawk date:1 Needfest 576',
      'age:40 con:9',
      ['/campaign rules lines:1d100 2d12'],
    ],
  ])('%s: agree with seeded lives played through the campaign engine', async (_case, start, add, more) => {
    const game = await startCampaign(`rules:tao ${start}`);
    for (const line of [`/character add name:Ann race:human ${add}`, ...more]) await game.run(line);
    const odds = await game.result('/odds character:Ann');
    const campaign = loadCampaign(game.app.db, 1);
    const lives = sampleSize(1000, 4000);
    const ages = [];
    for (let life = 0; life < lives; life++) {
      const lived = await advanceClocks(
        { ...campaign, key: `life ${life}` },
        [{ clock: MAIN_CLOCK, target: campaign.today + 900_000 }],
        'nonstop',
      );
      ages.push(lived.campaign.characters[0].death.age);
    }
    for (const { age } of odds.distribution) {
      // Kolmogorov and Smirnov's bound at the 1% level.
      const share = ages.filter((each) => each >= age).length / lives;
      expect(Math.abs(share - chanceOfReaching(odds, age))).toBeLessThan(1.63 / Math.sqrt(lives));
    }
  });
});
