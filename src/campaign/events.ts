import type { CalendarDate, Day, DayOfYear } from '../calendar/calendar.js';
import type { Throw } from '../dice/roller.js';
import type { Peril, Prospect } from '../rules/houses.js';
import type { CategoryKey } from '../rules/ruleset.js';
import type { Scores } from '../rules/scores.js';
import type { SurvivalRoll } from '../rules/survival.js';
import { diceOf, type Step } from '../rules/working.js';
import type { Character, UserId } from './character.js';
import type { Relation } from './family.js';
import type { DeathAgeFact, SecretDeathAgeFact } from './mortality/death-age.js';
import type { FateCheckFact } from './mortality/fate-checks.js';

/** What a change was, to name it in the log and when it is undone. */
export type Action = PlainAction | TakeBackAction;

/** The taking back of an old change. `of` is missing if the table may not know it, or if it was a take-back too. */
interface TakeBackAction {
  readonly type: 'takeBack';
  readonly of?: PlainAction;
}

export type PlainAction =
  | {
      readonly type:
        | 'add'
        | 'edit'
        | 'remove'
        | 'death'
        | 'raise'
        | 'check'
        | 'setCheck'
        | 'setFate'
        | 'reveal'
        | 'tellAge'
        | 'tellDay'
        | 'addParty'
        | 'editParty'
        | 'removeParty'
        | 'remind'
        | 'unremind'
        | 'pause'
        | 'resume'
        | 'reincarnate'
        | 'birth'
        | 'family'
        | 'house';
      readonly name: string;
    }
  /** `names` holds the first few of the `count`. */
  | { readonly type: 'magic'; readonly cause: string; readonly names: readonly string[]; readonly count: number }
  | { readonly type: 'advance' | 'back'; readonly from: Day; readonly to: Day; readonly party?: string }
  /** `name` is the party's. `who` names those who moved, as far as the action's audience knows them. */
  | { readonly type: 'move'; readonly name: string; readonly who?: string }
  /** Days with no news, on clocks that run by themselves. `days` is the most that passed on any one of them. */
  | { readonly type: 'quietDays'; readonly days: number; readonly daysByClock?: Readonly<Record<string, number>> }
  | { readonly type: 'strike' | 'restore'; readonly day: DayOfYear }
  | { readonly type: 'rules' | 'roster' | 'link' | 'advanceAll' | 'running' | 'settings' | 'appointGm' | 'removeGm' }
  /** An action from format 1, which stored only a description. */
  | { readonly type: 'legacy'; readonly text: string; readonly isAdvance?: boolean };

/** An event from format 1, which stored a sentence that follows the character's name. The upgrade adds the rest. */
interface Sentence {
  readonly text: string;
  readonly working?: readonly Step[];
  readonly seal?: string;
  readonly opening?: string;
  readonly tellsFate: boolean;
  readonly isCheck: boolean;
  readonly priority: Priority;
}

/** How long a full history keeps an event. Routine events are dropped first, and landmarks never. */
export type Priority = 'routine' | 'normal' | 'landmark';

/** What the table may learn of a visible character. */
export type PublicFact = Readonly<
  /** A character enters play. A child has no `category`. */
  | { type: 'joined'; age: number; category?: CategoryKey; birthday: DayOfYear; working: readonly Step[] }
  /** The scores on joining. `after` is missing if they came already adjusted; `byTheBook` is what age has done so far. */
  | { type: 'scored'; given: Scores; after?: Scores; byTheBook: Scores }
  /** `to` is the new category, if there is one. `before` and `after` hold the scores that moved. */
  | { type: 'aged'; to?: CategoryKey; age: number; lived: number; before: Scores; after: Scores }
  | {
      type: 'magic';
      cause: string;
      from: number;
      to: number;
      days?: number;
      years?: number;
      backfired: boolean;
      working: readonly Step[];
    }
  /** `on` is the day, if it was before the one on which it was recorded. */
  | { type: 'died'; age: number; cause: string; on?: Day; working?: readonly Step[] }
  /** `survived` is missing where there was no Constitution to roll against. */
  | { type: 'survival'; roll: SurvivalRoll; survived?: boolean; working: readonly Step[] }
  | { type: 'reincarnated'; race: string; age: number }
  | { type: 'paused'; age: number; reason: string }
  | { type: 'resumed'; age: number; next: Day }
  | { type: 'linked'; relation: Relation; name: string; linked: boolean }
  /** A member joins a house, or it has a new name or peril. With no `peril`, they leave it or it stops. */
  | { type: 'housed'; name: string; peril: Peril | null }
  /** A wedding and a birth by a house's dice. */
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
  | { type: 'rescored'; before: Scores; after: Scores; working?: readonly Step[] }
  /** `newPlayer` names nobody, so that a user's id is never inside an event. */
  | { type: 'newPlayer' | 'left' | 'imported' }
  /** Stands for old events that were dropped to keep the campaign within its size. */
  | { type: 'summed'; count: number }
  | { type: 'auto'; on: boolean }
  | { type: 'moved'; party: string; age?: number }
  | { type: 'shown'; seal?: string }
  /** `action` is missing if the table may not know what was undone. */
  | { type: 'undone'; action?: Action }
  | ({ type: 'legacy' } & Sentence)
  | DeathAgeFact
  | FateCheckFact
>;

/** A house's dice, which foretell. */
type HouseDice = Readonly<
  /** `on` is missing for a peril that passes them by, or is void. */
  | { type: 'foreseen'; of: Prospect; on?: Day; working: readonly Step[] }
  /** The dice that gave a newcomer their name and age. */
  | { type: 'drawn'; working: readonly Step[] }
  | { type: 'forgone'; of: Prospect; why: 'age' | 'hearth' | 'limit' }
>;

/** What only the GMs may learn. */
export type SecretFact =
  | SecretDeathAgeFact
  | HouseDice
  | { readonly type: 'noted'; readonly note: string }
  | ({ readonly type: 'legacySecret' } & Sentence);

export type EventDetails = PublicFact | SecretFact;

/** One line of a character's history. `hidden` marks an event that the table was not told of. */
export type LifeEvent = EventDetails & { readonly day: Day; readonly hidden?: true };
export type PublicEvent = PublicFact & { readonly day: Day; readonly hidden?: never };

/** An event, and who it happened to. */
export interface News<Told extends LifeEvent = LifeEvent> {
  readonly id: string;
  readonly name: string;
  readonly event: Told;
  /** Who a `newPlayer` event is about. It is told once, and is not stored with the event. */
  readonly newPlayer?: Pick<Character, 'player' | 'playerLabel'>;
  /** The news is of the death of someone whom a house's dice brought in. This is not stored either. */
  readonly isOfNewcomer?: boolean;
}

export function workingOf(event: LifeEvent): readonly Step[] {
  return ('working' in event && event.working) || [];
}

/** One item for each character that the news is about. */
export function oneForEachCharacter(news: readonly News[]): News[] {
  return [...new Map(news.map((item) => [item.id, item])).values()];
}

/** The dice of some events, in the order rolled. */
export function diceIn(events: readonly LifeEvent[]): Throw[] {
  return events.flatMap((event) => diceOf(workingOf(event)));
}

/** What one change did to one character. */
export interface HistoryRecord<Told extends LifeEvent = LifeEvent> {
  readonly character: string;
  /** Who made the change. It is null once they have left the campaign. */
  readonly actor: UserId | null;
  readonly undone: boolean;
  readonly events: readonly Told[];
}
