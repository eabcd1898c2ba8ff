import type { CalendarDate, Day, DayOfYear } from '../calendar/calendar.js';
import type { DiceRoll } from '../dice/roller.js';
import type { PendingEventKind, Peril } from '../rules/houses.js';
import { diceInSteps, type RollStep } from '../rules/roll-steps.js';
import type { CategoryKey } from '../rules/ruleset.js';
import type { Scores } from '../rules/scores.js';
import type { SurvivalRoll } from '../rules/survival.js';
import type { Character, Relation, UserId } from './character.js';

/** Describes a change, for the log and for the reply when it is undone. */
export type Action = PlainAction | TakeBackAction;

/** The action of a take-back. `of` is the action taken back, unless that is a secret or another take-back. */
interface TakeBackAction {
  readonly type: 'takeBack';
  readonly of?: PlainAction;
}

type CharacterActionType = 'add' | 'edit' | 'remove' | 'death' | 'raise' | 'reincarnate' | 'pause' | 'resume';
type FateActionType = 'check' | 'setCheck' | 'setFate' | 'reveal' | 'tellAge' | 'tellDay';
type FamilyActionType = 'birth' | 'family' | 'house';
type ClockActionType = 'addParty' | 'editParty' | 'removeParty' | 'remind' | 'unremind';

export type PlainAction =
  | { readonly type: CharacterActionType | FateActionType | FamilyActionType | ClockActionType; readonly name: string }
  /** `names` holds the first few characters, and `count` says how many there were. */
  | { readonly type: 'magic'; readonly cause: string; readonly names: readonly string[]; readonly count: number }
  | { readonly type: 'advance' | 'back'; readonly from: Day; readonly to: Day; readonly party?: string }
  /** `name` is the party's name, and `who` names the characters who moved to it. */
  | { readonly type: 'move'; readonly name: string; readonly who?: string }
  /** Running clocks moved, with no events to report. `days` is the most days that any one of them moved. */
  | { readonly type: 'quietDays'; readonly days: number; readonly daysByClock?: Readonly<Record<string, number>> }
  | { readonly type: 'strike' | 'restore'; readonly day: DayOfYear }
  | { readonly type: 'rules' | 'roster' | 'link' | 'advanceAll' | 'running' | 'settings' | 'appointGm' | 'removeGm' }
  /** An action from format 1, which stored only a description. */
  | { readonly type: 'legacy'; readonly text: string; readonly isAdvance?: boolean };

/** An event from format 1. `text` is a sentence to follow the character's name. The upgrade adds the last 3 fields. */
interface LegacyEvent {
  readonly text: string;
  readonly working?: readonly RollStep[];
  readonly seal?: string;
  readonly opening?: string;
  readonly tellsFate: boolean;
  readonly isCheck: boolean;
  readonly priority: Priority;
}

/** Decides what is dropped when a history outgrows its size limit. Routine events go first, and landmarks never do. */
export type Priority = 'routine' | 'normal' | 'landmark';

/** A fated death as an event stores it: the age, the day of the year (`on`), and the rolls that gave them. */
export interface DeathFields {
  readonly age: number;
  readonly on: DayOfYear;
  readonly working: readonly RollStep[];
}

type DeathAgeFact =
  | { type: 'sealed'; seal: string; replaces?: string }
  | ({ type: 'opened'; opening: string; altered?: boolean } & DeathFields)
  /** The death that a GM set in place of the rolled one. It follows the `opened` event that reveals the rolled one. */
  | ({ type: 'altered' } & DeathFields)
  | { type: 'foretold'; age?: number; on?: DayOfYear };

type SecretDeathAgeFact = Readonly<
  | ({ type: 'fated'; passedOver?: number } & DeathFields)
  | ({ type: 'refated' } & DeathFields)
  /** The character is `years` (0 or more) past their death age. `until` is the date of death, if one is coming. */
  | { type: 'overdue'; years: number; until?: Day }
>;

type FateCheckFact =
  | {
      type: 'scheduled';
      line: number;
      due: Day;
      reconstructed: boolean;
      remark?: 'passed' | 'fromRaising';
      working: readonly RollStep[];
    }
  | { type: 'checked'; line: number; survived: boolean; label?: string; working: readonly RollStep[] }
  | { type: 'checkDropped'; line: number; firstAge: number }
  | { type: 'checkDue'; line: number }
  | { type: 'checkSet'; line: number; due: Day | null }
  /** Stands in for `count` checks that the character survived, when there are too many to list. */
  | { type: 'survivedMore'; count: number };

