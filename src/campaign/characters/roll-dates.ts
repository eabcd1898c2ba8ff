import { type Calendar, type Day, dateOf } from '../../calendar/calendar.js';
import { formatDate, missingEraHint } from '../../calendar/format.js';
import { dayRangeOf, daysWithin, type PartialDate, possibleDays } from '../../calendar/partial-dates.js';
import { formatNumber, isAccepted, refuse, refuseField, withRefusalsInField } from '../../common/index.js';
import { type Roller, sumOfFaces } from '../../dice/roller.js';
import { type AgeRange, formatAgeRange, isAgeInRange, rollAgeWithin } from '../../rules/age-range.js';
import { rollDayOfYear } from '../../rules/death-age.js';
import { validateEnteredAge } from '../../rules/fate-checks.js';
import type { RollStep } from '../../rules/roll-steps.js';
import type { NamedRace } from '../../rules/ruleset.js';
import { rollStartingAge } from '../../rules/starting-age.js';
import type { World } from '../campaign.js';
import type { Lifetime } from '../character.js';
import { ageOn, lifetimeFromAge, lifetimeFromBirth } from '../lifetime.js';

export interface KnownBirth {
  readonly race: NamedRace;
  readonly classes: readonly string[];
  readonly age?: AgeRange;
  readonly birthday?: PartialDate;
}

/** Refuses a given age that disagrees with the typed year of birth, rather than moving the year to fit. */
function refuseAgeMismatch(age: number, given: AgeRange): never {
  return refuseField(
    'birthday',
    `makes the age ${formatNumber(age)}, not ${formatAgeRange(given)}. Leave out its year, or the age.`,
  );
}

/** Rolls a birthday in a given year or month, among the past days that agree with any age that was given. */
function rollBirthdayWithin(
  calendar: Calendar,
  today: Day,
  roller: Roller,
  year: number,
  { age, birthday }: KnownBirth,
): [Lifetime, RollStep[]] {
  const bornOn = (day: Day): Lifetime => lifetimeFromBirth(calendar, today, dateOf(calendar, day), 0);
  const ageIfBornOn = (day: Day): number => ageOn(calendar, bornOn(day), today).age;
  const pastDays = daysWithin(calendar, year, birthday?.month).filter((day) => day <= today);
  const [first] = pastDays;
  if (first === undefined) {
    const earliest = withRefusalsInField('birthday', () =>
      dayRangeOf(calendar, { year, month: birthday?.month }),
    ).first;
    const [born, now] = [earliest, today].map((day) => formatDate(calendar, day));
    refuseField('birthday', `would be ${born} at the earliest, and today is only ${now}. Check its year.`);
  }
  const fitting = age ? pastDays.filter((day) => isAgeInRange(ageIfBornOn(day), age)) : pastDays;
  if (age && fitting.length === 0) refuseAgeMismatch(ageIfBornOn(first), age);
  const dice = fitting.length > 1 ? roller(1, fitting.length) : undefined;
  const lifetime = bornOn(fitting[dice ? sumOfFaces(dice) - 1 : 0] as Day);
  return [lifetime, dice ? [{ type: 'birthday', dice, day: lifetime.birthday }] : []];
}

export function rollLifetime(
  { calendar, ruleset }: World,
  today: Day,
  rollerFor: (purpose: string) => Roller,
  known: KnownBirth,
): [Lifetime, RollStep[]] {
  const { race, classes, birthday } = known;
  if (birthday && birthday.day === undefined)
    return rollBirthdayWithin(calendar, today, rollerFor('birthday'), birthday.year, known);
  if (birthday?.year !== undefined) {
    const lifetime = lifetimeFromBirth(calendar, today, { ...birthday, year: birthday.year }, 0);
    const { age } = ageOn(calendar, lifetime, today);
    return !known.age || isAgeInRange(age, known.age) ? [lifetime, []] : refuseAgeMismatch(age, known.age);
  }
  if (known.age) validateEnteredAge(ruleset, race.livesAs, known.age.min);
  const { age, working } = known.age
    ? rollAgeWithin(rollerFor('age'), known.age)
    : rollStartingAge(rollerFor('age'), ruleset, race, classes);
  // If the rolled age is too high, the refusal quotes the top of the range, so a failed import cannot leak the roll.
  if (known.age && !isAccepted(() => validateEnteredAge(ruleset, race.livesAs, age)))
    validateEnteredAge(ruleset, race.livesAs, known.age.max);
  if (birthday) return [lifetimeFromAge(calendar, today, age, birthday), [...working]];
  const { day, step } = rollDayOfYear(rollerFor('birthday'), calendar, 'birthday');
  return [lifetimeFromAge(calendar, today, age, day), [...working, step]];
}

/** Works out the day of a past death. If only a year or a month was given, the day is rolled. */
export function rollDayOfDeath(
  calendar: Calendar,
  roller: Roller,
  typed: PartialDate,
  earliest: Day,
  today: Day,
): [Day, RollStep[]] {
  const year = typed.year ?? refuse('The date of a death needs its year.');
  const all = possibleDays(calendar, year, typed);
  if (all.every((day) => day > today)) refuse(`That death is after today, ${formatDate(calendar, today)}.`);
  const days = all.filter((day) => day >= earliest && day <= today);
  const [first] = days;
  if (first === undefined) {
    refuse(
      `That death is before ${formatDate(calendar, earliest)}, when they are known to have been alive.${missingEraHint(calendar, today)}`,
    );
  }
  if (days.length === 1) return [first, []];
  const dice = roller(1, days.length);
  const rolled = days[sumOfFaces(dice) - 1] as Day;
  const { month, day } = dateOf(calendar, rolled);
  return [rolled, [{ type: 'deathDay', dice, day: { month, day } }]];
}
