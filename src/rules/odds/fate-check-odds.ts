import { anniversaryInYear, lastAnniversaryYear, type MonthAdder } from '../../calendar/arithmetic.js';
import { type Calendar, type Day, type DayOfYear, dateInYear } from '../../calendar/calendar.js';
import { LIMITS, refuse } from '../../common/index.js';
import { distributionOf } from '../../dice/distribution.js';
import { type Age, type AgedScores, scoresAlreadyAged, scoresAtAge } from '../aged-scores.js';
import { categoryKeyAt } from '../categories.js';
import {
  clampLine,
  DAY_DIE,
  fateCheckMonthAdder,
  lineAfterSurviving,
  monthDiceForLine,
  requireConstitution,
  survivalChance,
} from '../fate-checks.js';
import type { FateCheckRules, Race, Rules } from '../ruleset.js';
import { type Odds, oddsFromAge } from './odds.js';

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
): FateCheckSubject {
  const aged = scoresAlreadyAged(rules, race, { con }, { age, lived: age });
  const constitutionAt = constitutionByAge(rules, race, aged, 0);
  return { birthday: dateInYear(calendar.commonYear, 0), ageZeroYear: 1, age, line: 1, due: null, constitutionAt };
}

/** The public facts about a character that the fate-check odds are calculated from. */
export interface FateCheckSubject {
  readonly birthday: DayOfYear;
  /** The birth year that the character's age implies, counting magical years. */
  readonly ageZeroYear: number;
  readonly age: number;
  readonly line: number;
  /** The date of the next check, or null if checks have not begun. */
  readonly due: Day | null;
  constitutionAt(age: number): number;
}

/** For each day from `first` on, the probability that a line's dice are rolled on that day. */
interface DailyRollChances {
  readonly first: Day;
  readonly chances: readonly number[];
}

interface OddsState {
  readonly calendar: Calendar;
  readonly rules: FateCheckRules;
  readonly subject: FateCheckSubject;
  readonly addMonths: MonthAdder;
  readonly deaths: Map<number, number>;
  /** The total probability of the deaths at or after the character's current age. */
  futureDeaths: number;
  work: number;
}

/** Tracks the probability of the future checks that one line's dice schedule. */
interface CheckDateDistribution {
  /** How many consecutive days' rolls may be treated as a single roll, to save work. Only the last line does this. */
  readonly batchDays: number;
  /** Schedules the checks that follow from rolling the line on `day`, which happens with probability `chance`. */
  roll(day: Day, chance: number): void;
  /** Returns the probability of a check on a day. Call it for each day in order, before that day's rolls. */
  dueOn(day: Day): number;
  total(): number;
  lastDay(): Day;
}

/** The last line repeats for ever, so the calculation stops when only this fraction of lives remains. */
const TAIL_CUTOFF = 1e-6;
/** Days whose probability is below this fraction of the likeliest day's are ignored. */
const NEGLIGIBLE_PROBABILITY = 1e-12;
const ODDS_COST_PER_DAY = 4;

function countWorkAgainstLimit(state: OddsState, work: number): void {
  state.work += work;
  if (state.work > LIMITS.oddsWork) {
    refuse(
      'These fate-check lines spread a life over too many years to work out its odds. ' +
        'A lower Constitution, or a shorter last line, brings it within reach.',
    );
  }
}

function sum(values: Float64Array): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index] ?? 0;
  return total;
}

/**
 * Starts tracking one line's checks. The wait for a check is the line's months plus a d30 of days. `landings` is a ring
 * buffer of the probability that the months end on each day, and `dueOn` spreads that over the next thirty days.
 */
function createCheckDateDistribution(state: OddsState, line: number, first: Day): CheckDateDistribution {
  const months = distributionOf(monthDiceForLine(state.rules, line));
  const maxMonths = months.at(-1)?.value ?? 0;
  const landings = new Float64Array(Math.ceil(maxMonths / 12 + 2) * state.calendar.maxDaysInYear);
  const lastThirty = new Float64Array(DAY_DIE);
  let lastDay = first;
  countWorkAgainstLimit(state, months.length * maxMonths * 0.1);
  return {
    batchDays: batchSizeInDays(months.length, state.addMonths(first)(months[0]?.value ?? 0) - first),
    roll: (day, chance) => {
      const after = state.addMonths(day);
      for (const { value, probability } of months) {
        const slot = (after(value) - first) % landings.length;
        landings[slot] = (landings[slot] ?? 0) + chance * probability;
      }
      lastDay = Math.max(lastDay, after(maxMonths) + DAY_DIE);
      countWorkAgainstLimit(state, months.length + ODDS_COST_PER_DAY);
    },
    dueOn: (day) => {
      if (day === first) return 0;
      const yesterday = day - first - 1;
      lastThirty[yesterday % DAY_DIE] = landings[yesterday % landings.length] ?? 0;
      landings[yesterday % landings.length] = 0;
      return sum(lastThirty) / DAY_DIE;
    },
    total: () => {
      countWorkAgainstLimit(state, landings.length * 0.05);
      return sum(landings) + sum(lastThirty);
    },
    lastDay: () => lastDay,
  };
}