/** The events of a visible character that the players may be told. */
type PublicFact = Readonly<
  /** A character enters play. A child has no `category`. */
  | { type: 'joined'; age: number; category?: CategoryKey; birthday: DayOfYear; working: readonly RollStep[] }
  /** The scores that a character joined with. `after` is missing if they were already adjusted for age. */
  | { type: 'scored'; given: Scores; after?: Scores }
  /** `to` is the new age category, if any, and `isChild` shows it as "child". Only changed scores are listed. */
  | { type: 'aged'; to?: CategoryKey; isChild?: boolean; age: number; lived: number; before: Scores; after: Scores }
  | {
      type: 'magic';
      cause: string;
      from: number;
      to: number;
      days?: number;
      years?: number;
      backfired: boolean;
      working: readonly RollStep[];
    }
  /** `on` is the day of the death. It can be missing if that is also the day on which the event was recorded. */
  | { type: 'died'; age: number; cause: string; on?: Day; working?: readonly RollStep[] }
  /** `survived` is missing where there was no Constitution to roll against. */
  | { type: 'survival'; roll: SurvivalRoll; survived?: boolean; working: readonly RollStep[] }
  | { type: 'reincarnated'; race: string; age: number }
  | { type: 'paused'; age: number; reason: string }
  | { type: 'resumed'; age: number; next: Day }
  | { type: 'linked'; relation: Relation; name: string; linked: boolean }
  /** A character joins a house, or their house changes. If `peril` is null, they have left it. */
  | { type: 'housed'; name: string; peril: Peril | null }
  /** `married` and `born` are recorded only for the weddings and births that a house's dice bring about. */
  | { type: 'married'; name: string }
  | { type: 'born'; parents: readonly string[] }
  | { type: 'diedOfAge'; age: number; overcome?: boolean; lineIfRaised?: number }
  | { type: 'raised'; age: number }
  | {
      type: 'edited';
      field: 'name' | 'class' | 'race' | 'age' | 'potions' | 'kind' | 'tags';
      from: string | number;
      to: string | number;
    }
  | { type: 'redated'; from: CalendarDate; to: CalendarDate; age: number }
  | { type: 'rescored'; before: Scores; after: Scores; working?: readonly RollStep[] }
  /** `newPlayer` does not say who the player is, so that no event holds a user's id. */
  | { type: 'newPlayer' | 'left' | 'imported' }
  /** Takes the place of old events that were dropped to keep the history within its size limit. */
  | { type: 'summed'; count: number }
  | { type: 'auto'; on: boolean }
  | { type: 'moved'; party: string; age?: number }
  | { type: 'shown'; seal?: string }
  /** `action` is missing if the table may not know what was undone. */
  | { type: 'undone'; action?: Action }
  | ({ type: 'legacy' } & LegacyEvent)
  | DeathAgeFact
  | FateCheckFact
>;

/** The rolls that a house makes. They are secret, because they give away future events. */
type HouseRollFact = Readonly<
  /** A house's dice set the day of a future event. `on` is missing if they rolled for peril and no death is to come. */
  | { type: 'foreseen'; of: PendingEventKind; on?: Day; working: readonly RollStep[] }
  /** The rolls for the name of a spouse or a child whom a house created, and for a spouse's age. */
  | { type: 'drawn'; working: readonly RollStep[] }
  | { type: 'forgone'; of: PendingEventKind; why: 'age' | 'hearth' | 'limit' }
>;

/** What only the GMs may learn. */
export type SecretFact =
  | SecretDeathAgeFact
  | HouseRollFact
  | { readonly type: 'noted'; readonly note: string }
  | ({ readonly type: 'legacySecret' } & LegacyEvent);

export type EventDetails = PublicFact | SecretFact;

/** One entry in a character's history. `hidden` marks an event that the players were not told of. */
export type LifeEvent = EventDetails & { readonly day: Day; readonly hidden?: true };
export type PublicEvent = PublicFact & { readonly day: Day; readonly hidden?: never };

export type EventOf<Type extends LifeEvent['type']> = Extract<LifeEvent, { type: Type }>;

export interface News<Event extends LifeEvent = LifeEvent> {
  readonly id: string;
  readonly name: string;
  readonly event: Event;
  /** The player in a `newPlayer` event. It is only for the announcement, and is not stored. */
  readonly newPlayer?: Pick<Character, 'player' | 'playerLabel'>;
  /** Whether this is the death of a character whom a house's dice created. It is only for the announcement. */
  readonly isOfNewcomer?: boolean;
}

export function rollStepsOf(event: LifeEvent): readonly RollStep[] {
  return ('working' in event && event.working) || [];
}

export function lastNewsPerCharacter(news: readonly News[]): News[] {
  return [...new Map(news.map((item) => [item.id, item])).values()];
}

export function diceInNews(news: readonly Pick<News, 'event'>[]): DiceRoll[] {
  return news.flatMap(({ event }) => diceInSteps(rollStepsOf(event)));
}

/** What one change did to one character. */
export interface HistoryRecord<Event extends LifeEvent = LifeEvent> {
  readonly character: string;
  /** Who made the change. It is null once they have left the campaign. */
  readonly actor: UserId | null;
  readonly undone: boolean;
  readonly events: readonly Event[];
}
