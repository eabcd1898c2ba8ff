import { type Roller, sumOfFaces } from '../dice/roller.js';
import type { RollStep } from './roll-steps.js';
import { CATEGORY_KEYS, type CategoryKey, type Race } from './ruleset.js';

// These are the rolls for houses. The rules are our own, and "rule 1" and so on refer to the list in docs/rules.md.

export type Peril = 'none' | 'mild' | 'historical';

const PERIL_DIE = { mild: 8, historical: 4 } as const;
/** A member dies young if the peril die shows this or lower. They roll on coming of age, and again on settling. */
const PERIL_RISK = { ofAge: 1, settled: 2 } as const;
export type PerilStage = keyof typeof PERIL_RISK;

const MIN_MARRIAGE_AGE = 18;
const MIN_BEAT_YEARS = 0.75;
const BEATS_TO_SETTLE = 20;

/** The ages at which a race's family life changes. Waits are rolled in beats, and `beat` is the years in one. */
export interface FamilyPace {
  readonly ofAge: number;
  readonly beat: number;
  readonly settled: number;
  readonly old: number;
}

/** Returns the first age of a category, or of the next category if the race lacks that one. */
function categoryStartAge(race: Race, key: CategoryKey): number | undefined {
  const later = CATEGORY_KEYS.slice(CATEGORY_KEYS.indexOf(key));
  return later.map((each) => race[each]?.from).find((age) => age !== undefined);
}

/**
 * Works out a race's family ages from its age categories. For example, a 1e human is Mature from 21 to 40, so comes of
 * age at 21, has a one-year beat, and settles at 41.
 */
export function familyPaceOf(race: Race): FamilyPace {
  const mature = categoryStartAge(race, 'mature') ?? 0;
  const yearsMature = (categoryStartAge(race, 'middleAged') ?? mature) - mature;
  const yearsToSettle = Math.max(yearsMature, MIN_BEAT_YEARS * BEATS_TO_SETTLE);
  const ofAge = Math.max(mature, MIN_MARRIAGE_AGE);
  const old = categoryStartAge(race, 'old') ?? Number.POSITIVE_INFINITY;
  return { ofAge, beat: yearsToSettle / BEATS_TO_SETTLE, settled: Math.min(ofAge + yearsToSettle, old), old };
}

export interface AgeAndPace {
  readonly age: number;
  readonly pace: FamilyPace;
}

export function isMarriageable({ age, pace }: AgeAndPace): boolean {
  return age >= pace.ofAge && age < pace.settled;
}

/** Picks the partner whose age and `FamilyPace` a couple uses: whoever's race settles sooner, or else the younger. */
export function shorterLivedPartner(one: AgeAndPace, other: AgeAndPace): AgeAndPace {
  return (one.pace.settled - other.pace.settled || one.age - other.age) <= 0 ? one : other;
}

/** Checks whether two living partners are the right ages to be their house's heir couple (rule 1). */
export function isOfChildbearingAge(one: AgeAndPace, other: AgeAndPace): boolean {
  const { age, pace } = shorterLivedPartner(one, other);
  return age < pace.settled && [one, other].every((each) => each.age >= each.pace.ofAge && each.age < each.pace.old);
}

/** Gives the count and sides of the dice for the wait, in beats, before each kind of event (rules 2, 4 and 5). */
const WAIT_DICE = { match: [1, 10], child: [2, 4], peril: [1, 20] } as const;
export type PendingEventKind = keyof typeof WAIT_DICE;

/** Rolls a number of beats N, and then a random day within the Nth beat. The wait is at least one day. */
export function rollWaitInBeats(
  roller: Roller,
  kind: PendingEventKind,
  daysInBeat: number,
): { days: number; working: RollStep[] } {
  const [count, sides] = WAIT_DICE[kind];
  const beatDice = roller(count, sides);
  const dayDie = roller(1, daysInBeat);
  const beats = sumOfFaces(beatDice);
  const day = sumOfFaces(dayDie);
  const beatStep: RollStep = { type: 'beats', dice: beatDice, beats };
  return { days: (beats - 1) * daysInBeat + day, working: [beatStep, { type: 'dayOfBeat', dice: dayDie, day }] };
}

/** Rolls the age of a new spouse, who is 0 to 5 beats younger but always of age (rule 3). */
export function rollAgeOfSpouse(roller: Roller, { age, pace }: AgeAndPace): { age: number; step: RollStep } {
  const dice = roller(1, 6);
  const beats = sumOfFaces(dice) - 1;
  const rolled = Math.max(pace.ofAge, age - Math.round(beats * pace.beat));
  return { age: rolled, step: { type: 'beatsYounger', dice, beats, age: rolled } };
}

/** Rolls whether a family member will die early (rule 5). */
export function rollPeril(
  roller: Roller,
  peril: Exclude<Peril, 'none'>,
  at: PerilStage,
): { strikes: boolean; step: RollStep } {
  const dice = roller(1, PERIL_DIE[peril]);
  const strikes = sumOfFaces(dice) <= PERIL_RISK[at];
  return { strikes, step: { type: 'peril', dice, risk: PERIL_RISK[at], strikes } };
}

type RolledName = { name: string; working: RollStep[] };

export function rollNameFromList(roller: Roller, names: readonly string[]): RolledName {
  const dice = roller(1, names.length);
  const name = names[sumOfFaces(dice) - 1] as string;
  return { name, working: [{ type: 'firstName', dice, name }] };
}

/** On a d6 roll of 1 or 2, a child is named after an ancestor. Otherwise the name comes from the list. */
export function rollNameOfChild(roller: Roller, ancestors: readonly string[], list: readonly string[]): RolledName {
  const dice = roller(1, 6);
  const isForebears = sumOfFaces(dice) <= 2 && ancestors.length > 0;
  const { name, working } = rollNameFromList(roller, isForebears ? ancestors : list);
  return { name, working: [{ type: 'naming', dice, isForebears }, ...working] };
}
