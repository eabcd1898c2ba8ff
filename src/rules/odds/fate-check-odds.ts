import { anniversary, lastAnniversaryYear, type MonthAdder } from '../../calendar/arithmetic.js';
import type { Calendar, Day, DayOfYear } from '../../calendar/calendar.js';
import { distributionOf } from '../../dice/distribution.js';
import { LIMITS } from '../../limits.js';
import { refuse } from '../../refusal.js';
import { checkMonthAdder, DAY_DIE, lineAfterSurviving, lineNumber, monthsOn, survivalChance } from '../fate-checks.js';
import type { FateCheckRules } from '../ruleset.js';
import { type Odds, oddsFromAge } from './odds.js';

/** What the table knows of a life under fate checks. */
export interface Life {
  readonly birthday: DayOfYear;
  /** The year of the birthday on which the age would be 0, magical years included. */
  readonly ageZeroYear: number;
  /** The age known to have been reached. */
  readonly age: number;
  readonly line: number;
  /** The pending check's date; null before the checks begin. */
  readonly due: Day | null;
  constitutionAt(age: number): number;
}

/** For each day from `first`, the chance of rolling a line from that day. */
interface CheckStarts {
  readonly first: Day;
  readonly chances: readonly number[];
}

interface OddsState {
  readonly calendar: Calendar;
  readonly rules: FateCheckRules;
  readonly subject: Life;
  readonly addMonths: MonthAdder;
  readonly deaths: Map<number, number>;
  /** The weight of the deaths at or after the age reached. */
  futureDeaths: number;
  work: number;
}

/** The checks of one line that are yet to come. */
interface PendingChecks {
  /** How many days' rolls may be gathered into one, should the line be the endless one. */
  readonly batchDays: number;
  /** Rolls the line from a day, with the chance of its being rolled then. */
  roll(day: Day, chance: number): void;
  /** The chance of a check on a day. Call it for each day in turn, before that day's rolls. */
  dueOn(day: Day): number;
  total(): number;
  lastDay(): Day;
}

/** The endless last line is followed until this share of lives is left. */
const TAIL_CUTOFF = 1e-6;
/** Days less likely than this, as a share of a line's likeliest, are not followed. */
const NEGLIGIBLE = 1e-12;
const WORK_PER_DAY = 4;

