import { type Calendar, dateInYear } from '../../calendar/calendar.js';
import { type Age, type AgedScores, scoresAlreadyAged, scoresAtAge } from '../aged-scores.js';
import { categoryKeyAt } from '../categories.js';
import { requireConstitution } from '../fate-checks.js';
import type { Race, Rules } from '../ruleset.js';
import type { LifeForOdds } from './fate-check-odds.js';

/** Returns a function that predicts Constitution at a future age, using the same changes that birthdays apply. */
export function constitutionByAge(
  rules: Rules,
  race: Race,
  aged: AgedScores,
  magicYears: number,
): (age: number) => number {
  const byCategories = new Map<string, number>();
  return (age) => {
    const years: Age = { age, lived: age - magicYears };
    const key = categoryKeyAt(race, years.age) + categoryKeyAt(race, years.lived);
    const constitution = byCategories.get(key) ?? requireConstitution(scoresAtAge(rules, race, aged, years).scores);
    byCategories.set(key, constitution);
    return constitution;
  };
}

/** Builds a generic character with this Constitution and age, whose birthday is the first day of the year. */
export function subjectWithConstitution(
  calendar: Calendar,
  rules: Rules,
  race: Race,
  con: number,
  age: number,
): LifeForOdds {
  const aged = scoresAlreadyAged(rules, race, { con }, { age, lived: age });
  const constitutionAt = constitutionByAge(rules, race, aged, 0);
  return { birthday: dateInYear(calendar.commonYear, 0), ageZeroYear: 1, age, line: 1, due: null, constitutionAt };
}
