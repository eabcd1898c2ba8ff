import { type Calendar, type DayOfYear, dateInYear } from '../calendar/calendar.js';
import { refuse } from '../common/index.js';
import { rollerWithMinimum } from '../dice/distribution.js';
import { type DiceTerm, type Formula, formulaRange, rollFormula } from '../dice/formula.js';
import { type Roller, sumOfFaces } from '../dice/roller.js';
import type { AgeRange } from './age-range.js';
import { type RollStep, sumStep, yearSteps } from './roll-steps.js';
import type { AgeBand, DeathAgeRules, Race, Ruleset } from './ruleset.js';
import { byWayOfDying } from './way-of-dying.js';

/** One row of the death-age table. Both the roll and the odds are calculated from these rows. */
export interface DeathRow {
  /** The highest d100 face that picks this row. */
  readonly upTo: number;
  readonly category: 'old' | 'venerable';
  readonly end: 'lowest' | 'highest';
  readonly formula: Formula;
}

export interface DeathAge {
  readonly age: number;
  readonly working: readonly RollStep[];
  readonly note?: string;
}

export interface RolledDay {
  readonly day: DayOfYear;
  readonly step: RollStep;
}

const DEATH_ROWS = [
  { upTo: 10, category: 'old', end: 'lowest', sign: 1, sides: 8, topIsZero: false },
  { upTo: 25, category: 'old', end: 'highest', sign: -1, sides: 4, topIsZero: false },
  { upTo: 60, category: 'venerable', end: 'lowest', sign: 1, sides: 6, topIsZero: false },
  { upTo: 90, category: 'venerable', end: 'highest', sign: -1, sides: 10, topIsZero: true },
  { upTo: 100, category: 'venerable', end: 'highest', sign: 1, sides: 20, topIsZero: true },
] as const;

/** Returns the years per point on the main die, which follows the d100. By default, longer categories give more. */
export function yearsPerDiePoint({ from, to = from, step }: AgeBand): number {
  const years = to - from + 1;
  if (step) return step;
  if (years < 100) return 1;
  return years <= 250 ? 10 : 20;
}

export function deathAgeRules(ruleset: Ruleset): DeathAgeRules {
  return byWayOfDying(ruleset, {
    deathAge: (rules) => rules,
    fateChecks: () => refuse(`${ruleset.name} has no death age: it uses fate checks.`),
  });
}

export function refuseAgeless({ name }: Race): never {
  return refuse(`${name} never dies of old age. The ageless have no death age to roll, and no odds.`);
}

/** Returns a race's Old or Venerable ages. Validation ensures that a race without `deathAge` has both, with a `to`. */
function ageBandOf(race: Race, category: DeathRow['category']): AgeBand & { readonly to: number } {
  const band = race[category];
  if (band?.to === undefined) throw new RangeError('The race has no such row on the death-age table');
  return { ...band, to: band.to };
}

export function deathRows({ fineDie }: DeathAgeRules, race: Race): DeathRow[] {
  const { deathAge } = race;
  if (race.ageless) refuseAgeless(race);
  if (deathAge) return [{ upTo: 100, category: 'venerable', end: 'lowest', formula: deathAge }];
  return DEATH_ROWS.map(({ upTo, category, end, sign, sides, topIsZero }) => {
    const band = ageBandOf(race, category);
    const step = yearsPerDiePoint(band);
    const terms: DiceTerm[] = [{ count: 1, sides, times: sign * step, topIsZero }];
    if (step > 1) terms.push({ count: 1, sides: step, times: fineDie === 'follow' ? sign : -1, topIsZero: true });
    return { upTo, category, end, formula: { constant: end === 'lowest' ? band.from : band.to, terms } };
  });
}

function rollOnDeathRows(roller: Roller, ruleset: Ruleset, race: Race): DeathAge {
  const d100 = roller(1, 100);
  const row = deathRows(deathAgeRules(ruleset), race).find(({ upTo }) => sumOfFaces(d100) <= upTo);
  if (!row) throw new RangeError('The death-age table has no such row');
  const { category, end, formula } = row;
  const band = ageBandOf(race, category);
  const { total, rolled } = rollFormula(roller, formula);
  const rowStep: RollStep = { type: 'deathRow', dice: d100, category, end, age: formula.constant };
  const yearsPerPip = yearsPerDiePoint(band);
  const dieSteps = rolled.map(
    ({ dice, value: years }, index): RollStep =>
      index === 0 ? { type: 'mainDie', dice, years, yearsPerPip } : { type: 'fineDie', dice, years },
  );
  return { age: total, working: [rowStep, ...dieSteps, sumStep(formula.constant, rolled)], note: band.note };
}

export function rollDeathAge(roller: Roller, ruleset: Ruleset, race: Race): DeathAge {
  if (race.ageless) refuseAgeless(race);
  if (!race.deathAge) return rollOnDeathRows(roller, ruleset, race);
  const { constant } = race.deathAge;
  const { total, rolled } = rollFormula(roller, race.deathAge);
  return { age: total, working: [{ type: 'baseAge', age: constant }, ...yearSteps(rolled), sumStep(constant, rolled)] };
}

/**
 * A race's own dice may reach a high age too rarely to find it by rerolling. After this many tries, the next roll is
 * drawn only from results that are high enough. `DEATH_ROWS` needs no such limit, as its rarest roll is 1 in 4,000.
 */
const REROLLS_BEFORE_FORCING = 1000;

export function deathAgeRange(ruleset: Ruleset, race: Race): AgeRange {
  const ranges = deathRows(deathAgeRules(ruleset), race).map(({ formula }) => formulaRange(formula));
  return { min: Math.min(...ranges.map(({ min }) => min)), max: Math.max(...ranges.map(({ max }) => max)) };
}

export function meanDeathAge(ruleset: Ruleset, race: Race): number {
  return deathRows(deathAgeRules(ruleset), race).reduce((sum, { upTo, formula }, index, rows) => {
    const { min, max } = formulaRange(formula);
    return sum + ((upTo - (rows[index - 1]?.upTo ?? 0)) * (min + max)) / 200;
  }, 0);
}

/** Rerolls a death age until it is at least the age already reached. If that is impossible, the first roll stands. */
export function rollDeathAgeAtLeast(
  roller: Roller,
  ruleset: Ruleset,
  race: Race,
  reached: number,
): DeathAge & { readonly passedOver: number } {
  let rolled = rollDeathAge(roller, ruleset, race);
  let passedOver = 0;
  const canReach = deathAgeRange(ruleset, race).max >= reached;
  while (canReach && rolled.age < reached) {
    passedOver++;
    const dice =
      race.deathAge && passedOver === REROLLS_BEFORE_FORCING
        ? rollerWithMinimum(roller, race.deathAge, reached)
        : roller;
    rolled = rollDeathAge(dice, ruleset, race);
  }
  return { ...rolled, passedOver };
}

/** Rolls a birthday or a day of death. Leap days are never rolled. */
export function rollDayOfYear(
  roller: Roller,
  calendar: Calendar,
  type: 'deathDay' | 'birthday' = 'deathDay',
): RolledDay {
  const dice = roller(1, calendar.commonYear.end);
  const { month, day } = dateInYear(calendar.commonYear, sumOfFaces(dice) - 1);
  return { day: { month, day }, step: { type, dice, day: { month, day } } };
}