function chargeWork(state: OddsState, work: number): void {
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
 * The chance of a check on each coming day. `landings` is a ring of the chance that the months end on each day, and a
 * check falls on any of the next thirty.
 */
function pendingChecks(state: OddsState, line: number, first: Day): PendingChecks {
  const months = distributionOf(monthsOn(state.rules, line));
  const maxMonths = months.at(-1)?.value ?? 0;
  const landings = new Float64Array(Math.ceil(maxMonths / 12 + 2) * state.calendar.mostDaysInYear);
  const lastThirty = new Float64Array(DAY_DIE);
  let lastDay = first;
  chargeWork(state, months.length * maxMonths * 0.1);
  return {
    batchDays: batchSizeInDays(months.length, state.addMonths(first)(months[0]?.value ?? 0) - first),
    roll: (day, chance) => {
      const after = state.addMonths(day);
      for (const { value, probability } of months) {
        const slot = (after(value) - first) % landings.length;
        landings[slot] = (landings[slot] ?? 0) + chance * probability;
      }
      lastDay = Math.max(lastDay, after(maxMonths) + DAY_DIE);
      chargeWork(state, months.length + WORK_PER_DAY);
    },
    dueOn: (day) => {
      if (day === first) return 0;
      const yesterday = day - first - 1;
      lastThirty[yesterday % DAY_DIE] = landings[yesterday % landings.length] ?? 0;
      landings[yesterday % landings.length] = 0;
      return sum(lastThirty) / DAY_DIE;
    },
    total: () => {
      chargeWork(state, landings.length * 0.05);
      return sum(landings) + sum(lastThirty);
    },
    lastDay: () => lastDay,
  };
}

/**
 * How many days' rolls are gathered into one. A house-ruled last line with a wide spread can run for thousands of
 * years, so its rolls are made from their mean day, which the spread of the months swamps. The book's lines are
 * followed to the day.
 */
function batchSizeInDays(outcomes: number, shortestWait: number): number {
  // A gathered roll is made late, and must still land in the future.
  if (shortestWait < 20) return 1;
  if (outcomes >= 50) return 15;
  return outcomes >= 16 ? 5 : 1;
}

function ageReachedBy({ calendar, subject }: OddsState, day: Day): number {
  return lastAnniversaryYear(calendar, subject.birthday, day) - subject.ageZeroYear;
}

function birthdayAt({ calendar, subject }: OddsState, age: number): Day {
  return anniversary(calendar, subject.ageZeroYear + age, subject.birthday);
}

function survivalAt({ rules, subject }: OddsState, age: number): number {
  return survivalChance(rules, subject.constitutionAt(age)) / 100;
}

function addDeaths(state: OddsState, age: number, weight: number): void {
  state.deaths.set(age, (state.deaths.get(age) ?? 0) + weight);
  if (age >= state.subject.age) state.futureDeaths += weight;
}

function trimChances(first: Day, chances: readonly number[]): CheckStarts {
  const threshold = chances.reduce((max, chance) => Math.max(max, chance), 0) * NEGLIGIBLE;
  const isLikely = (chance: number): boolean => chance > threshold;
  const start = Math.max(0, chances.findIndex(isLikely));
  return { first: first + start, chances: chances.slice(start, chances.findLastIndex(isLikely) + 1) };
}

/** Follows one line forward a day at a time, and returns its survivors. Those of the endless line roll it again. */
function followLine(state: OddsState, line: number, { first, chances }: CheckStarts): CheckStarts {
  const isLastLine = line === state.rules.lines.length;
  const pending = pendingChecks(state, line, first);
  const batchDays = isLastLine ? pending.batchDays : 1;
  const survivors: number[] = [];
  let batchChance = 0;
  let batchWeightedDays = 0;
  let day = first;
  for (
    let age = ageReachedBy(state, first);
    day < first + chances.length || day <= pending.lastDay() + batchDays;
    age++
  ) {
    const survival = survivalAt(state, age);
    const birthday = birthdayAt(state, age + 1);
    let checks = 0;
    chargeWork(state, (birthday - day + 50) * WORK_PER_DAY);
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
    if (
      isLastLine &&
      day >= first + chances.length &&
      pending.total() + batchChance <= state.futureDeaths * TAIL_CUTOFF
    )
      break;
  }
  return trimChances(first, survivors);
}

/**
 * The chance of dying at each age, worked out with the same lines, chance and month arithmetic as the dice.
 *
 * It takes one line at a time, holding the chance that the line is rolled from each day. The line's months and its d30
 * spread that over the days on which the check may fall. There, the share that fails is added to the deaths at that age,
 * and the share that survives is the chance of rolling the next line from that day.
 *
 * Example: line 1 is rolled from the 61st birthday, with chance 1. 5d12 shows 5 once in 248,832 rolls, so each of the
 * thirty days after five months gets a thirtieth of that. At Con 14, 6% of each dies at 61, and 94% goes on to line 2.
 */
export function fateCheckChances(calendar: Calendar, rules: FateCheckRules, subject: Life): Map<number, number> {
  const addMonths = checkMonthAdder(calendar);
  const state: OddsState = { calendar, rules, subject, addMonths, deaths: new Map(), futureDeaths: 0, work: 0 };
  let line = lineNumber(rules, subject.line);
  let starts: CheckStarts = { first: birthdayAt(state, rules.firstAge), chances: [1] };
  if (subject.due !== null) {
    const age = ageReachedBy(state, subject.due);
    addDeaths(state, age, 1 - survivalAt(state, age));
    starts = { first: subject.due, chances: [survivalAt(state, age)] };
    line = lineAfterSurviving(rules, line);
  }
  for (; line <= rules.lines.length; line++) starts = followLine(state, line, starts);
  return state.deaths;
}

export function fateCheckOdds(calendar: Calendar, rules: FateCheckRules, subject: Life): Odds {
  return oddsFromAge(fateCheckChances(calendar, rules, subject), subject.age);
}
