import { anniversary, lastAnniversaryYear } from '../calendar/arithmetic.js';
import type { Calendar, CalendarDate, Day, DayOfYear } from '../calendar/calendar.js';
import { formatNumber, signed } from '../format.js';
import { refuseField } from '../refusal.js';
import type { Age } from '../rules/ageing.js';
import type { Life } from '../rules/odds/fate-check-odds.js';
import type { World } from './campaign.js';

/** All that an age is counted from. Only this file does arithmetic on it. */
export interface Lifetime {
  readonly birthYear: number;
  readonly birthday: DayOfYear;
  /** The years that magic has added, or taken off. */
  readonly magicYears: number;
}

/** The date for a character. Everyone is on the campaign's one clock. */
export function todayOf({ today }: Pick<World, 'today'>, _character: Lifetime): Day {
  return today;
}

export function ageOn(calendar: Calendar, { birthYear, birthday, magicYears }: Lifetime, day: Day): Age {
  const lived = lastAnniversaryYear(calendar, birthday, day) - birthYear;
  return { age: lived + magicYears, lived };
}

export function ageOf(world: Pick<World, 'calendar' | 'today'>, character: Lifetime): Age {
  return ageOn(world.calendar, character, todayOf(world, character));
}

/** The birthday that brings an age, with the magical years as they now stand. */
export function birthdayAt(calendar: Calendar, { birthYear, birthday, magicYears }: Lifetime, age: number): Day {
  return anniversary(calendar, birthYear + age - magicYears, birthday);
}

export function daysToNextAge(world: World, character: Lifetime): number {
  return birthdayAt(world.calendar, character, ageOf(world, character).age + 1) - todayOf(world, character);
}

export function birthDateOf({ birthYear, birthday }: Lifetime): CalendarDate {
  return { year: birthYear, ...birthday };
}

export function birthDayOf(calendar: Calendar, { birthYear, birthday }: Lifetime): Day {
  return anniversary(calendar, birthYear, birthday);
}

/** What the odds count ages from: the birthday, and the year in which it would bring an age of 0. */
export function ageZeroOf({ birthYear, birthday, magicYears }: Lifetime): Pick<Life, 'birthday' | 'ageZeroYear'> {
  return { birthday, ageZeroYear: birthYear - magicYears };
}

export function olderBy({ birthYear, birthday, magicYears }: Lifetime, years: number): Lifetime {
  return { birthYear, birthday, magicYears: magicYears + years };
}

/** The lifetime of one who is this age today, magical years included. */
export function lifetimeAged(
  calendar: Calendar,
  today: Day,
  age: number,
  { month, day }: DayOfYear,
  magic: number = 0,
): Lifetime {
  const magicYears = Math.min(magic, age);
  const birthYear = lastAnniversaryYear(calendar, { month, day }, today) - (age - magicYears);
  return { birthYear, birthday: { month, day }, magicYears };
}

/** The lifetime of one born on a date. An age given beside it must agree, because a typed year is never changed. */
export function lifetimeFrom(
  calendar: Calendar,
  today: Day,
  { year, month, day }: CalendarDate,
  magicYears: number,
  given?: number,
): Lifetime {
  const lifetime = { birthYear: year, birthday: { month, day }, magicYears };
  const { age, lived } = ageOn(calendar, lifetime, today);
  if (lived < 0) refuseField('birthday', 'is after today. Check its year.');
  const magic = magicYears === 0 ? '' : `, with the ${signed(magicYears)} of magic,`;
  const makes = `makes the age${magic} ${formatNumber(age)}`;
  if (age < 0) refuseField('birthday', `${makes}. Give an earlier year.`);
  if (given !== undefined && given !== age) {
    refuseField('birthday', `${makes}, not ${formatNumber(given)}. Leave out its year, or the age.`);
  }
  return lifetime;
}
