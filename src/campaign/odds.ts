import type { Calendar } from '../calendar/calendar.js';
import { type Age, type AgedScores, alreadyAdjusted, scoresAt } from '../rules/ageing.js';
import { categoryKeyAt } from '../rules/categories.js';
import { fateCheckRules } from '../rules/fate-checks.js';
import { deathAgeOdds } from '../rules/odds/death-age-odds.js';
import { fateCheckOdds } from '../rules/odds/fate-check-odds.js';
import type { Odds } from '../rules/odds/odds.js';
import type { Race, Ruleset } from '../rules/ruleset.js';
import type { World } from './campaign.js';
import { ageOn, type PublicSheet } from './character.js';
import { raceOf } from './scene.js';

/** Constitution at each age to come, through the same steps that birthdays will apply. */
function constitutionOver(ruleset: Ruleset, race: Race, aged: AgedScores, magicYears: number): (age: number) => number {
  const byCategories = new Map<string, number>();
  return (age) => {
    const years: Age = { age, lived: age - magicYears };
    const key = categoryKeyAt(race, years.age) + categoryKeyAt(race, years.lived);
    const constitution = byCategories.get(key) ?? scoresAt(ruleset, race, aged, years).scores.con ?? 0;
    byCategories.set(key, constitution);
    return constitution;
  };
}

/** For anyone with this Constitution at this age, whose birthday is taken as the year's first day. */
export function oddsForConstitution(
  calendar: Calendar,
  ruleset: Ruleset,
  race: Race,
  con: number,
  age: number,
): Promise<Odds> {
  const aged = alreadyAdjusted(ruleset, race, { con }, { age, lived: age });
  const [{ month = 0, firstDay: day = 1 } = {}] = calendar.commonYear.runs.filter(({ days }) => days > 0);
  const constitutionAt = constitutionOver(ruleset, race, aged, 0);
  const life = { birthday: { month, day }, ageZeroYear: 1, age, line: 1, due: null, constitutionAt };
  return fateCheckOdds(calendar, fateCheckRules(ruleset), life);
}

/** Takes a public sheet, so it cannot depend on a sealed fate. */
export async function oddsForCharacter(world: World, sheet: PublicSheet): Promise<Odds> {
  const { calendar, ruleset, today } = world;
  const race = raceOf(world, sheet);
  const { age } = ageOn(calendar, sheet, today);
  if (!sheet.checks) return deathAgeOdds(ruleset, race, age);
  return fateCheckOdds(calendar, fateCheckRules(ruleset), {
    ...sheet.checks,
    birthday: sheet.birthday,
    ageZeroYear: sheet.birthYear - sheet.magicYears,
    age,
    constitutionAt: constitutionOver(ruleset, race, sheet, sheet.magicYears),
  });
}
