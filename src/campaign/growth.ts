import { anniversary } from '../calendar/arithmetic.js';
import type { Day } from '../calendar/calendar.js';
import { formatNumber } from '../format.js';
import { scoresAt } from '../rules/ageing.js';
import { boundariesOf, categoryAt } from '../rules/categories.js';
import { describeDifferences } from '../rules/scores.js';
import type { World } from './campaign.js';
import { birthdayAt, type Sheet } from './character.js';
import { ageNow, type Draft, raceOf, record, type Scene } from './scene.js';

export function categoryNow(scene: Scene, character: Sheet): string {
  return categoryAt(scene.campaign.ruleset, raceOf(scene.campaign, character), ageNow(scene, character).age);
}

/** Brings the scores into line with the age, and records it if they or the category moved. */
export function settleAge(scene: Scene, draft: Draft, categoryBefore: string): void {
  const age = ageNow(scene, draft);
  const before = draft.scores;
  Object.assign(draft, scoresAt(scene.campaign.ruleset, raceOf(scene.campaign, draft), draft, age));
  const changes = describeDifferences(before, draft.scores).join(', ');
  const category = categoryNow(scene, draft);
  if (!changes && category === categoryBefore) return;
  const state =
    category === categoryBefore
      ? `has lived ${formatNumber(age.lived)} years`
      : `is now ${category}, at ${formatNumber(age.age)}`;
  record(scene, draft, { kind: 'aged', text: changes ? `${state}: ${changes}` : state });
}

/** The birthdays that do more than add a year: a new category, or the start of the checks. */
export function notableBirthdays(world: World, character: Sheet): Day[] {
  const { calendar, ruleset } = world;
  const boundaries = boundariesOf(raceOf(world, character));
  const ages = ruleset.fateChecks ? [...boundaries, ruleset.fateChecks.firstAge] : boundaries;
  const lived = ruleset.scores.byYearsLived.length > 0 ? boundaries : [];
  return [
    ...ages.map((age) => birthdayAt(calendar, character, age)),
    ...lived.map((years) => anniversary(calendar, character.birthYear + years, character.birthday)),
  ].sort((a, b) => a - b);
}