/**
 * Chooses how many days' rolls to treat as one roll on their mean day. A house-ruled last line with many outcomes is
 * slow to calculate, and its checks are so spread out that the error is slight. The built-in lines are not batched.
 */
function batchSizeInDays(outcomes: number, shortestWait: number): number {
  // A batch is rolled after its mean day, so a wait of under 20 days could put a check on a day already counted.
  if (shortestWait < 20) return 1;
  if (outcomes >= 50) return 15;
  return outcomes >= 16 ? 5 : 1;
}

function ageReachedBy({ calendar, subject }: OddsState, day: Day): number {
  return lastAnniversaryYear(calendar, subject.birthday, day) - subject.ageZeroYear;
}

function birthdayAt({ calendar, subject }: OddsState, age: number): Day {
  return anniversaryInYear(calendar, subject.ageZeroYear + age, subject.birthday);
}

function survivalAt({ rules, subject }: OddsState, age: number): number {
  return survivalChance(rules, subject.constitutionAt(age)) / 100;
}

function addDeaths(state: OddsState, age: number, weight: number): void {
  state.deaths.set(age, (state.deaths.get(age) ?? 0) + weight);
  if (age >= state.subject.age) state.futureDeaths += weight;
}

function trimChances(first: Day, chances: readonly number[]): DailyRollChances {
  const threshold = chances.reduce((max, chance) => Math.max(max, chance), 0) * NEGLIGIBLE_PROBABILITY;
  const isLikely = (chance: number): boolean => chance > threshold;
  const start = Math.max(0, chances.findIndex(isLikely));
  return { first: first + start, chances: chances.slice(start, chances.findLastIndex(isLikely) + 1) };
}

/** Records one line's deaths, and returns each day's chance of going on to the next line. The last line repeats. */
function survivorsOfLine(state: OddsState, line: number, { first, chances }: DailyRollChances): DailyRollChances {
  const isLastLine = line === state.rules.lines.length;
  const pending = createCheckDateDistribution(state, line, first);
  const batchDays = isLastLine ? pending.batchDays : 1;
  const survivors: number[] = [];
  let batchChance = 0;
  let batchWeightedDays = 0;
  const end = first + chances.length;
  let day = first;
  for (let age = ageReachedBy(state, first); day < end || day <= pending.lastDay() + batchDays; age++) {
    const survival = survivalAt(state, age);
    const birthday = birthdayAt(state, age + 1);
    let checks = 0;
    countWorkAgainstLimit(state, (birthday - day + 50) * ODDS_COST_PER_DAY);
    for (; day < birthday; day++) {
      const due = pending.dueOn(day);
      checks += due;
      if (!isLastLine) survivors.push(due * survival);
      const rolling = (chances[day - first] ?? 0) + (isLastLine ? due * survival : 0);
      batchChance += rolling;
      batchWeightedDays += rolling * (day - first);
      if ((day - first) % batchDays === 0 && batchChance > 0) {
        pending.roll(batchDays === 1 ? day : first + Math.round(batchWeightedDays / batchChance), batchChance);
        batchChance = batchWeightedDays = 0;
      }
    }
    addDeaths(state, age, checks * (1 - survival));
    if (isLastLine && day >= end && pending.total() + batchChance <= state.futureDeaths * TAIL_CUTOFF) break;
  }
  return trimChances(first, survivors);
}

/**
 * Calculates the probability of dying at each age, with the same lines, chances and month arithmetic as the dice.
 *
 * It works through one line at a time, tracking the probability that the line is rolled on each day. The line's months
 * and its d30 spread that over the days on which the check may fall. The share that fails the check is added to the
 * deaths at that age, and the share that survives rolls the next line on that day.
 *
 * Example: line 1 is rolled on the 61st birthday, with probability 1. 5d12 shows 5 once in 248,832 rolls, so each of
 * the thirty days after five months gets a thirtieth of that. At Con 14, 6% of each day's share dies at 61, and the
 * other 94% goes on to line 2.
 */
export function fateCheckChances(
  calendar: Calendar,
  rules: FateCheckRules,
  subject: FateCheckSubject,
): Map<number, number> {
  const addMonths = fateCheckMonthAdder(calendar);
  const state: OddsState = { calendar, rules, subject, addMonths, deaths: new Map(), futureDeaths: 0, work: 0 };
  let line = clampLine(rules, subject.line);
  let starts: DailyRollChances = { first: birthdayAt(state, rules.firstAge), chances: [1] };
  if (subject.due !== null) {
    const age = ageReachedBy(state, subject.due);
    addDeaths(state, age, 1 - survivalAt(state, age));
    starts = { first: subject.due, chances: [survivalAt(state, age)] };
    line = lineAfterSurviving(rules, line);
  }
  for (; line <= rules.lines.length; line++) starts = survivorsOfLine(state, line, starts);
  return state.deaths;
}

export function fateCheckOdds(calendar: Calendar, rules: FateCheckRules, subject: FateCheckSubject): Odds {
  return oddsFromAge(fateCheckChances(calendar, rules, subject), subject.age);
}
