import { lastOccurrence } from '../calendar/arithmetic.js';
import { type Day, type DayRange, dateOf } from '../calendar/calendar.js';
import { parseDateIfYearless } from '../calendar/parse-date.js';
import type { Campaign } from '../campaign/campaign.js';
import { newCharacterId } from '../campaign/cast.js';
import { keyedRoller } from '../campaign/keyed-dice.js';
import { ageOn, lifetimeFromBirth } from '../campaign/lifetime.js';
import { LIMITS, readField, refuseField } from '../common/index.js';
import { type Roller, sumOfFaces } from '../dice/roller.js';
import { quoted } from '../input/normalise.js';
import { exactAge, rollAgeWithin } from '../rules/age-range.js';
import { type DeathAge, rollDeathAgeAtLeast } from '../rules/death-age.js';
import type { RollStep } from '../rules/roll-steps.js';
import type { Race } from '../rules/ruleset.js';
import { diesOfAge, findFateCheckRules } from '../rules/way-of-dying.js';
import { isDayOfYear, parseRange } from './date-cells.js';
import {
  birthRangeForAge,
  daysAtAge,
  daysSince,
  daysUntil,
  isBounded,
  narrowWherePossible,
  overlapOf,
  singleDayRange,
} from './day-ranges.js';
import type { RosterEntry } from './entries.js';
import type { FamilyDates } from './family-dates.js';
import { exceedsMaxAge } from './life-dates.js';
import { hasPlayer, type RolledDates, readAgeCell } from './row.js';
import { saysDeadWithNoDate } from './status.js';

export interface DateRollContext {
  readonly campaign: Campaign;
  readonly family: FamilyDates;
  readonly entry: RosterEntry;
  readonly today: Day;
}

/** Under fate checks there is no death age to roll, so a life ends within this many years of the first check. */
const MAX_YEARS_AFTER_FIRST_CHECK = 25;

export const MISSING_AGE =
  'is empty, and there is no birth, class or relative with a date to take it from. Fill it in, or give age: to the command for all such rows.';

function rollerFor({ campaign, entry }: DateRollContext, purpose: string): Roller {
  return keyedRoller(campaign, newCharacterId(campaign, entry.name, entry.hidden), `roster/${purpose}`);
}

function rollDayWithin(context: DateRollContext, of: 'birth' | 'death', { first, last }: DayRange): [Day, RollStep] {
  const dice = rollerFor(context, of)(1, last - first + 1);
  const on = first + sumOfFaces(dice) - 1;
  return [on, { type: 'dayWithin', dice, of, first, last, on }];
}

/** Rolls the age at death of someone from the past. It does not use a sealed fate's dice, so it reveals no fate. */
function rollPastDeathAge(context: DateRollContext, race: Race, minAge: number): DeathAge {
  const { ruleset } = context.campaign;
  const roller = rollerFor(context, 'life');
  const checks = findFateCheckRules(ruleset);
  if (!checks) return rollDeathAgeAtLeast(roller, ruleset, race, minAge);
  const min = Math.max(checks.firstAge, minAge);
  return rollAgeWithin(roller, { min, max: Math.max(min, checks.firstAge + MAX_YEARS_AFTER_FIRST_CHECK) });
}

function rollWithinDeathRange(context: DateRollContext, born: DayRange): RolledDates {
  const { campaign, family, entry, today } = context;
  const range = readField('died', entry.cells.died, (cell) => parseRange(campaign, cell));
  if (!range) return {};
  const possible =
    overlapOf(range, { first: born.first, last: today }) ??
    refuseField('died', `${quoted(entry.cells.died ?? '')} is before their birth, or after today. Check its years.`);
  const likely = narrowWherePossible(possible, [
    daysSince(born.last),
    daysSince(family.lastChildBirthOf(entry) ?? born.last),
  ]);
  const [day, step] = rollDayWithin(context, 'death', likely);
  return { died: dateOf(campaign.calendar, day), deathSteps: [step] };
}

/** Rolls a row's birth and death, if either is given as a range. */
export function rollWithinDateRanges(context: DateRollContext): RolledDates {
  const { campaign, family, entry, today } = context;
  const { calendar } = campaign;
  const { cells, race, died } = entry;
  const range = readField('born', cells.born, (cell) => parseRange(campaign, cell));
  if (!range) return rollWithinDeathRange(context, entry.born);

  const possible =
    overlapOf(range, daysUntil(Math.min(today, died?.last ?? today))) ??
    refuseField('born', `${quoted(cells.born ?? '')} is after their death, or after today. Check its years.`);
  const age = race && readAgeCell(campaign, race, cells.age);
  const byAge = age && age.max <= LIMITS.age ? [birthRangeForAge(calendar, age, died ?? singleDayRange(today))] : [];
  const [day, step] = rollDayWithin(
    context,
    'birth',
    family.narrowToBounds(entry, narrowWherePossible(possible, byAge)),
  );
  return { born: dateOf(calendar, day), birthSteps: [step], ...rollWithinDeathRange(context, singleDayRange(day)) };
}

