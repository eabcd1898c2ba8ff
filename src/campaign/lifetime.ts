import { anniversaryInYear, lastAnniversaryYear } from '../calendar/arithmetic.js';
import { type Calendar, type CalendarDate, type Day, type DayOfYear, dateOf } from '../calendar/calendar.js';
import { formatNumber, formatSigned, refuseField } from '../common/index.js';
import type { Age } from '../rules/aged-scores.js';
import type { FateCheckSubject } from '../rules/odds/fate-check-odds.js';
import type { World } from './campaign.js';
import type { AgeingDate, Character, Lifetime } from './character.js';
import { clockOf } from './time/clocks.js';

function lifetimeFieldsOf({ birthYear, birthday, magicYears, ageing, pausedOn }: Lifetime): Lifetime {
  return { birthYear, birthday, magicYears, ageing, pausedOn };
}

function ageCountedFrom(lifetime: Lifetime): CalendarDate {
  return lifetime.ageing ?? birthDateOf(lifetime);
}

type LifetimeOnClock = Lifetime & Pick<Character, 'party'>;

export function todayOf(world: Pick<World, 'today' | 'parties'>, { party }: Pick<Character, 'party'>): Day {
  return clockOf(world, party).today;
}

export function ageOn(calendar: Calendar, lifetime: Lifetime, date: Day): Age {
  const { magicYears, ageing, pausedOn } = lifetime;
  const day = Math.min(date, pausedOn ?? date);
  const start = ageCountedFrom(lifetime);
  const counted = lastAnniversaryYear(calendar, start, day) - start.year;
  const lived = ageing && day >= ageing.since ? Math.max(counted, ageing.lived) : counted;
  return { age: lived + magicYears, lived };
}

export function ageOf(world: Pick<World, 'calendar' | 'today' | 'parties'>, character: LifetimeOnClock): Age {
  return ageOn(world.calendar, character, todayOf(world, character));
}

/** The day on which a character reaches an age, with the magical years that they have now. */
export function birthdayAt(calendar: Calendar, lifetime: Lifetime, age: number): Day {
  const { magicYears, ageing } = lifetime;
  const start = ageCountedFrom(lifetime);
  const day = anniversaryInYear(calendar, start.year + age - magicYears, start);
  return ageing && age - magicYears <= ageing.lived ? Math.min(day, ageing.since) : day;
}

function daysToBirthday(calendar: Calendar, lifetime: Lifetime, day: Day): number {
  return birthdayAt(calendar, lifetime, ageOn(calendar, lifetime, day).age + 1) - day;
}

export function daysToNextAge(world: World, character: LifetimeOnClock): number {
  return daysToBirthday(world.calendar, character, character.pausedOn ?? todayOf(world, character));
}

/** Builds a lifetime in which the character has `lived` whole years, and has a birthday in `daysToGo` days. */
function lifetimeWithAge(
  calendar: Calendar,
  lifetime: Lifetime,
  today: Day,
  lived: number,
  daysToGo: number,
): Lifetime {
  const plain = { ...lifetimeFieldsOf(lifetime), ageing: null, pausedOn: null };
  if (ageOn(calendar, plain, today).lived === lived && daysToBirthday(calendar, plain, today) === daysToGo)
    return plain;
  const next = dateOf(calendar, today + daysToGo);
  return { ...plain, ageing: { ...next, year: next.year - lived - 1, since: today, lived } };
}

/** Ends a pause. The character has the same age as before it, and the same number of days until their next birthday. */
export function lifetimeAfterPause(calendar: Calendar, lifetime: Lifetime, today: Day): Lifetime {
  const stopped = lifetime.pausedOn ?? today;
  if (stopped === today) return { ...lifetimeFieldsOf(lifetime), pausedOn: null };
  const { lived } = ageOn(calendar, lifetime, stopped);
  return lifetimeWithAge(calendar, lifetime, today, lived, daysToBirthday(calendar, lifetime, stopped));
}

/** Ages a character by `days`, which moves their next birthday. Each birthday that is passed adds a magical year. */
export function addMagicDays(calendar: Calendar, lifetime: Lifetime, today: Day, days: number): Lifetime {
  const shiftedDay = Math.max(today + days, birthdayAt(calendar, lifetime, 0));
  const now = ageOn(calendar, lifetime, today);
  const then = ageOn(calendar, lifetime, shiftedDay);
  const moved = lifetimeWithAge(calendar, lifetime, today, now.lived, daysToBirthday(calendar, lifetime, shiftedDay));
  return addMagicYears(moved, then.age - now.age);
}

/** Builds the lifetime of a new body that turns `age` today. The date of birth stays the same. */
export function lifetimeInNewBody(calendar: Calendar, lifetime: Lifetime, today: Day, age: number): Lifetime {
  const date = dateOf(calendar, today);
  const ageing = { ...date, year: date.year - age, since: today, lived: age };
  return { ...lifetimeFieldsOf(lifetime), magicYears: 0, pausedOn: null, ageing };
}

