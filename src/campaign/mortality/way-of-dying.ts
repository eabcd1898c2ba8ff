import type { Day, DayOfYear } from '../../calendar/calendar.js';
import type { Odds } from '../../rules/odds/odds.js';
import type { Ruleset } from '../../rules/ruleset.js';
import type { Campaign, World } from '../campaign.js';
import type { Draft } from '../change.js';
import type { Character, Death } from '../character.js';
import type { Sheet } from '../character-fields.js';
import type { Mortality, PublicMortality } from './state.js';

/**
 * What an advance does at a check or a death of a character for whom `stopsClock` is true.
 *
 * - `stopping` stops so that the player can roll the check, and also stops after a death.
 * - `catchingUp` stops for a check, but carries on past a death.
 * - `running` is like `catchingUp`, but does not reveal the fate at a death, since there is no GM to ask.
 * - `nonstop` rolls the check, and stops for nothing.
 */
export type StoppingPolicy = 'stopping' | 'catchingUp' | 'running' | 'nonstop';

export interface AgeChange {
  readonly cause: 'birthday' | 'magic' | 'correction' | 'rules';
  readonly from: number;
}

/** The parts of a fate that the GM gave, rather than rolled. */
export interface EnteredFate {
  readonly age?: number;
  readonly day?: DayOfYear;
}

/** One way for old age to kill: by a death age, by fate checks, or never. */
export interface WayOfDying {
  initialState(campaign: Campaign, character: Omit<Character, 'mortality'>, given: EnteredFate): Mortality;
  onJoin(draft: Draft): void;
  onAgeChange(draft: Draft, change: AgeChange): void;
  /** Called when the character gets another lifespan. `old` names the one that they had. */
  onNewLifespan?(draft: Draft, old: string): void;
  /** Called when the character can die of old age again. `lifespan` is the one that they had when they last could. */
  onBecomingMortal?(draft: Draft, lifespan: string): void;
  onRaising(draft: Draft, death: Death): void;
  /** Called when a character's pause of so many days has ended. */
  onResuming?(draft: Draft, days: number): void;
  onLeavingBody?(draft: Draft): void;
  /** The ages at which `onAgeChange` must be called, besides those that begin an age category. */
  notableAges?(ruleset: Ruleset): readonly number[];
  /** The day of a living character's next event, for a clock that starts from `today`. */
  nextEvent(campaign: Campaign, character: Character, today: Day): Day | undefined;
  /**
   * Carries out the check or death that `nextEvent` dated, and returns why the clock stops there, if it does. `check`
   * means that a player still has to roll. In any other case the character must now be dead, or have a later event.
   */
  settle(draft: Draft, stopPolicy: StoppingPolicy): 'check' | 'death' | undefined;
  publicPart(character: Character): PublicMortality;
  /** A character's odds. It takes a sheet, so that they cannot depend on a secret. */
  odds(world: World, sheet: Sheet): Odds;
}

export function dieOfAge(draft: Draft, how: { overcome?: boolean; lineIfRaised?: number } = {}): void {
  const { age, today, character } = draft;
  draft.update({ death: { day: today, age, cause: 'old age', ofAge: true, hidden: character.hidden } });
  draft.record({ type: 'diedOfAge', age, ...how });
}
