import { ABILITIES, type Ability, CATEGORY_KEYS, type CategoryKey, type Race, type Rules } from './ruleset.js';

/** Younger than the first category counts as the first; older than the last stays in the last. */
export function categoryKeyAt(race: Race, age: number): CategoryKey {
  let found: CategoryKey | undefined;
  for (const key of CATEGORY_KEYS) {
    const band = race[key];
    if (band && (!found || band.from <= age)) found = key;
  }
  if (!found) throw new RangeError('The race has no age categories');
  return found;
}

export function categoryAt(rules: Rules, race: Race, age: number): string {
  return rules.categories[categoryKeyAt(race, age)].name;
}

/** The ages at which the category changes. */
export function boundariesOf(race: Race): number[] {
  return CATEGORY_KEYS.flatMap((key) => race[key]?.from ?? []).slice(1);
}

/** What one category does to one score by the book, before any floor or ceiling. */
export function baseScoreChange(rules: Rules, race: Race, key: CategoryKey, ability: Ability): number {
  return rules.scores.change && (race[key] || race.ageless) ? (rules.categories[key].scores[ability] ?? 0) : 0;
}

/** Every category up to the one that an age falls in. */
export function categoriesUpTo(race: Race, age: number): CategoryKey[] {
  return CATEGORY_KEYS.slice(0, CATEGORY_KEYS.indexOf(categoryKeyAt(race, age)) + 1);
}

/** The changes for a new character of that age: the sum of every step so far. */
export function adjustmentsAt(rules: Rules, race: Race, age: number): Record<Ability, number> {
  const total = (ability: Ability): number =>
    categoriesUpTo(race, age).reduce((sum, key) => sum + baseScoreChange(rules, race, key, ability), 0);
  return Object.fromEntries(ABILITIES.map((ability) => [ability, total(ability)])) as Record<Ability, number>;
}

/** Whether a character has no class and is too young for the first category. The rules still count them as in it. */
export function isChild(race: Race, age: number, classes: readonly string[]): boolean {
  return classes.length === 0 && age < (race[categoryKeyAt(race, 0)]?.from ?? 0);
}

/** Whether growing into any category changes a score. */
export function ageChangesScores({ scores, categories }: Rules): boolean {
  return scores.change && Object.values(categories).some((category) => Object.values(category.scores).some(Boolean));
}
