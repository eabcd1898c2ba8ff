import type { Day, DayOfYear } from '../calendar/calendar.js';
import type { RolledTerm } from '../dice/formula.js';
import type { DiceRoll } from '../dice/roller.js';
import type { CategoryKey } from './ruleset.js';

/** Says what one step of a roll meant. The views turn this into text. */
type StepDetails =
  /** The d100 that picked a row of the death-age table. `age` is the row's age before dice are added or subtracted. */
  | {
      readonly type: 'deathRow';
      readonly category: CategoryKey;
      readonly end: 'lowest' | 'highest';
      readonly age: number;
    }
  | { readonly type: 'mainDie'; readonly years: number; readonly yearsPerPip: number }
  | { readonly type: 'fineDie'; readonly years: number }
  /** `of` names the class or race that the base age comes from. */
  | { readonly type: 'baseAge'; readonly age: number; readonly of?: string }
  | { readonly type: 'years'; readonly years: number; readonly of?: string }
  | { readonly type: 'multiClassYears'; readonly years: number }
  | { readonly type: 'sum'; readonly start: number; readonly terms: readonly number[] }
  | { readonly type: 'classMaximum'; readonly of: string; readonly formula: string; readonly age: number }
  | { readonly type: 'greatestAge' | 'enteredAge'; readonly age: number }
  | { readonly type: 'ageWithin'; readonly least: number; readonly most: number; readonly age: number }
  | {
      readonly type: 'dayWithin';
      readonly of: 'birth' | 'death';
      readonly first: Day;
      readonly last: Day;
      readonly on: Day;
    }
  | { readonly type: 'constitution'; readonly con: number }
  | { readonly type: 'deathDay' | 'enteredDay' | 'birthday'; readonly day: DayOfYear }
  | { readonly type: 'check'; readonly con: number; readonly chance: number; readonly survived: boolean }
  | { readonly type: 'months'; readonly line: number; readonly months: number }
  | { readonly type: 'days'; readonly days: number }
  | { readonly type: 'backfire'; readonly risk: number; readonly backfired: boolean }
  | { readonly type: 'beats'; readonly beats: number }
  | { readonly type: 'dayOfBeat'; readonly day: number }
  | { readonly type: 'beatsYounger'; readonly beats: number; readonly age: number }
  | { readonly type: 'peril'; readonly risk: number; readonly strikes: boolean }
  | { readonly type: 'naming'; readonly isForebears: boolean }
  | { readonly type: 'firstName'; readonly name: string }
  /** A step from stored format 1, which saved the finished text instead of the data. */
  | { readonly type: 'legacy'; readonly meaning: string; readonly value?: string };

export type RollStep = StepDetails & { readonly dice?: DiceRoll };

export function yearSteps(rolled: readonly RolledTerm[], of?: string): RollStep[] {
  return rolled.map(({ dice, value }) => ({ type: 'years', dice, years: value, of }));
}

export function sumStep(start: number, rolled: readonly RolledTerm[]): RollStep {
  return { type: 'sum', start, terms: rolled.map(({ value }) => value) };
}

export function diceInSteps(steps: readonly RollStep[]): DiceRoll[] {
  return steps.flatMap(({ dice }) => dice ?? []);
}
