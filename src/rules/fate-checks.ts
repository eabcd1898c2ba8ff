import { type MonthAdder, monthAdder } from '../calendar/arithmetic.js';
import type { Calendar, Day } from '../calendar/calendar.js';
import { formatNumber, LIMITS, refuse, refuseField } from '../common/index.js';
import { type Formula, rollFormula } from '../dice/formula.js';
import { type DiceRoll, type Roller, sumOfFaces } from '../dice/roller.js';
import type { RollStep } from './roll-steps.js';
import type { FateCheckRules, Race, Ruleset } from './ruleset.js';
import type { Scores } from './scores.js';
import { diesOfAge, findFateCheckRules } from './way-of-dying.js';

/** The time until the next fate check, counted from the last check or from the birthday on which checks begin. */
export interface CheckInterval {
  readonly line: number;
  readonly months: number;
  readonly days: number;
  readonly working: readonly RollStep[];
}

export interface CheckResult {
  readonly survived: boolean;
  readonly chance: number;
  readonly step: RollStep;
}

/** Smolensk calls the percent chance of surviving a two-digit number, so by our ruling a roll of 100 always fails. */
const MAX_SURVIVAL_CHANCE = 99;
const MONTHS_IN_YEAR = 12;
const DEFAULT_FIRST_AGE = 61;
export const DAY_DIE = 30;

export function fateCheckRules(ruleset: Ruleset): FateCheckRules {
  return findFateCheckRules(ruleset) ?? refuse(`${ruleset.name} has no fate checks: it uses a death age.`);
}

/** Refuses an age that is too great. Under fate checks the limit is lower, since every past check has to be rolled. */
export function validateEnteredAge(ruleset: Ruleset, race: Race, age: number): void {
  const { name } = ruleset;
  const checks = diesOfAge(ruleset, race) ? findFateCheckRules(ruleset) : undefined;
  const maxAge = checks ? LIMITS.ageUnderFateChecks + Math.max(0, checks.firstAge - DEFAULT_FIRST_AGE) : LIMITS.age;
  if (age <= maxAge) return;
  const reason = checks
    ? `Under ${name} the most is ${formatNumber(maxAge)}, because every race makes the same fate checks. For long-lived races, use rules with a death age.`
    : `The most that can be entered is ${formatNumber(maxAge)}.`;
  refuseField('age', `${formatNumber(age)} is too great. ${reason}`);
}

/** Limits a line number to that of the last line, which repeats for ever. */
export function clampLine({ lines }: FateCheckRules, line: number): number {
  return Math.min(line, lines.length);
}

export function monthDiceForLine(rules: FateCheckRules, line: number): Formula {
  const formula = rules.lines[clampLine(rules, line) - 1];
  if (!formula) throw new RangeError('There is no such line');
  return formula;
}

export function lineAfterSurviving(rules: FateCheckRules, line: number): number {
  return clampLine(rules, line + 1);
}

export function lineAfterBeingRaised(rules: FateCheckRules, failed: number): number {
  return clampLine(rules, failed + 2);
}

export function isReconstructedLine({ reconstructed }: FateCheckRules, line: number): boolean {
  return reconstructed !== undefined && line >= reconstructed.from && line <= reconstructed.to;
}

export function survivalChance({ baseChance }: FateCheckRules, constitution: number): number {
  return Math.min(baseChance + constitution, MAX_SURVIVAL_CHANCE);
}

/** Returns the lowest Constitution that would survive this d100 roll, or undefined if none would. */
export function minSurvivingConstitution(rules: FateCheckRules, d100: DiceRoll): number | undefined {
  const min = Math.max(1, sumOfFaces(d100) - rules.baseChance);
  return sumOfFaces(d100) <= survivalChance(rules, LIMITS.score) ? min : undefined;
}

export function rollAgainstChance(roller: Roller, chance: number, con: number): CheckResult {
  const dice = roller(1, 100);
  const survived = sumOfFaces(dice) <= chance;
  return { survived, chance, step: { type: 'check', dice, con, chance, survived } };
}

export function rollCheck(roller: Roller, rules: FateCheckRules, constitution: number): CheckResult {
  return rollAgainstChance(roller, survivalChance(rules, constitution), constitution);
}

export function rollCheckInterval(roller: Roller, rules: FateCheckRules, requestedLine: number): CheckInterval {
  const line = clampLine(rules, requestedLine);
  const formula = monthDiceForLine(rules, line);
  const { total: months, rolled } = rollFormula(roller, formula);
  const d30 = roller(1, DAY_DIE);
  const days = sumOfFaces(d30);
  const working = rolled.map(({ dice, value }): RollStep => ({ type: 'months', dice, line, months: value }));
  if (formula.constant) working.push({ type: 'months', line, months: formula.constant });
  working.push({ type: 'days', dice: d30, days });
  return { line, months, days, working };
}

/** Adds the months until a check. By our ruling, a month is 1/12 of a year unless the calendar has twelve months. */
export function fateCheckMonthAdder(calendar: Calendar): MonthAdder {
  if (calendar.trueMonths.length === MONTHS_IN_YEAR) return monthAdder(calendar);
  return (from) => (months) => from + Math.floor((months * calendar.commonYear.end) / MONTHS_IN_YEAR);
}

/** Returns the day on which an interval ends. The months are added first, and then the days. */
export function nextCheckDay(calendar: Calendar, from: Day, { months, days }: CheckInterval): Day {
  return fateCheckMonthAdder(calendar)(from)(months) + days;
}

export function requireConstitution({ con }: Scores): number {
  return con ?? refuseField('con', 'is missing. Fate checks need a Constitution score.');
}

export function rollConstitution(roller: Roller): Extract<RollStep, { type: 'constitution' }> {
  const dice = roller(3, 6);
  return { type: 'constitution', dice, con: sumOfFaces(dice) };
}
