import { approximateYears } from '../../calendar/arithmetic.js';
import { type Calendar, type Day, existsInSomeYear } from '../../calendar/calendar.js';
import { nextOccurrence } from '../../calendar/repeats.js';
import { type NewCampaign, type Reminder, raceOf } from '../../campaign/campaign.js';
import { maxCharacters } from '../../campaign/cast.js';
import type { Character } from '../../campaign/character.js';
import { relativesOf } from '../../campaign/family/links.js';
import { ageOn, birthDayOf, birthdayAt, todayOf } from '../../campaign/lifetime.js';
import { rollTextForOpening } from '../../campaign/mortality/fate.js';
import { pendingCheck } from '../../campaign/mortality/fate-checks.js';
import { wayOfDying, wayOfDyingFor } from '../../campaign/mortality/index.js';
import type { Fate, FateChecks, Mortality, SealedFate } from '../../campaign/mortality/state.js';
import { clocksOf, MAIN_CLOCK } from '../../campaign/time/clocks.js';
import { compact, LIMITS } from '../../common/index.js';
import { refuseAtPath } from '../../input/schema.js';
import { byWayOfDying } from '../../rules/way-of-dying.js';

const MAX_YEAR = 250_000;
const OUT_OF_RANGE = 'has a date that is out of range';
const DAY_NOT_IN_CALENDAR = 'has a day that the calendar lacks';
const ENCODED_NONCHARACTERS = /%EF%B7%[9A].|(%EF|%F[0-4]%.F)%BF%B[EF]/g;

/** Checks that the calendar can handle a day. The range is wider than any date that play can reach. */
export function isInCalendarRange(calendar: Calendar, day: Day): boolean {
  return day >= calendar.year(-MAX_YEAR).start && day < calendar.year(MAX_YEAR).end;
}

function problemWithFate(calendar: Calendar, { opening, rolled, set }: Fate): string | undefined {
  if (![rolled, set ?? rolled].every(({ day }) => existsInSomeYear(calendar, day))) return DAY_NOT_IN_CALENDAR;
  // Version 2 allowed Unicode noncharacters in a month's name. The import strips them, so we ignore them here too.
  const isSealed = opening
    .replace(ENCODED_NONCHARACTERS, '')
    .includes(`/${rollTextForOpening(calendar, rolled)}/salt=`);
  return isSealed ? undefined : 'has a fate that does not match its seal';
}

function problemWithReminder(campaign: NewCampaign, reminder: Reminder, isPast: boolean): string | undefined {
  const { calendar, characters } = campaign;
  const { party, character, first, every, fired } = reminder;
  const owner = characters.find(({ id }) => id === character);
  if (!clocksOf(campaign).some(({ id }) => id === party) || (character !== null && !owner))
    return 'is on a party or a character that the campaign lacks';
  const days = every && 'cycle' in every ? every.cycle : 1;
  const years = every ? approximateYears(calendar, 'years' in every ? every : { years: 0, months: 0, days }) : 0;
  const isValid = every ? years > 0 && years <= LIMITS.yearsAtOnce && years * fired <= MAX_YEAR : fired === 0;
  const isInRange =
    isValid &&
    isInCalendarRange(calendar, first) &&
    (isPast ? !every : nextOccurrence(calendar, reminder) > todayOf(campaign, owner ?? reminder));
  return isInRange ? undefined : 'has a date or a repeat that is out of range';
}

function problemWithDates(campaign: NewCampaign, character: Character): string | undefined {
  const { calendar } = campaign;
  const { death, pausedOn } = character;
  const today = todayOf(campaign, character);
  const dates = [death?.day ?? today, birthdayAt(calendar, character, 0)];
  if (!dates.every((day) => isInCalendarRange(calendar, day))) return OUT_OF_RANGE;
  if (ageOn(calendar, character, today).age < 0) return 'is not born yet';
  if (!isInCalendarRange(calendar, birthDayOf(calendar, character))) return OUT_OF_RANGE;
  if ((pausedOn ?? today) > today && !death) return 'is paused after today';
  const isOlderThanParent = relativesOf(campaign.characters, character, 'parents').some(
    (parent) =>
      existsInSomeYear(calendar, parent.birthday) && birthDayOf(calendar, parent) >= birthDayOf(calendar, character),
  );
  return isOlderThanParent ? 'is older than a parent' : undefined;
}

