import type { Day } from '../../calendar/calendar.js';
import { groupBy, refuse } from '../../common/index.js';
import type { Campaign, Reminder } from '../campaign.js';
import type { Character } from '../character.js';
import { todayOf } from '../lifetime.js';
import { clockIdOf } from '../time/reminders.js';
import { isChangeOfClocks } from './entry.js';
import { isClockRewound, type TakeBackPlan } from './log.js';
import type { ChangeArchive, CharacterVersions, PastChange, PastSettings } from './past-change.js';

/** The settings that decide how everyone's time passes. */
export type AgeingRules = Pick<Campaign, 'ruleset' | 'struck'>;

/** A character as they were just before the change numbered `start`, with the date and the rules at that time. */
export interface PastCharacter {
  readonly character: Character;
  readonly start: number;
  readonly day: Day;
  readonly rules: AgeingRules;
}

/** Everything that a take-back needs to read from the archive. */
export interface PastState {
  readonly change: PastChange;
  readonly bodies: ReadonlyMap<string, PastCharacter>;
  /** For each later change, by its number: the rules after it, and the versions of the characters that it changed. */
  readonly since: ReadonlyMap<number, { rules: AgeingRules; versions: ReadonlyMap<string, CharacterVersions> }>;
  /** One-off reminders that fired in the days being rewound, and have since been dropped from `pastReminders`. */
  readonly lostReminders: readonly Reminder[];
}

function pastCharacter(character: Character, start: number, settings: PastSettings): PastCharacter {
  const { ruleset, struck } = settings;
  return { character, start, day: todayOf(settings, character), rules: { ruleset, struck } };
}

/** Reads each character from the archive, as they were before the change that `starts` names for them. */
export function readPastState(
  campaign: Campaign,
  archive: ChangeArchive,
  plan: TakeBackPlan,
  starts: ReadonlyMap<string, number>,
): PastState {
  const earliest = Math.min(plan.target.id, ...starts.values());
  const advances = [plan.target, ...plan.later].filter(isChangeOfClocks).map(({ id }) => id);
  const cast = new Map(campaign.characters.map((each): [string, Character | null] => [each.id, each]));
  const startingAt = groupBy(starts.keys(), (id) => starts.get(id));
  const bodies = new Map<string, PastCharacter>();
  const since = new Map<number, { rules: AgeingRules; versions: Map<string, CharacterVersions> }>();
  const fired: Reminder[] = [];
  let found: PastChange | undefined;
  for (const change of archive.changes()) {
    if (change.id < earliest) break;
    if (change.id === plan.target.id) found = change;
    const replayed = change.characters.filter(({ id }) => change.id >= (starts.get(id) ?? Number.POSITIVE_INFINITY));
    for (const { id, before, after } of replayed) {
      cast.set(id, before);
      if (!before && after) bodies.set(id, pastCharacter(after, change.id + 1, change.after));
    }
    for (const id of startingAt.get(change.id) ?? []) {
      const character = cast.get(id);
      if (character) bodies.set(id, pastCharacter(character, change.id, change.before));
    }
    const { ruleset, struck, reminders } = change.after;
    const isAdvance = advances.includes(change.id);
    const versions = new Map(isAdvance ? [] : replayed.map((each) => [each.id, each]));
    since.set(change.id, { rules: { ruleset, struck }, versions });
    const remaining = new Set(reminders.map(({ id }) => id));
    if (isAdvance) fired.push(...change.before.reminders.filter(({ id }) => !remaining.has(id)));
  }
  if (!found || [...starts].some(([id, start]) => !bodies.has(id) || !since.has(start))) {
    refuse('That change is too old to take back.');
  }
  const kept = new Set([...campaign.reminders, ...campaign.pastReminders].map(({ id }) => id));
  const lostReminders = fired.filter((each) => !kept.has(each.id) && isClockRewound(plan, clockIdOf(campaign, each)));
  return { change: found, bodies, since, lostReminders };
}
