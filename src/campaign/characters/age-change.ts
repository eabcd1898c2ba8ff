import type { Day } from '../../calendar/calendar.js';
import { scoresAtAge } from '../../rules/aged-scores.js';
import { categoryBoundaries, categoryKeyAt, isChild } from '../../rules/categories.js';
import type { CategoryKey, Race } from '../../rules/ruleset.js';
import { scoreDifferences } from '../../rules/scores.js';
import { raceOf, type World } from '../campaign.js';
import type { Draft } from '../change.js';
import type { Character } from '../character.js';
import { birthdayAt } from '../lifetime.js';
import { wayOfDying } from '../mortality/index.js';
import type { AgeChange } from '../mortality/way-of-dying.js';

export function updateScoresForAge(draft: Draft, categoryBefore: CategoryKey): void {
  const { campaign, character, race } = draft;
  const age = draft.ageOn(draft.today);
  const aged = scoresAtAge(campaign.ruleset, race, character, age);
  const scoreChanges = scoreDifferences(character.scores, aged.scores);
  const category = categoryKeyAt(race, age.age);
  const to = category === categoryBefore ? undefined : category;
  draft.update(aged);
  const child = to && isChild(race, age.age, character.classes) && { isChild: true };
  if (to || scoreChanges) draft.record({ type: 'aged', to, ...child, ...age, before: {}, after: {}, ...scoreChanges });
}

/**
 * Applies everything that follows from a change of age, whatever caused it: first the scores, then the way of dying.
 * `raceBefore` is the earlier lifespan, if that has changed too. Nothing happens to the dead until they are raised.
 */
export function applyAgeChange(draft: Draft, change: AgeChange, raceBefore: Race = draft.race): void {
  if (draft.character.death) return;
  updateScoresForAge(draft, categoryKeyAt(raceBefore, change.from));
  wayOfDying(draft.character).onAgeChange(draft, change);
}

export function birthdaysThatChangeRules(world: World, character: Character): Day[] {
  const { calendar, ruleset } = world;
  const boundaries = categoryBoundaries(raceOf(world, character));
  const byYearsLived =
    ruleset.scores.byYearsLived.length > 0 ? boundaries.map((years) => years + character.magicYears) : [];
  const ages = new Set([...boundaries, ...byYearsLived, ...(wayOfDying(character).notableAges?.(ruleset) ?? [])]);
  return [...ages].sort((a, b) => a - b).map((age) => birthdayAt(calendar, character, age));
}