function problemWithSeals(calendar: Calendar, sealed: SealedFate): string | undefined {
  const fates = [sealed, ...sealed.shelved].flatMap(({ fate, revealed }) => compact([fate, revealed]));
  return fates.map((fate) => problemWithFate(calendar, fate)).find(Boolean);
}

function problemWithChecks(calendar: Calendar, { scores }: Character, { due }: FateChecks): string | undefined {
  if (due !== null && !isInCalendarRange(calendar, due)) return OUT_OF_RANGE;
  return scores.con === undefined ? 'has no Constitution for fate checks' : undefined;
}

function problemWithMortality(campaign: NewCampaign, character: Character): string | undefined {
  const { calendar, ruleset } = campaign;
  const today = todayOf(campaign, character);
  const state = byWayOfDying<Mortality, Pick<Character, 'mortality'> | null>(character, {
    deathAge: () => character,
    fateChecks: () => character,
    never: ({ asleep }) => asleep,
  });
  if (
    wayOfDying(character) !== wayOfDyingFor(ruleset, raceOf(campaign, character)) ||
    (state && wayOfDying(state) !== wayOfDying(ruleset))
  ) {
    return 'has a fate of a kind that the rules do not use';
  }
  if ((pendingCheck(character)?.due ?? today) < today) return 'has a check pending in the past';
  if (!state) return undefined;
  return byWayOfDying<Mortality, string | undefined>(state, {
    deathAge: (sealed) => problemWithSeals(calendar, sealed),
    fateChecks: (checks) => problemWithChecks(calendar, character, checks),
    never: () => undefined,
  });
}

function problemWithCharacter(campaign: NewCampaign, character: Character): string | undefined {
  if (!clocksOf(campaign).some(({ id }) => id === character.party)) return 'is in a party that the campaign lacks';
  if (!existsInSomeYear(campaign.calendar, character.birthday)) return DAY_NOT_IN_CALENDAR;
  if (!campaign.ruleset.raceNames.find(character.livesAs ?? character.race)) return 'has a race that the rules lack';
  return problemWithDates(campaign, character) ?? problemWithMortality(campaign, character);
}

/** Checks that the parts of an export agree with each other, which a schema cannot do. */
export function validateConsistency(campaign: NewCampaign): void {
  const { calendar, struck, characters } = campaign;
  const clocks = clocksOf(campaign);
  for (const { id, today } of clocks) {
    if (!isInCalendarRange(calendar, today) || Math.abs(calendar.yearOn(today).year) > LIMITS.year)
      refuseAtPath([id === MAIN_CLOCK ? 'today' : 'parties'], 'is out of range.');
  }
  if (new Set(clocks.map(({ id }) => id)).size < clocks.length) refuseAtPath(['parties'], 'lists a party twice.');
  if (!struck.every((day) => existsInSomeYear(calendar, day))) refuseAtPath(['struck'], `${DAY_NOT_IN_CALENDAR}.`);
  const seen = new Set<string>();
  characters.forEach((character, index) => {
    const problem = seen.has(character.id) ? 'is listed twice' : problemWithCharacter(campaign, character);
    if (problem) refuseAtPath(['characters', index], `${problem}.`);
    seen.add(character.id);
  });
  for (const list of ['reminders', 'pastReminders'] as const) {
    campaign[list].forEach((reminder, index) => {
      const problem = problemWithReminder(campaign, reminder, list === 'pastReminders');
      if (problem) refuseAtPath([list, index], `${problem}.`);
    });
  }
  for (const hidden of [false, true]) {
    const max = maxCharacters(hidden);
    if (characters.filter((each) => each.hidden === hidden).length > max)
      refuseAtPath(['characters'], `has more than ${max} ${hidden ? 'hidden' : 'visible'} characters.`);
  }
}
