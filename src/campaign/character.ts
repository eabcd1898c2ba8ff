import type { Day } from '../calendar/calendar.js';
import type { AgedScores } from '../rules/ageing.js';
import type { Potions } from '../rules/magic.js';
import type { Lifetime } from './age.js';
import type { Mortality } from './mortality/index.js';

export type UserId = string;

export interface Death {
  readonly day: Day;
  readonly age: number;
  readonly cause: string;
  readonly ofAge: boolean;
}

/** A character as stored. All of it is secret, but for what `table-view.ts` lists. */
export interface Character extends Lifetime, AgedScores {
  readonly id: string;
  readonly name: string;
  /** Null for one that the GM runs. */
  readonly player: UserId | null;
  readonly hidden: boolean;
  readonly race: string;
  readonly classes: readonly string[];
  readonly potions: Potions;
  readonly death: Death | null;
  readonly mortality: Mortality;
  /** How many rolls of each kind have been made. */
  readonly rolls: Readonly<Record<string, number>>;
}
