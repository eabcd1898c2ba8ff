import { firstOccurrence } from '../../calendar/arithmetic.js';
import { type Calendar, type DayOfYear, dateInYear } from '../../calendar/calendar.js';
import type { Roller } from '../../dice/roller.js';
import {
  type DeathAge,
  deathAgeRange,
  type RolledDay,
  rollDayOfYear,
  rollDeathAgeAtLeast,
} from '../../rules/death-age.js';
import type { Race } from '../../rules/ruleset.js';
import { type Campaign, raceOf, type World } from '../campaign.js';
import type { Character, Lifetime } from '../character.js';
import { keyedHex, keyedRoller } from '../keyed-dice.js';
import { ageOn, birthdayAt, todayOf, withoutMagic } from '../lifetime.js';
import { encodeForOpening, rollTextForOpening } from './fate.js';
import type { DeathDate, Fate } from './state.js';
import type { EnteredFate } from './way-of-dying.js';

/** How far a character has lived: their age, and which days of the year are still ahead before their next birthday. */
interface AgeReached {
  readonly age: number;
  isAhead(day: DayOfYear): boolean;
}

type CharacterWithoutFate = Omit<Character, 'mortality'>;

const AT_BIRTH: AgeReached = { age: 0, isAhead: () => true };

function ageReachedBy(world: World, character: CharacterWithoutFate, lifetime: Lifetime): AgeReached {
  const { calendar } = world;
  const lastDay = Math.min(character.death?.day ?? todayOf(world, character), character.pausedOn ?? Infinity);
  const { age } = ageOn(calendar, lifetime, lastDay);
  const nextBirthday = birthdayAt(calendar, lifetime, age + 1);
  return { age, isAhead: (day) => (firstOccurrence(calendar, day, lastDay + 1) ?? Infinity) < nextBirthday };
}

function hasDayBeforeNextBirthday({ commonYear }: Calendar, { isAhead }: AgeReached): boolean {
  return Array.from({ length: commonYear.end }, (_, day) => day).some((day) => isAhead(dateInYear(commonYear, day)));
}

/** Rolls the age and day of a death, again and again until it is one that the character has not outlived. */
export function rollDeathDate(
  { calendar, ruleset }: World,
  race: Race,
  roller: Roller,
  given: EnteredFate,
  reached: AgeReached = AT_BIRTH,
): DeathDate {
  const rollAge = (): DeathAge & { passedOver: number } =>
    given.age === undefined
      ? rollDeathAgeAtLeast(roller, ruleset, race, reached.age)
      : { age: given.age, working: [{ type: 'enteredAge', age: given.age }], passedOver: 0 };
  const rollDay = (): RolledDay =>
    given.day ? { day: given.day, step: { type: 'enteredDay', day: given.day } } : rollDayOfYear(roller, calendar);
  let [death, day] = [rollAge(), rollDay()];
  let { passedOver } = death;
  const isPast = (): boolean => death.age === reached.age && !reached.isAhead(day.day);
  const canBeOlder = given.age === undefined && deathAgeRange(ruleset, race).max > reached.age;
  const canReroll = isPast() && (canBeOlder || (!given.day && hasDayBeforeNextBirthday(calendar, reached)));
  while (canReroll && isPast()) {
    if (canBeOlder) death = rollAge();
    day = rollDay();
    passedOver += 1 + (canBeOlder ? death.passedOver : 0);
  }
  return { age: death.age, day: day.day, working: [...death.working, day.step], ...(passedOver > 0 && { passedOver }) };
}

/** A reincarnated character's new life has dice of its own. */
function diceIdForCurrentLife({ id, rolls }: CharacterWithoutFate): string {
  return rolls.life ? `${id}/life ${rolls.life}` : id;
}

function sealFate(campaign: Campaign, character: CharacterWithoutFate, rolled: DeathDate): Fate {
  const { calendar, ruleset } = campaign;
  // A hidden character's race may be the secret, so the opening names only the race whose lifespan they have.
  const race = character.hidden ? raceOf(campaign, character).name : character.race;
  const rules = ruleset.id + (ruleset.houseRules ? '+house' : '');
  const statement = `lifethread/rules=${rules}/race=${encodeForOpening(race)}/${rollTextForOpening(calendar, rolled)}`;
  // The salt depends on how often the fate was resealed, so a new seal differs even when the fate is the same.
  const { seal } = character.rolls;
  const salt = keyedHex(campaign, `${diceIdForCurrentLife(character)}/salt${seal ?? ''}/${statement}`);
  return { opening: `${statement}/salt=${salt}`, rolled, set: null };
}

export function rollFate(
  campaign: Campaign,
  character: CharacterWithoutFate,
  given: EnteredFate,
  lifetime: Lifetime = character,
): Fate {
  const race = raceOf(campaign, character);
  const roller = keyedRoller(campaign, diceIdForCurrentLife(character), `fate/${race.name}`);
  const reached = ageReachedBy(campaign, character, lifetime);
  return sealFate(campaign, character, rollDeathDate(campaign, race, roller, given, reached));
}

/** The fate that a character would have had, if their age and lifespan had been right from the start. */
export function rollFateAgain(campaign: Campaign, character: Character, { rolled, set }: Fate): Fate {
  const isEntered = rolled.working.some(({ type, dice }) => type === 'enteredAge' || dice?.entered);
  if (isEntered) return { ...sealFate(campaign, character, rolled), set };
  const day = rolled.working.some(({ type }) => type === 'enteredDay') ? rolled.day : undefined;
  return { ...rollFate(campaign, character, { day }, withoutMagic(character)), set };
}
