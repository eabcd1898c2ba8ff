import { anniversary, lastAnniversaryYear } from '../calendar/arithmetic.js';
import type { Calendar, Day, DayOfYear } from '../calendar/calendar.js';
import type { Step } from '../dice/roller.js';
import type { Age, AgedScores } from '../rules/ageing.js';
import type { Potions } from '../rules/magic.js';

export type UserId = string;

/** An age and a day of the year, never a calendar date, so that magic can move it. */
export interface Doom {
  readonly age: number;
  readonly day: DayOfYear;
  readonly working: readonly Step[];
}

export interface Fate {
  readonly opening: string;
  readonly rolled: Doom;
  /** What the GM set afterwards. It stands in place of the roll, and the seal does not cover it. */
  readonly set: Doom | null;
}

export interface Checks {
  /** The pending check's line; with none pending, the next line to roll. */
  readonly line: number;
  readonly due: Day | null;
}

export interface Death {
  readonly day: Day;
  readonly age: number;
  readonly cause: string;
  readonly ofAge: boolean;
}

/** Everything about a character that the table may know. */
export interface Sheet extends AgedScores {
  readonly id: string;
  readonly name: string;
  /** Null for one that the GM runs. */
  readonly player: UserId | null;
  readonly hidden: boolean;
  readonly race: string;
  readonly classes: readonly string[];
  readonly birthYear: number;
  readonly birthday: DayOfYear;
  readonly magicYears: number;
  readonly potions: Potions;
  readonly death: Death | null;
  readonly checks: Checks | null;
  readonly seal: string | null;
  /** The fate as it stood when the table was last shown it. */
  readonly revealed: Fate | null;
}

export interface Character extends Sheet {
  readonly fate: Fate | null;
  /** How many rolls of each purpose have been made. */
  readonly rolls: Readonly<Record<string, number>>;
}

/** A sheet with the secrets taken off. A `Character` is not one, so handing it to a view fails to compile. */
export interface PublicSheet extends Sheet {
  readonly fate?: never;
}

export function sheetOf({ fate: _fate, rolls: _rolls, ...sheet }: Character): PublicSheet {
  return sheet;
}

export function ageOn(calendar: Calendar, { birthYear, birthday, magicYears }: Sheet, day: Day): Age {
  const lived = lastAnniversaryYear(calendar, birthday, day) - birthYear;
  return { age: lived + magicYears, lived };
}

/** The birthday that brings an age, with the magical years as they now stand. */
export function birthdayAt(calendar: Calendar, { birthYear, birthday, magicYears }: Sheet, age: number): Day {
  return anniversary(calendar, birthYear + age - magicYears, birthday);
}

export function isDue({ death, checks }: Sheet, today: Day): boolean {
  return death === null && checks !== null && checks.due !== null && checks.due <= today;
}
