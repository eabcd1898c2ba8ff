import { lastOccurrence } from '../calendar/arithmetic.js';
import { type Day, dateOf } from '../calendar/calendar.js';
import { dayWithoutYear } from '../calendar/parse-date.js';
import type { Campaign } from '../campaign/campaign.js';
import { newCharacterId } from '../campaign/cast.js';
import { keyedRoller } from '../campaign/keyed-dice.js';
import { ageOn, lifetimeBornOn } from '../campaign/lifetime.js';
import type { DayRange } from '../campaign/milestones.js';
import { type Roller, sumOf } from '../dice/roller.js';
import { quoted } from '../input/normalise.js';
import { LIMITS } from '../limits.js';
import { readField, refuseField } from '../refusal.js';
import { exactly, parseAge, rollAgeWithin } from '../rules/age-range.js';
import { type DeathAge, rollDeathAgeFrom } from '../rules/death-age.js';
import type { Race } from '../rules/ruleset.js';
import { diesOfAge, findFateCheckRules } from '../rules/way-of-dying.js';
import type { Step } from '../rules/working.js';
import { isBirthday, parseRange } from './date-cells.js';
import type { Entry } from './entries.js';
import type { FamilyDates } from './family-dates.js';
import { hasPlayer, type RolledDates } from './row.js';
import { bornIfAged, isBounded, narrowed, onDay, overlapOf, since, until, whenAged } from './spans.js';
import { isPastLiving } from './stated.js';
import { saysDeadWithNoDate } from './status.js';

/** What the dates of one new character are rolled from. */
export interface Dating {
  readonly campaign: Campaign;
  readonly family: FamilyDates;
  readonly entry: Entry;
  /** The date on the character's clock. */
  readonly today: Day;
}

/** Under fate checks there is no death age to roll, so a life ends within this many years of the first check. */
const YEARS_OF_CHECKS = 25;

export const NO_AGE =
  'is empty, and there is no birth, class or dated kin to take it from. Fill it in, or give age: to the command for all such rows.';

function rollerFor({ campaign, entry }: Dating, purpose: string): Roller {
  return keyedRoller(campaign, newCharacterId(campaign, entry.name, entry.hidden), `roster/${purpose}`);
}

function rollDayWithin(dating: Dating, of: 'birth' | 'death', { first, last }: DayRange): [Day, Step] {
  const dice = rollerFor(dating, of)(1, last - first + 1);
  const on = first + sumOf(dice) - 1;
  return [on, { type: 'dayWithin', dice, of, first, last, on }];
}

/** How long a life of the past was. These are not the dice of a sealed fate, so they tell nothing of one. */
function rollLifespan(dating: Dating, race: Race, reached: number): DeathAge {
  const { ruleset } = dating.campaign;
  const roller = rollerFor(dating, 'life');
  const checks = findFateCheckRules(ruleset);
  if (!checks) return rollDeathAgeFrom(roller, ruleset, race, reached);
  const least = Math.max(checks.firstAge, reached);
  return rollAgeWithin(roller, { least, most: Math.max(least, checks.firstAge + YEARS_OF_CHECKS) });
}

/** Rolls a death that the row gives as a range. */
function rollStatedDeath(dating: Dating, born: DayRange): RolledDates {
  const { campaign, family, entry, today } = dating;
  const range = readField('died', entry.cells.died, (cell) => parseRange(campaign, cell));
  if (!range) return {};
  const possible =
    overlapOf(range, { first: born.first, last: today }) ??
    refuseField('died', `${quoted(entry.cells.died ?? '')} is before their birth, or after today. Check its years.`);
  const likely = narrowed(possible, [since(born.last), since(family.lastChildOf(entry) ?? born.last)]);
  const [day, step] = rollDayWithin(dating, 'death', likely);
  return { died: dateOf(campaign.calendar, day), deathWorking: [step] };
}

/** Rolls the birth and the death of a dated row, where it gives either as a range. */
export function rollStatedRanges(dating: Dating): RolledDates {
  const { campaign, family, entry, today } = dating;
  const { calendar, ruleset } = campaign;
  const { cells, race, died } = entry;
  const range = readField('born', cells.born, (cell) => parseRange(campaign, cell));
  if (!range) return rollStatedDeath(dating, entry.born);

  const possible =
    overlapOf(range, until(Math.min(today, died?.last ?? today))) ??
    refuseField('born', `${quoted(cells.born ?? '')} is after their death, or after today. Check its years.`);
  const age = race && readField('age', cells.age, (cell) => parseAge(ruleset, race, cell));
  const byAge = age && age.most <= LIMITS.age ? [bornIfAged(calendar, age, died ?? onDay(today))] : [];
  const [day, step] = rollDayWithin(dating, 'birth', family.withinBounds(entry, narrowed(possible, byAge)));
  return { born: dateOf(calendar, day), birthWorking: [step], ...rollStatedDeath(dating, onDay(day)) };
}

