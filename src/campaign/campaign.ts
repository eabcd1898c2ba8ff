import type { Calendar, Day, DayOfYear } from '../calendar/calendar.js';
import type { Step } from '../dice/roller.js';
import type { Ruleset } from '../rules/ruleset.js';
import type { Character, UserId } from './character.js';

/** The campaign as the table knows it. */
export interface World {
  readonly id: number;
  readonly name: string;
  readonly today: Day;
  readonly calendar: Calendar;
  readonly ruleset: Ruleset;
}

export interface Campaign extends World {
  readonly server: string;
  /** Null in the terminal, which has no channels. */
  readonly channel: string | null;
  /** Of the campaigns in one channel, the one with the highest claim has it. */
  readonly claim: number;
  readonly gms: readonly UserId[];
  /** The private key that every tracked roll comes from. */
  readonly key: string;
  readonly struck: readonly DayOfYear[];
  /** The ids of removed characters. A new namesake gets another id, and so other dice. */
  readonly retired: readonly string[];
  /** In name order. */
  readonly characters: readonly Character[];
}

/** A campaign that has no place and no GM yet. */
export type Unplaced = Omit<Campaign, 'id' | 'server' | 'channel' | 'claim' | 'gms'>;

export const ENTRY_KINDS = [
  'added',
  'aged',
  'line',
  'check',
  'magic',
  'died',
  'raised',
  'edited',
  'removed',
  'sealed',
  'revealed',
  'fate',
  'undone',
] as const;

/** One line of a character's history. A `fate` entry is for the GMs alone. */
export interface Entry {
  readonly day: Day;
  readonly kind: (typeof ENTRY_KINDS)[number];
  /** Reads on from the character's name: "turns 41". */
  readonly text: string;
  readonly working?: readonly Step[];
  readonly seal?: string;
  readonly opening?: string;
  /** Made while the character was hidden. */
  readonly hidden?: boolean;
}

export interface Happening {
  readonly id: string;
  readonly name: string;
  readonly entry: Entry;
}

/** What a command did. The store makes it one transaction and one undo step. */
export interface Change {
  readonly campaign: Campaign;
  readonly happenings: readonly Happening[];
  /** Names the change when it is undone. */
  readonly summary: string;
  /** The table was told nothing of it. */
  readonly secret: boolean;
}

/** Whether an entry belongs in a reply to the table; or, `inPrivate`, in one to a GM about a hidden character. */
export function isShown(entry: Entry, inPrivate: boolean): boolean {
  return entry.kind !== 'fate' && (inPrivate || !entry.hidden);
}

export function isGm(campaign: Campaign, user: UserId): boolean {
  return campaign.gms.includes(user);
}

/** A change to the campaign's own settings, which leaves the characters alone. */
export function settingsChange(campaign: Campaign, summary: string, secret: boolean = false): Change {
  return { campaign, happenings: [], summary, secret };
}
