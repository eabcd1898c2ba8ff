import { formatNumber } from '../common/index.js';
import { RULING_NOTE } from '../reply.js';
import type { Race, Rules } from './ruleset.js';
import { hasFateChecks } from './way-of-dying.js';

const DEATH_DIE_SIDES = [100, 20, 10, 6, 4];
const DEFAULT_ADULT_AGE = 18;
const MAX_ADULT_AGE_FOR_ONE_DIE = 20;

const MIN_LIFESPAN = 12;
/** The longest lifespan in years. It keeps the highest death age that can be rolled within `MAX_DEATH_AGE`. */
const MAX_LIFESPAN = 9900;

/** Every ruleset has this lifespan, for characters who never age or die of old age. */
export const AGELESS: Race = {
  name: 'Ageless',
  aliases: [],
  ageless: true,
  mature: { from: 0 },
  startingAges: new Map(),
};

export const ADULT_NEEDS_YEARS = 'goes only with a lifespan that is a number of years.';
const NO_YEARS_UNDER_CHECKS =
  'cannot be a number under fate checks, where every race ages alike. Give a race to copy, or ageless.';

/** Validates a lifespan and an adult age. Returns the invalid field and the problem with it, if there is one. */
export function findLifespanProblem(
  rules: Pick<Rules, 'mortality'>,
  years: number,
  adult: number = 1,
): ['lifespan' | 'adult', string] | undefined {
  if (hasFateChecks(rules)) return ['lifespan', NO_YEARS_UNDER_CHECKS];
  const lifespan = formatNumber(years);
  if (years < MIN_LIFESPAN || years > MAX_LIFESPAN) {
    const range = `${MIN_LIFESPAN} to ${formatNumber(MAX_LIFESPAN)}`;
    return [
      'lifespan',
      `must be from ${range} years for the dice to fit it, and ${lifespan} is not. For a race that never dies, give ageless.`,
    ];
  }
  const middleAge = Math.floor(years / 2);
  if (adult < middleAge) return undefined;
  return ['adult', `must be under ${formatNumber(middleAge)}, where Middle age begins for a lifespan of ${lifespan}.`];
}

/**
 * Builds a race from its typical length of life in years. The death-age dice are our own, and average that length.
 *
 * Example: a race that lives 80 years is Middle aged at 40, Old at 56 and Venerable at 70, and dies at 59 + 2d20.
 */
export function raceWithLifespan(
  years: number,
  adult: number = Math.min(DEFAULT_ADULT_AGE, Math.floor(years / 4)),
): Race {
  const sides = DEATH_DIE_SIDES.find((each) => each <= years / 3) as number;
  return {
    name: '',
    aliases: [],
    mature: { from: adult },
    middleAged: { from: Math.floor(years / 2) },
    old: { from: Math.floor((years * 7) / 10) },
    venerable: { from: Math.floor((years * 7) / 8) },
    deathAge: { constant: years - sides - 1, terms: [{ count: 2, sides, times: 1 }] },
    startingAge: { constant: adult, terms: [{ count: adult > MAX_ADULT_AGE_FOR_ONE_DIE ? 5 : 1, sides: 6, times: 1 }] },
    startingAges: new Map(),
    note: RULING_NOTE,
  };
}