/** Makes a character older by some years and days, by moving the date that their age is counted from. */
function withAgeingDateMoved(
  calendar: Calendar,
  lifetime: Lifetime & { ageing: AgeingDate },
  years: number,
  days: number,
): Lifetime {
  const { ageing } = lifetime;
  const { since } = ageing;
  if (days === 0)
    return {
      ...lifetimeFieldsOf(lifetime),
      ageing: { ...ageing, year: ageing.year - years, lived: ageing.lived + years },
    };
  const recentYear = lastAnniversaryYear(calendar, ageing, since);
  const moved = dateOf(calendar, anniversaryInYear(calendar, recentYear, ageing) - days);
  const year = ageing.year - years + moved.year - recentYear;
  return {
    ...lifetimeFieldsOf(lifetime),
    ageing: { ...moved, year, since, lived: lastAnniversaryYear(calendar, moved, since) - year },
  };
}

/**
 * Corrects the date of birth or the age of a character who has an `ageing` date. A birth one year earlier makes them
 * one year older, and the other way round. The two are independent if both are given, or if the character `isReborn`.
 */
export function correctBirthAndAge(
  calendar: Calendar,
  lifetime: Lifetime & { ageing: AgeingDate },
  today: Day,
  { year, ...birthday }: DayOfYear & { year?: number },
  age: number | undefined,
  isReborn: boolean,
): Lifetime {
  const birthYear = year ?? lifetime.birthYear;
  const days =
    anniversaryInYear(calendar, birthYear, lifetime.birthday) - anniversaryInYear(calendar, birthYear, birthday);
  const moved = isReborn ? lifetime : withAgeingDateMoved(calendar, lifetime, lifetime.birthYear - birthYear, days);
  const years = age === undefined ? 0 : age - ageOn(calendar, moved, today).age;
  const aged = withAgeingDateMoved(calendar, { ...moved, ageing: moved.ageing as AgeingDate }, years, 0);
  const born = { ...birthday, year: birthYear - (isReborn || year !== undefined ? 0 : years) };
  const corrected = { ...aged, birthYear: lifetimeFromBirth(calendar, today, born, 0).birthYear, birthday };
  const result = ageOn(calendar, corrected, today).age;
  return result < 0
    ? refuseField('birthday', `makes the age ${formatNumber(result)}. Give an earlier year.`)
    : corrected;
}

export function yearsSinceBirth(calendar: Calendar, { birthYear, birthday }: Lifetime, day: Day): number {
  return lastAnniversaryYear(calendar, birthday, day) - birthYear;
}

export function birthDateOf({ birthYear, birthday }: Lifetime): CalendarDate {
  return { year: birthYear, ...birthday };
}

export function birthDayOf(calendar: Calendar, { birthYear, birthday }: Lifetime): Day {
  return anniversaryInYear(calendar, birthYear, birthday);
}

/** Returns the birthday and the year in which the character would have been 0, which is what the odds count from. */
export function yearAndDayOfAgeZero(lifetime: Lifetime): Pick<FateCheckSubject, 'birthday' | 'ageZeroYear'> {
  const { year, month, day } = ageCountedFrom(lifetime);
  return { birthday: { month, day }, ageZeroYear: year - lifetime.magicYears };
}

export function addMagicYears(lifetime: Lifetime, years: number): Lifetime {
  return { ...lifetimeFieldsOf(lifetime), magicYears: lifetime.magicYears + years };
}

export function withoutMagic(lifetime: Lifetime): Lifetime {
  return addMagicYears(lifetime, -lifetime.magicYears);
}

/** Builds the lifetime of a character who is this age today, magical years included. */
export function lifetimeFromAge(
  calendar: Calendar,
  today: Day,
  age: number,
  { month, day }: DayOfYear,
  magic: number = 0,
): Lifetime {
  const magicYears = Math.min(magic, age);
  const birthYear = lastAnniversaryYear(calendar, { month, day }, today) - (age - magicYears);
  return { birthYear, birthday: { month, day }, magicYears, ageing: null, pausedOn: null };
}

/** Builds the lifetime of someone born on a date. If an age was given too, it must agree with the date. */
export function lifetimeFromBirth(
  calendar: Calendar,
  today: Day,
  { year, month, day }: CalendarDate,
  magicYears: number,
  given?: number,
): Lifetime {
  const lifetime = { birthYear: year, birthday: { month, day }, magicYears, ageing: null, pausedOn: null };
  const { age, lived } = ageOn(calendar, lifetime, today);
  if (lived < 0) refuseField('birthday', 'is after today. Check its year.');
  const magic = magicYears === 0 ? '' : `, with the ${formatSigned(magicYears)} of magic,`;
  const makes = `makes the age${magic} ${formatNumber(age)}`;
  if (age < 0) refuseField('birthday', `${makes}. Give an earlier year.`);
  if (given !== undefined && given !== age) {
    refuseField('birthday', `${makes}, not ${formatNumber(given)}. Leave out its year, or the age.`);
  }
  return lifetime;
}

type LifetimeWithId = Lifetime & Pick<Character, 'id'>;

export function byBirth(calendar: Calendar): (a: LifetimeWithId, b: LifetimeWithId) => number {
  return (a, b) => birthDayOf(calendar, a) - birthDayOf(calendar, b) || (a.id < b.id ? -1 : 1);
}
