import type { Day, DayOfYear } from '../../calendar/calendar.js';
import type { Odds } from '../../rules/odds/odds.js';
import type { Ruleset } from '../../rules/ruleset.js';
import type { Campaign, World } from '../campaign.js';
import type { Draft } from '../change.js';
import type { Character, Death } from '../character.js';
import type { Pace } from '../live-through.js';
import type { Sheet } from '../table-view.js';
import type { Mortality, PublicMortality } from './index.js';

/** What made a character's age change, or come to mean something else. */
export interface AgeChange {
  readonly cause: 'birthday' | 'magic' | 'correction' | 'rules';
  /** The character's age before the change. */
  readonly from: number;
}

/** The parts of a fate that the GM gave, rather than rolled. */
export interface EnteredFate {
  readonly age?: number;
  readonly day?: DayOfYear;
}

/** One way for old age to kill. The rest of the engine knows a way only through this. */
export interface WayOfDying {
  /** The `mortality` that a new character starts with. */
  begin(campaign: Campaign, character: Omit<Character, 'mortality'>, given: EnteredFate): Mortality;
  onEntry(draft: Draft): void;
  onAgeChange(draft: Draft, change: AgeChange): void;
  /** The character's race now lives as another than the one named `old`. */
  onNewLifespan?(draft: Draft, old: string): void;
  /** The character can die of age again, after a time when they could not. `lifespan` is the one that they had before. */
  onWaking(draft: Draft, lifespan: string): void;
  onRaising(draft: Draft, death: Death): void;
  /** Called when a character's pause of so many days has ended. */
  onResuming?(draft: Draft, days: number): void;
  /** Called just before a reincarnation leaves this body. */
  onLeavingBody?(draft: Draft): void;
  /** The ages whose birthdays it must hear of, beside those that begin a category. */
  notableAges?(ruleset: Ruleset): readonly number[];
  /** The day of a living character's next event, for a clock that starts from `today`. */
  nextEvent(campaign: Campaign, character: Character, today: Day): Day | undefined;
  /**
   * Deals with the event that `nextEvent` named, on its day, and says whether the clock stops there. `check` means that
   * nothing was rolled, because a player is to roll it. Otherwise the character must be dead, or have a later event.
   */
  settle(draft: Draft, pace: Pace): 'check' | 'death' | undefined;
  publicPart(character: Character): PublicMortality;
  /** A character's odds. It takes a sheet, so that they cannot depend on a secret. */
  odds(world: World, sheet: Sheet): Odds;
}

export function dieOfAge(draft: Draft, how: { overcome?: boolean; lineIfRaised?: number } = {}): void {
  const { age, today, character } = draft;
  draft.update({ death: { day: today, age, cause: 'old age', ofAge: true, hidden: character.hidden } });
  draft.record({ type: 'diedOfAge', age, ...how });
}
