import { formatNumber, refuse } from '../common/index.js';
import { type Roller, sumOfFaces } from '../dice/roller.js';
import { foldNumbers, lookupKey, quoted, stripThousandsSeparators } from '../input/normalise.js';
import { CATEGORY_KEYS, type CategoryKey, type Race, type Rules } from './ruleset.js';
import type { StartingAge } from './starting-age.js';

/** An inclusive range of possible ages. For an exact age, both ends are the same. */
export interface AgeRange {
  readonly min: number;
  readonly max: number;
}

const PARTS_OF_DECADE: Readonly<Record<string, readonly [number, number]>> = {
  early: [0, 3],
  mid: [4, 6],
  late: [7, 9],
};
const OPEN_ENDED_CATEGORY_YEARS = 10;

export function exactAge(age: number): AgeRange {
  return { min: age, max: age };
}

export function isAgeInRange(age: number, range: AgeRange | undefined): boolean {
  return !range || (age >= range.min && age <= range.max);
}

export function formatAgeRange({ min, max }: AgeRange): string {
  return min === max ? formatNumber(min) : `${formatNumber(min)} to ${formatNumber(max)}`;
}

/** These words are accepted for an age category, whatever the ruleset calls it. */
const CATEGORY_SYNONYMS: ReadonlyMap<string, CategoryKey> = new Map([
  ['young', 'youngAdult'],
  ['adult', 'mature'],
  ['mature', 'mature'],
  ['elderly', 'old'],
]);

/** Returns the ages that a race spends in a category, or undefined if the race lacks that category. */
export function agesOfCategory(race: Race, key: CategoryKey): AgeRange | undefined {
  const band = race[key];
  const [next] = CATEGORY_KEYS.slice(CATEGORY_KEYS.indexOf(key) + 1).flatMap((later) => race[later] ?? []);
  return band && { min: band.from, max: next ? next.from - 1 : (band.to ?? band.from + OPEN_ENDED_CATEGORY_YEARS - 1) };
}

function parseCategoryRange({ categories }: Rules, race: Race, typed: string): AgeRange | undefined {
  const word = lookupKey(typed);
  const named = CATEGORY_KEYS.find((key) => race[key] && [word, `${word}d`].includes(lookupKey(categories[key].name)));
  const key = named ?? CATEGORY_SYNONYMS.get(word);
  return key && agesOfCategory(race, key);
}

/** Parses an age such as "48 years", "about 40", "~50", "mid 40's" or "20-25", or a category such as "Old". */
export function parseAge(rules: Rules, race: Race, typed: string): AgeRange {
  const plain = stripThousandsSeparators(foldNumbers(typed));
  const [, age] =
    /^(?:(?:about|around|approx|circa|ca?|aged?)\.?|[~≈])? ?(\d{1,6})(?:[.,]00?)? ?(?:(?:years?|yrs?|y)\.?(?: old)?|yo|-?ish|\?)?$/.exec(
      plain,
    ) ?? [];
  if (age) return exactAge(Number(age));
  const [min = 0, max = 0] = /^(\d{1,4}) ?(?:-|to) ?(\d{1,4})$/.exec(plain)?.slice(1).map(Number) ?? [];
  if (min < max) return { min, max };
  const [, part = '', decade] = /^(early|mid|late)?[- ]*(\d{1,4}0)s$/.exec(plain) ?? [];
  const [first, last] = PARTS_OF_DECADE[part] ?? [0, 9];
  if (decade) return { min: Number(decade) + first, max: Number(decade) + last };
  return (
    parseCategoryRange(rules, race, typed) ??
    refuse(`${quoted(typed)} is not an age. Write it like 48, about 40, mid 40s, or ${rules.categories.old.name}.`)
  );
}

export function rollAgeWithin(roller: Roller, { min, max }: AgeRange): StartingAge {
  if (min === max) return { age: min, working: [] };
  const dice = roller(1, max - min + 1);
  const age = min + sumOfFaces(dice) - 1;
  return { age, working: [{ type: 'ageWithin', dice, least: min, most: max, age }] };
}
