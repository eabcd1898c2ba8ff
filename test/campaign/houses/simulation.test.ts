import { expect, test } from 'vitest';
import { raceOf } from '../../../src/campaign/campaign.js';
import { setUpHouses } from '../../../src/campaign/houses/found.js';
import { ageOn, birthDayOf } from '../../../src/campaign/lifetime.js';
import { familyPaceOf } from '../../../src/rules/houses.js';
import { RULESET_IDS } from '../../../src/rules/ruleset.js';
import { campaignWithCouple, yearsOn } from '../../support/houses.js';
import { sampleSize } from '../../support/samples.js';
import { times } from '../../support/times.js';

/** The couple's house under other dice. */
function founded(campaign, seed: number, peril: string) {
  const keyed = { ...campaign, key: String(seed).padStart(64, '0') };
  return setUpHouses(
    keyed,
    keyed.characters.filter(({ name }) => name === 'Osric Marsh'),
    { peril },
  ).campaign;
}

test('under mild, one human couple has 10 to 13 living at 300 years, and 4% to 10% of lines have ended', async () => {
  const campaign = (await campaignWithCouple()).campaign();
  const living = times(sampleSize(80, 500), (seed) =>
    yearsOn(founded(campaign, seed, 'mild'), 300).campaign.characters.filter(({ death }) => !death),
  );
  const mean = living.flat().length / living.length;
  const ended = living.filter((each) => !each.some(({ house }) => house.isOfBlood)).length / living.length;
  expect(mean).toBeGreaterThanOrEqual(10);
  expect(mean).toBeLessThanOrEqual(13);
  expect(ended).toBeGreaterThanOrEqual(0.04);
  expect(ended).toBeLessThanOrEqual(0.1);
});

test.each(RULESET_IDS)(
  'under %s, nobody weds under 18, no child dies, and one couple at a time has children',
  async (rules) => {
    const campaign = (await campaignWithCouple(`rules:${rules}`, 'race:human age:22', 'race:human age:21')).campaign();
    const { calendar } = campaign;
    const houses = times(8, (seed) => yearsOn(founded(campaign, seed, 'historical'), 150).campaign.characters);
    const agesAtWeddings = houses
      .flat()
      .flatMap((each) => each.weddings.map(({ day }) => ageOn(calendar, each, day).age));
    expect(agesAtWeddings.length).toBeGreaterThan(30);
    expect(Math.min(...agesAtWeddings)).toBeGreaterThanOrEqual(18);
    const struck = houses.flat().filter(({ death }) => death && !death.ofAge);
    expect(struck.length).toBeGreaterThan(5);
    const isInItsYears = (each) => each.death.age >= 18 && each.death.age < familyPaceOf(raceOf(campaign, each)).old;
    expect(struck.filter((each) => !isInItsYears(each))).toEqual([]);
    for (const house of houses) {
      const children = house
        .filter(({ parents }) => parents.length > 0)
        .sort((a, b) => birthDayOf(calendar, a) - birthDayOf(calendar, b));
      const couples = children.map(({ parents }) => parents.join()).filter((couple, n, all) => couple !== all[n - 1]);
      expect(couples).toEqual([...new Set(couples)]);
    }
  },
);

test.each(['1e', 'tao'])(
  'under %s, a house is the same by one stride of 150 years and by 150 of a year',
  async (rules) => {
    const campaign = (await campaignWithCouple(`rules:${rules}`)).campaign();
    for (const seed of [1, 2, 3, 4]) {
      const start = founded(campaign, seed, 'historical');
      let slow = start;
      for (let year = 0; year < 150; year++) slow = yearsOn(slow, 1).campaign;
      expect(slow.characters).toEqual(yearsOn(start, 150).campaign.characters);
    }
  },
);
