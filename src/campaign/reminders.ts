import { addDuration, type Duration } from '../calendar/arithmetic.js';
import type { Calendar, Day } from '../calendar/calendar.js';
import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';
import { type Campaign, isGm } from './campaign.js';
import { characterById } from './cast.js';
import { type Change, type ChangeBuilder, type Draft, settingsChange } from './change.js';
import type { UserId } from './character.js';
import { clockOf } from './clocks.js';
import { keyedHex } from './keyed-dice.js';

export interface Reminder {
  readonly id: string;
  readonly text: string;
  /** Who set the reminder. It is null in older data, where they have since left the campaign. */
  readonly by: UserId | null;
  /** The clock that it is on, unless it follows a character. */
  readonly party: string;
  readonly character: string | null;
  readonly first: Day;
  readonly every: Duration | null;
  /**
   * How often the reminder has fired. Repeats are counted from the first, so that the 31st does not drift to the 28th.
   */
  readonly fired: number;
  readonly secret: boolean;
  readonly stops: boolean;
}

/** All the times that one reminder fired in one stride. */
export interface Firing extends Pick<Reminder, 'text' | 'by' | 'secret'> {
  readonly clock: string;
  readonly count: number;
  /** The days of the first hundred firings. */
  readonly days: readonly Day[];
  readonly last: Day;
}

export type PublicFiring = Firing & { readonly secret: false };

export const MOST_FIRINGS_LISTED = 100;

export function isPublicFiring(firing: Firing): firing is PublicFiring {
  return !firing.secret;
}

function dayOfOccurrence(calendar: Calendar, { first, every }: Reminder, index: number): Day {
  if (!every) return index === 0 ? first : Number.POSITIVE_INFINITY;
  const { years, months, days } = every;
  if (years === 0 && months === 0) return first + days * index;
  return addDuration(calendar, first, { years: years * index, months: months * index, days: days * index });
}

export function nextFiring(calendar: Calendar, reminder: Reminder): Day {
  return dayOfOccurrence(calendar, reminder, reminder.fired);
}

/** Whether a reminder is secret. One that follows a hidden character is secret for as long as they are hidden. */
export function isSecretReminder(
  campaign: Campaign,
  { secret, character }: Pick<Reminder, 'secret' | 'character'>,
): boolean {
  return secret || (character !== null && characterById(campaign, character)?.hidden === true);
}

export function clockIdOf(campaign: Campaign, { party, character }: Reminder): string {
  return (character !== null && characterById(campaign, character)?.party) || party;
}

export function remindersOfClock(campaign: Campaign, clock: string): Reminder[] {
  return campaign.reminders.filter((reminder) => clockIdOf(campaign, reminder) === clock);
}

/** The reminders that a user may know of, soonest first. */
export function remindersKnownTo(campaign: Campaign, user: UserId | null): Reminder[] {
  const { calendar, reminders } = campaign;
  const known = reminders.filter(
    (reminder) => (user !== null && isGm(campaign, user)) || !isSecretReminder(campaign, reminder),
  );
  return known.sort((a, b) => nextFiring(calendar, a) - nextFiring(calendar, b));
}

/** How many times a reminder falls on or before a day. It is a binary search, so a long stride costs little more. */
function countOccurrencesUpTo(calendar: Calendar, reminder: Reminder, day: Day): number {
  const isPast = (count: number): boolean => dayOfOccurrence(calendar, reminder, count - 1) <= day;
  let count = reminder.fired;
  let leap = 1;
  while (isPast(count + leap)) {
    count += leap;
    leap *= 2;
  }
  while (leap > 1) {
    leap /= 2;
    if (isPast(count + leap)) count += leap;
  }
  return count;
}

function firingOf(campaign: Campaign, reminder: Reminder, clock: string, count: number): Firing {
  const dayOf = (index: number): Day => dayOfOccurrence(campaign.calendar, reminder, reminder.fired + index);
  const days = Array.from({ length: Math.min(count, MOST_FIRINGS_LISTED) }, (_, index) => dayOf(index));
  const { text, by } = reminder;
  return { text, by, clock, secret: isSecretReminder(campaign, reminder), count, days, last: dayOf(count - 1) };
}

/** The past reminders that are worth keeping. They go by date, so that the strides which fired them do not matter. */
function latestOf(campaign: Campaign, past: readonly Reminder[]): Reminder[] {
  const inOrder = past.toSorted((a, b) => a.first - b.first || a.id.localeCompare(b.id));
  return [false, true].flatMap((secret) =>
    inOrder.filter((reminder) => isSecretReminder(campaign, reminder) === secret).slice(-LIMITS.pastReminders),
  );
}

