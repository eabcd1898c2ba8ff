import type { CalendarDate, Day, DayOfYear } from '../calendar/calendar.js';
import { refuse } from '../common/index.js';
import type { AgedScores } from '../rules/aged-scores.js';
import type { Peril, PerilStage } from '../rules/houses.js';
import type { Potions } from '../rules/magic.js';
import type { Mortality } from './mortality/state.js';

/** A house is just the characters who have the same `founder`, so a hidden house leaves no public trace. */
export interface Membership {
  readonly founder: string;
  readonly name: string;
  readonly peril: Peril;
  /** The member is the founder or a descendant, and did not marry in. */
  readonly isOfBlood: boolean;
}

/** The future events that a house's dice have rolled for a member. They are secret. */
export interface PendingEvents {
  /** The id of the spouse that a blood member lives with. */
  readonly partner: string | null;
  /** The day of the wedding, or `missed` if the member lost their chance. They get another only if widowed. */
  readonly match: Day | 'missed' | null;
  readonly child: Day | null;
  readonly peril: Day | null;
  readonly perilsRolled: readonly PerilStage[];
}

export const NOTHING_PENDING: PendingEvents = {
  partner: null,
  match: null,
  child: null,
  peril: null,
  perilsRolled: [],
};

export type UserId = string;

/** The date that age is counted from, in place of the birth, after a pause, ageing by days or a reincarnation. */
export interface AgeingDate extends CalendarDate {
  /** The day on which this date was set. From then on, the years lived never count as fewer than `lived`. */
  readonly since: Day;
  readonly lived: number;
}

/** Everything that is needed to work out an age. Only `lifetime.ts` does arithmetic on it. */
export interface Lifetime {
  readonly birthYear: number;
  readonly birthday: DayOfYear;
  /** The years that magic has added, or taken off. */
  readonly magicYears: number;
  readonly ageing: AgeingDate | null;
  readonly pausedOn: Day | null;
}

export type Relation = 'parents' | 'spouses';

export interface Death {
  readonly day: Day;
  readonly age: number;
  readonly cause: string;
  readonly ofAge: boolean;
  /** An attempt to raise the character from the dead has failed, so another needs a GM to give `force:true`. */
  readonly final?: boolean;
  readonly hidden?: boolean;
}

/** A death or a pause that is over. `reborn` is a death that ended in a new body. */
export interface PastDeathOrPause {
  readonly type: 'dead' | 'reborn' | 'paused';
  readonly from: Day;
  readonly to: Day;
  readonly cause: string;
  /** The race of the body that a reincarnation replaced, and the lifespan that it had. */
  readonly body?: { readonly race: string; readonly lifespan: string };
  /** The death or the pause began or ended while the character was hidden. */
  readonly hidden?: boolean;
}

interface Wedding {
  readonly spouse: string;
  readonly day: Day;
  /** One of the two spouses was hidden on the day of the wedding. */
  readonly hidden?: boolean;
}

export const KINDS = ['pc', 'henchman', 'npc'] as const;
export type Kind = (typeof KINDS)[number];

export function byKind(a: { readonly kind: Kind }, b: { readonly kind: Kind }): number {
  return KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind);
}

/** A character as they are stored. `character-fields.ts` says which fields the players may see. */
export interface Character extends Lifetime, AgedScores {
  readonly id: string;
  readonly name: string;
  /** Who plays the character. It is null for one that the GM runs. */
  readonly player: UserId | null;
  /** The player's name as a roster gave it. `/roster link` uses it to find that player's characters. */
  readonly playerLabel: string | null;
  readonly hidden: boolean;
  /** The id of the clock that the character lives by. */
  readonly party: string;
  readonly kind: Kind;
  readonly tags: readonly string[];
  readonly note: string;
  /** Whether the bot rolls the character's checks automatically. Null means yes for an NPC, and no for anyone else. */
  readonly auto: boolean | null;
  readonly race: string;
  /** The race whose lifespan the character uses, if the rules have no lifespan for their own race. */
  readonly livesAs: string | null;
  readonly classes: readonly string[];
  readonly potions: Potions;
  readonly death: Death | null;
  readonly pauseReason: string;
  /** The present pause began while the character was hidden. */
  readonly pauseHidden: boolean;
  readonly interludes: readonly PastDeathOrPause[];
  /** The ids of the character's parents. The id of one who has since been removed is ignored. */
  readonly parents: readonly string[];
  readonly spouses: readonly string[];
  /** The marriages whose day is known. */
  readonly weddings: readonly Wedding[];
  readonly house: Membership | null;
  readonly prospects: PendingEvents | null;
  readonly mortality: Mortality;
  /** How many rolls of each kind have been made. The count seeds the next roll. */
  readonly rolls: Readonly<Record<string, number>>;
}

export function isNpc({ kind, player }: Pick<Character, 'kind' | 'player'>): boolean {
  return kind === 'npc' && player === null;
}

export function isAuto({ auto, kind }: Pick<Character, 'auto' | 'kind'>): boolean {
  return auto ?? kind === 'npc';
}

/** Whether an advance stops when this character has a check due or dies. */
export function stopsClock(character: Pick<Character, 'auto' | 'kind' | 'hidden'>): boolean {
  return !character.hidden && !isAuto(character);
}

/** The user id that history records for what a running clock did. */
export const RUNNING_CLOCK_USER: UserId = 'The running clock';

/** The last day on which the character's ageing stopped, restarted or shifted. No death or move can be earlier. */
export function lastAgeingInterruptionOf({ pausedOn, ageing, interludes }: Character): Day {
  return Math.max(...[pausedOn, ageing?.since, interludes.at(-1)?.to].map((day) => day ?? Number.NEGATIVE_INFINITY));
}

export function isAgeing({ death, pausedOn }: Pick<Character, 'death' | 'pausedOn'>): boolean {
  return death === null && pausedOn === null;
}

export function ensureAlive({ name, death }: Character): void {
  if (death) refuse(`${name} is already dead.`);
}