/** Whether dice may end a life: the row gives no date of death, and nothing else in it says that they are alive. */
function isEndOpen({ cells }: Entry): boolean {
  return saysDeadWithNoDate(cells.died) || (cells.died === undefined && !hasPlayer(cells));
}

/** The death of someone who was born so long ago that their rolled life is over. An age in the row is the age at death. */
function rollEndOfLife(dating: Dating, race: Race, born: Day): RolledDates {
  const { campaign, family, entry, today } = dating;
  const { calendar, ruleset } = campaign;
  if (!diesOfAge(ruleset, race) || born > today) return {};
  const lifetime = lifetimeBornOn(calendar, today, dateOf(calendar, born), 0);
  const lastChild = Math.max(born, family.lastChildOf(entry) ?? born);
  const stated = readField('age', entry.cells.age, (cell) => parseAge(ruleset, race, cell));
  const rolled = stated ? undefined : rollLifespan(dating, race, ageOn(calendar, lifetime, lastChild).age);
  const { least, most } = stated ?? exactly(rolled?.age ?? 0);
  const lastYears = whenAged(calendar, { least, most: Math.min(most, LIMITS.age) }, onDay(born));
  const [day, step] = rollDayWithin(dating, 'death', narrowed(lastYears, [since(lastChild)]));
  const cause = entry.cells.died === undefined ? 'old age' : undefined;
  return day > today ? {} : { died: dateOf(calendar, day), cause, deathWorking: [...(rolled?.working ?? []), step] };
}

/** Whether a row gives a birth, and leaves it to dice when the life ended. */
export function needsDeathRolled({ campaign, entry, today }: Dating): boolean {
  const { cells, race, born } = entry;
  if (!race || !isEndOpen(entry) || !cells.born || isBirthday(campaign, cells.born)) return false;
  return isBounded(born) && (cells.died !== undefined || (!cells.age && isPastLiving(campaign, race, born, today)));
}

/** Rolls what a row with a birth or an age leaves open. */
export function rollRestOfDates(dating: Dating): RolledDates {
  const { campaign, entry } = dating;
  const ranges = rollStatedRanges(dating);
  if (!entry.race || !needsDeathRolled(dating)) return ranges;
  const { first, last } = entry.born;
  const [inRange] = (ranges.birthWorking ?? []).filter((step) => step.type === 'dayWithin');
  const [born, step] = inRange ? [inRange.on, inRange] : rollDayWithin(dating, 'birth', entry.born);
  const death = rollEndOfLife(dating, entry.race, born);
  if (!death.died) return ranges;
  return { born: dateOf(campaign.calendar, born), birthWorking: first < last ? [step] : [], ...death };
}

/** Rolls the dates of a row that gives no age from those of its kin. Undefined if none of them is dated. */
export function rollFromKin(dating: Dating, race: Race): RolledDates | undefined {
  const { campaign, family, entry, today } = dating;
  const { calendar } = campaign;
  const window = family.birthFromKin(entry);
  const isOpen = isEndOpen(entry);
  // A stated death wins over a birth that is only guessed.
  if (!window || (!isOpen && entry.died && isPastLiving(campaign, race, window, entry.died.first))) return undefined;
  const [rolled, step] = rollDayWithin(dating, 'birth', overlapOf(window, until(today)) ?? onDay(today));
  const birthday = readField('born', entry.cells.born, (cell) => dayWithoutYear(calendar, cell));
  const day = (birthday && lastOccurrence(calendar, birthday, rolled)) ?? rolled;
  const death = isOpen ? rollEndOfLife(dating, race, day) : rollStatedDeath(dating, onDay(day));
  return { born: dateOf(calendar, day), birthWorking: [step], ...death };
}

/** Rolls the age at death of one whose row gives only a death. A death with no date leaves it to any usual age. */
export function rollAgeAtDeath(dating: Dating, race: Race, hasUsualAge: boolean): RolledDates | undefined {
  const { campaign, entry } = dating;
  if (!entry.died || !diesOfAge(campaign.ruleset, race)) return undefined;
  if (hasUsualAge && saysDeadWithNoDate(entry.cells.died)) return undefined;
  const { age, working } = rollLifespan(dating, race, 0);
  return { age: exactly(age), birthWorking: working, ...rollStatedDeath(dating, entry.born) };
}
