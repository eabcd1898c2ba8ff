import { ABILITIES, type AbilityName, CATEGORY_KEYS, type CategoryKey, type Race, type Rules } from './ruleset.js';

/** Finds the category for an age. An age below the first category counts as the first; the last has no upper limit. */
export function categoryKeyAt(race: Race, age: number): CategoryKey {
  let found: CategoryKey | undefined;
  for (const key of CATEGORY_KEYS) {
    const band = race[key];
    if (band && (!found || band.from <= age)) found = key;
  }
  if (!found) throw new RangeError('The race has no age categories');
  return found;
}

export function categoryNameAt(rules: Rules, race: Race, age: number): string {
  return rules.categories[categoryKeyAt(race, age)].name;
}

export function categoryBoundaries(race: Race): number[] {
  return CATEGORY_KEYS.flatMap((key) => race[key]?.from ?? []).slice(1);
}

/** Returns the ruleset's change to one score for one category, before any floor or ceiling is applied. */
export function baseScoreChange(rules: Rules, race: Race, key: CategoryKey, ability: AbilityName): number {
  return rules.scores.change && (race[key] || race.ageless) ? (rules.categories[key].scores[ability] ?? 0) : 0;
}

export function categoriesUpTo(race: Race, age: number): CategoryKey[] {
  return CATEGORY_KEYS.slice(0, CATEGORY_KEYS.indexOf(categoryKeyAt(race, age)) + 1);
}

/** Returns the score adjustments for a new character of this age: the sum over every category reached. */
export function scoreAdjustmentsAt(rules: Rules, race: Race, age: number): Record<AbilityName, number> {
  const total = (ability: AbilityName): number =>
    categoriesUpTo(race, age).reduce((sum, key) => sum + baseScoreChange(rules, race, key, ability), 0);
  return Object.fromEntries(ABILITIES.map((ability) => [ability, total(ability)])) as Record<AbilityName, number>;
}

/** A child has no class and is too young for the first age category. The rules still apply that category to them. */
export function isChild(race: Race, age: number, classes: readonly string[]): boolean {
  return classes.length === 0 && age < (race[categoryKeyAt(race, 0)]?.from ?? 0);
}

export function ageChangesScores({ scores, categories }: Rules): boolean {
  return scores.change && Object.values(categories).some((category) => Object.values(category.scores).some(Boolean));
}
