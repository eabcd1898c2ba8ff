import { randomBytes } from 'node:crypto';
import type { Duration } from '../calendar/arithmetic.js';
import type { Calendar, Day, DayOfYear } from '../calendar/calendar.js';
import type { RealTimeSchedule } from '../calendar/real-time.js';
import type { Recurrence } from '../calendar/repeats.js';
import type { Race, Ruleset } from '../rules/ruleset.js';
import type { Character, UserId } from './character.js';

/** A date that some of the characters live by. Each party has a clock, and the rest use the main clock. */
export interface Clock {
  readonly id: string;
  readonly name: string;
  readonly today: Day;
}

export interface Party extends Clock {
  /** The party's own channel. It is null if the party's news goes to the campaign's channel. */
  readonly channel: string | null;
  readonly claim: number;
}

/** The settings of a running clock. When it next moves is stored outside the campaign, so no undo rewinds that. */
export interface RunningClock extends RealTimeSchedule {
  readonly by: Duration;
}

export interface Reminder extends Recurrence {
  readonly id: string;
  readonly text: string;
  /** Who set the reminder. Only older data has null here, and it means that this person has left the campaign. */
  readonly by: UserId | null;
  /** The id of the reminder's clock. If `character` is set, that character's clock is used instead. */
  readonly party: string;
  readonly character: string | null;
  readonly secret: boolean;
  readonly stops: boolean;
}

/** A campaign's name, clock, calendar and rules. None of it is secret. */
export interface World {
  readonly id: number;
  readonly name: string;
  readonly today: Day;
  readonly parties: readonly Party[];
  readonly calendar: Calendar;
  readonly ruleset: Ruleset;
}

/** The whole of a campaign, secrets and all. It is never changed in place. */
export interface Campaign extends World {
  /** Changes with every write. A save uses it to detect another writer, and the store caches the cast under it. */
  readonly revision: string;
  readonly server: string;
  /** The channel that the table plays in. It is null in the terminal, which has no channels. */
  readonly channel: string | null;
  /** Orders the claims to a channel. If several campaigns name one, the highest number, which is the latest, wins. */
  readonly claim: number;
  readonly gms: readonly UserId[];
  /** The secret that seeds the rolls that the campaign stores, so that repeating one gives the same result. */
  readonly key: string;
  readonly locked: boolean;
  /** If this is on, a party that is behind the main clock is advanced to catch up with it. */
  readonly together: boolean;
  /** The days of the year on which no fated death happens. */
  readonly struck: readonly DayOfYear[];
  readonly reminders: readonly Reminder[];
  /** The one-off reminders that fired most recently. They are kept so that they can fire again if a clock goes back. */
  readonly pastReminders: readonly Reminder[];
  readonly running: Readonly<Record<string, RunningClock>>;
  /** For each clock whose last advance stopped short, the date that it was heading for. */
  readonly unreachedTargets: Readonly<Record<string, Day>>;
  /** The ids of removed characters. A new character with the same name gets another id, and so other dice. */
  readonly retired: readonly string[];
  /** Everyone in the campaign, hidden or dead too, in name order. */
  readonly characters: readonly Character[];
}

/** A campaign before it has been given a server, a channel and a GM. */
export type NewCampaign = Omit<Campaign, 'id' | 'revision' | 'server' | 'channel' | 'claim' | 'gms'>;

export function isGm({ gms }: Pick<Campaign, 'gms'>, user: UserId): boolean {
  return gms.includes(user);
}

export function raceOf(
  { ruleset }: Pick<World, 'ruleset'>,
  { race, livesAs }: Pick<Character, 'race' | 'livesAs'>,
): Race {
  return ruleset.raceNames.get(livesAs ?? race).livesAs;
}

export function emptyCampaign(world: Omit<World, 'id' | 'parties'>): NewCampaign {
  return {
    ...world,
    key: randomBytes(32).toString('hex'),
    locked: false,
    together: false,
    struck: [],
    retired: [],
    characters: [],
    parties: [],
    reminders: [],
    pastReminders: [],
    running: {},
    unreachedTargets: {},
  };
}
