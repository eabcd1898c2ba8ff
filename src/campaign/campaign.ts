import { randomBytes } from 'node:crypto';
import type { Calendar, Day, DayOfYear } from '../calendar/calendar.js';
import type { Race, Ruleset } from '../rules/ruleset.js';
import type { Character, UserId } from './character.js';
import type { Party, RunningClock } from './clocks.js';
import type { Reminder } from './reminders.js';

/** A campaign's name, clock, calendar and rules. None of it is secret. */
export interface World {
  readonly id: number;
  readonly name: string;
  /** The main clock's date. */
  readonly today: Day;
  readonly parties: readonly Party[];
  readonly calendar: Calendar;
  readonly ruleset: Ruleset;
}

/** The whole of a campaign, secrets and all. It is never changed in place. */
export interface Campaign extends World {
  /** Changes with every write. It is the optimistic lock, and the key of the cached cast. */
  readonly revision: string;
  readonly server: string;
  /** The channel that the table plays in. It is null in the terminal, which has no channels. */
  readonly channel: string | null;
  /** Of the campaigns in one channel, the one with the highest claim has it. */
  readonly claim: number;
  readonly gms: readonly UserId[];
  /** The private key that every tracked roll comes from. */
  readonly key: string;
  /** Only GMs may use magic or edit scores. */
  readonly locked: boolean;
  /** The main clock is the world's date, and brings along every party that is behind it. */
  readonly together: boolean;
  readonly struck: readonly DayOfYear[];
  readonly reminders: readonly Reminder[];
  /** The latest reminders that fired once and are over. They come due again if their clock goes back. */
  readonly pastReminders: readonly Reminder[];
  /** The clocks that run by themselves, by id. */
  readonly running: Readonly<Record<string, RunningClock>>;
  /** The date that each clock was advancing to, if the table saw that advance stop short of it. */
  readonly unreachedTargets: Readonly<Record<string, Day>>;
  /** The ids of removed characters. A new namesake gets another id, and so other dice. */
  readonly retired: readonly string[];
  /** Everyone in the campaign, hidden or dead too, in name order. */
  readonly characters: readonly Character[];
}

/** A campaign that has no place and no GM yet. */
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

/** A campaign as it starts: with nobody in it, and a fresh key for its dice. */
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