/** Fires these reminders up to a day, as news of a clock. One that does not repeat is then past. */
export function fireReminders(builder: ChangeBuilder, due: readonly Reminder[], clock: string, day: Day): void {
  const { campaign } = builder;
  const reminders: Reminder[] = [];
  const over: Reminder[] = [];
  for (const reminder of campaign.reminders) {
    const fired = due.includes(reminder) ? countOccurrencesUpTo(campaign.calendar, reminder, day) : reminder.fired;
    if (fired === reminder.fired) {
      reminders.push(reminder);
      continue;
    }
    builder.addFiring(firingOf(campaign, reminder, clock, fired - reminder.fired));
    if (reminder.every) reminders.push({ ...reminder, fired });
    else over.push(reminder);
  }
  builder.updateSettings({ reminders, pastReminders: latestOf(campaign, [...campaign.pastReminders, ...over]) });
}

/** Makes reminders come due again, wherever they fired after the date that their clock now shows. */
export function rewindReminders(builder: ChangeBuilder, isRewound: (reminder: Reminder) => boolean): void {
  const { campaign } = builder;
  const todayFor = (reminder: Reminder): Day => clockOf(campaign, clockIdOf(campaign, reminder)).today;
  const repeating = campaign.reminders.map((reminder) => {
    if (!isRewound(reminder)) return reminder;
    const fired = countOccurrencesUpTo(campaign.calendar, { ...reminder, fired: 0 }, todayFor(reminder));
    return { ...reminder, fired: Math.min(fired, reminder.fired) };
  });
  const again = campaign.pastReminders.filter((reminder) => isRewound(reminder) && reminder.first > todayFor(reminder));
  builder.updateSettings({
    reminders: [...repeating, ...again],
    pastReminders: latestOf(
      campaign,
      campaign.pastReminders.filter((reminder) => !again.includes(reminder)),
    ),
  });
}

type Reminders = Pick<Campaign, 'reminders' | 'pastReminders'>;

/** The settings with the same change made to the reminders that are to come, and to those that are past. */
export function mapReminders(
  { reminders, pastReminders }: Reminders,
  change: (reminders: readonly Reminder[]) => readonly Reminder[],
): Reminders {
  return { reminders: change(reminders), pastReminders: change(pastReminders) };
}

/** The reminders that follow any of these characters from clock to clock. */
export function remindersOn({ reminders }: Campaign, drafts: readonly Draft[]): Reminder[] {
  const ids = new Set(drafts.map(({ character }) => character.id));
  return reminders.filter(({ character }) => character !== null && ids.has(character));
}

/** Secret and public reminders are counted and named apart, so that neither a refusal nor an id tells of a secret one. */
export function addReminder(campaign: Campaign, given: Omit<Reminder, 'id' | 'fired'>): [Change, Reminder] {
  const secret = isSecretReminder(campaign, given);
  const peers = campaign.reminders.filter((other) => isSecretReminder(campaign, other) === secret);
  if (peers.length >= LIMITS.reminders)
    refuse(
      `A campaign holds at most ${LIMITS.reminders} ${secret ? 'secret ' : ''}reminders. Make room with /remind remove.`,
    );
  if (
    given.by !== null &&
    !isGm(campaign, given.by) &&
    peers.filter(({ by }) => by === given.by).length >= LIMITS.remindersPerPlayer
  ) {
    refuse(`A player may have ${LIMITS.remindersPerPlayer} reminders. Make room with /remind remove.`);
  }
  const idAt = (attempt: number): string =>
    `r${keyedHex(campaign, `reminder/${secret}/${attempt}/${given.first}/${given.text}`).slice(0, 6)}`;
  let attempt = 0;
  while ([...campaign.reminders, ...campaign.pastReminders].some(({ id }) => id === idAt(attempt))) attempt++;
  const reminder = { ...given, secret, id: idAt(attempt), fired: 0 };
  return [
    settingsChange(
      { ...campaign, reminders: [...campaign.reminders, reminder] },
      { type: 'remind', name: given.text },
      secret,
    ),
    reminder,
  ];
}

export function removeReminder(campaign: Campaign, reminder: Reminder): Change {
  const reminders = campaign.reminders.filter((other) => other !== reminder);
  return settingsChange(
    { ...campaign, reminders },
    { type: 'unremind', name: reminder.text },
    isSecretReminder(campaign, reminder),
  );
}