/** Checks whether a death may be rolled: the row has no date of death, and nothing in it implies they are alive. */
function mayRollDeath({ cells }: RosterEntry): boolean {
  return saysDeadWithNoDate(cells.died) || (cells.died === undefined && !hasPlayer(cells));
}

/** Rolls when someone dies, and returns that death unless it is after today. An age in the row is the age at death. */
function rollEndOfLife(context: DateRollContext, race: Race, born: Day): RolledDates {
  const { campaign, family, entry, today } = context;
  const { calendar, ruleset } = campaign;
  if (!diesOfAge(ruleset, race) || born > today) return {};
  const lifetime = lifetimeFromBirth(calendar, today, dateOf(calendar, born), 0);
  const lastChild = Math.max(born, family.lastChildBirthOf(entry) ?? born);
  const stated = readAgeCell(campaign, race, entry.cells.age);
  const rolled = stated ? undefined : rollPastDeathAge(context, race, ageOn(calendar, lifetime, lastChild).age);
  const { min, max } = stated ?? exactAge(rolled?.age ?? 0);
  const lastYears = daysAtAge(calendar, { min, max: Math.min(max, LIMITS.age) }, singleDayRange(born));
  const [day, step] = rollDayWithin(context, 'death', narrowWherePossible(lastYears, [daysSince(lastChild)]));
  const cause = entry.cells.died === undefined ? 'old age' : undefined;
  return day > today ? {} : { died: dateOf(calendar, day), cause, deathSteps: [...(rolled?.working ?? []), step] };
}

/** A row with a birth date needs a death rolled if it is dead with no date, or too old to be alive. */
export function needsDeathRolled({ campaign, entry, today }: DateRollContext): boolean {
  const { cells, race, born } = entry;
  if (!race || !mayRollDeath(entry) || !cells.born || isDayOfYear(campaign, cells.born)) return false;
  return isBounded(born) && (cells.died !== undefined || (!cells.age && exceedsMaxAge(campaign, race, born, today)));
}

/** Rolls the missing dates of a row that has a birth or an age. */
export function rollRemainingDates(context: DateRollContext): RolledDates {
  const { campaign, entry } = context;
  const ranges = rollWithinDateRanges(context);
  if (!entry.race || !needsDeathRolled(context)) return ranges;
  const { first, last } = entry.born;
  const [inRange] = (ranges.birthSteps ?? []).filter((step) => step.type === 'dayWithin');
  const [born, step] = inRange ? [inRange.on, inRange] : rollDayWithin(context, 'birth', entry.born);
  const death = rollEndOfLife(context, entry.race, born);
  if (!death.died) return ranges;
  return { born: dateOf(campaign.calendar, born), birthSteps: first < last ? [step] : [], ...death };
}

/** Rolls the dates of a row with no age from its relatives' dates. Returns undefined if they have none. */
export function rollDatesFromRelatives(context: DateRollContext, race: Race): RolledDates | undefined {
  const { campaign, family, entry, today } = context;
  const { calendar } = campaign;
  const birthRange = family.birthRangeFromRelatives(entry);
  const mayBeDead = mayRollDeath(entry);
  // Give up if the estimated birth is too early for the stated death, because the stated date is more reliable.
  if (!birthRange || (!mayBeDead && entry.died && exceedsMaxAge(campaign, race, birthRange, entry.died.first)))
    return undefined;
  const [rolled, step] = rollDayWithin(
    context,
    'birth',
    overlapOf(birthRange, daysUntil(today)) ?? singleDayRange(today),
  );
  const birthday = readField('born', entry.cells.born, (cell) => parseDateIfYearless(calendar, cell));
  const day = (birthday && lastOccurrence(calendar, birthday, rolled)) ?? rolled;
  const death = mayBeDead ? rollEndOfLife(context, race, day) : rollWithinDeathRange(context, singleDayRange(day));
  return { born: dateOf(calendar, day), birthSteps: [step], ...death };
}

/** Rolls an age for a row that gives only a death. If the death has no date, a default age takes priority. */
export function rollAgeAtDeath(context: DateRollContext, race: Race, hasDefaultAge: boolean): RolledDates | undefined {
  const { campaign, entry } = context;
  if (!entry.died || !diesOfAge(campaign.ruleset, race)) return undefined;
  if (hasDefaultAge && saysDeadWithNoDate(entry.cells.died)) return undefined;
  const { age, working } = rollPastDeathAge(context, race, 0);
  return { age: exactAge(age), birthSteps: working, ...rollWithinDeathRange(context, entry.born) };
}
