import type { Day } from '../../calendar/calendar.js';
import { countOccurrencesUpTo, firedCountAfter, nextOccurrence, occurrencesUpTo } from '../../calendar/repeats.js';
import { LIMITS, refuse } from '../../common/index.js';
import { type Campaign, type Clock, isGm, type Reminder } from '../campaign.js';
import { characterById } from '../cast.js';
import { type Change, type ChangeBuilder, type Draft, type ReminderFiring, settingsChange } from '../change.js';
import type { UserId } from '../character.js';
import { keyedHex } from '../keyed-dice.js';
import { clockOf } from './clocks.js';

export type PublicReminderFiring = ReminderFiring & { readonly secret: false };

export const MAX_FIRINGS_LISTED = 100;

export function isPublicFiring(firing: ReminderFiring): firing is PublicReminderFiring {
  return !firing.secret;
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

export function remindersVisibleTo(campaign: Campaign, user: UserId | null): Reminder[] {
  const { calendar, reminders } = campaign;
  const known = reminders.filter(
    (reminder) => (user !== null && isGm(campaign, user)) || !isSecretReminder(campaign, reminder),
  );
  return known.sort((a, b) => nextOccurrence(calendar, a) - nextOccurrence(calendar, b));
}

/** Keeps the latest past reminders by date, so that one long advance keeps the same ones as many short ones. */
function latestPastReminders(campaign: Campaign, past: readonly Reminder[]): Reminder[] {
  const inOrder = past.toSorted((a, b) => a.first - b.first || a.id.localeCompare(b.id));
  return [false, true].flatMap((secret) =>
    inOrder.filter((reminder) => isSecretReminder(campaign, reminder) === secret).slice(-LIMITS.pastReminders),
  );
}

/** Fires the reminders in `due` up to the clock's date. Any that do not repeat then move to `pastReminders`. */
export function fireReminders(
  builder: ChangeBuilder,
  { id: clock, today: day }: Clock,
  due: readonly Reminder[] = remindersOfClock(builder.campaign, clock),
): void {
  const { campaign } = builder;
  const reminders: Reminder[] = [];
  const finished: Reminder[] = [];
  for (const reminder of campaign.reminders) {
    const fired = due.includes(reminder) ? firedCountAfter(campaign.calendar, reminder, day) : reminder.fired;
    if (fired === reminder.fired) {
      reminders.push(reminder);
      continue;
    }
    const { text, by } = reminder;
    const days = occurrencesUpTo(campaign.calendar, reminder, day, MAX_FIRINGS_LISTED);
    const secret = isSecretReminder(campaign, reminder);
    builder.fired.push({ text, by, clock, secret, days, ...countOccurrencesUpTo(campaign.calendar, reminder, day) });
    if (reminder.every) reminders.push({ ...reminder, fired });
    else finished.push(reminder);
  }
  builder.updateSettings({
    reminders,
    pastReminders: latestPastReminders(campaign, [...campaign.pastReminders, ...finished]),
  });
}

/** For the reminders that `isRewound` picks, forgets any firings after their clock's date, so that they fire again. */
export function rewindReminders(builder: ChangeBuilder, isRewound: (reminder: Reminder) => boolean): void {
  const { campaign } = builder;
  const todayFor = (reminder: Reminder): Day => clockOf(campaign, clockIdOf(campaign, reminder)).today;
  const repeating = campaign.reminders.map((reminder) => {
    if (!isRewound(reminder)) return reminder;
    const fired = firedCountAfter(campaign.calendar, { ...reminder, fired: 0 }, todayFor(reminder));
    return { ...reminder, fired: Math.min(fired, reminder.fired) };
  });
  const again = campaign.pastReminders.filter((reminder) => isRewound(reminder) && reminder.first > todayFor(reminder));
  const stillPast = campaign.pastReminders.filter((reminder) => !again.includes(reminder));
  builder.updateSettings({
    reminders: [...repeating, ...again],
    pastReminders: latestPastReminders(campaign, stillPast),
  });
}

type Reminders = Pick<Campaign, 'reminders' | 'pastReminders'>;

export function filterReminders({ reminders, pastReminders }: Reminders, keep: (each: Reminder) => boolean): Reminders {
  return { reminders: reminders.filter(keep), pastReminders: pastReminders.filter(keep) };
}

/** The reminders that follow any of these characters from clock to clock. */
export function remindersAttachedTo({ reminders }: Campaign, drafts: readonly Draft[]): Reminder[] {
  const ids = new Set(drafts.map(({ character }) => character.id));
  return reminders.filter(({ character }) => character !== null && ids.has(character));
}

/** Adds a reminder. Secret and public ones are counted separately, so that no refusal or id reveals a secret one. */
export function addReminder(campaign: Campaign, given: Omit<Reminder, 'id' | 'fired'>): [Change, Reminder] {
  const secret = isSecretReminder(campaign, given);
  const peers = campaign.reminders.filter((other) => isSecretReminder(campaign, other) === secret);
  if (peers.length >= LIMITS.reminders)
    refuse(
      `A campaign holds at most ${LIMITS.reminders} ${secret ? 'secret ' : ''}reminders. Make room with /remind remove.`,
    );
  const isByPlayer = given.by !== null && !isGm(campaign, given.by);
  if (isByPlayer && peers.filter(({ by }) => by === given.by).length >= LIMITS.remindersPerPlayer)
    refuse(`A player may have ${LIMITS.remindersPerPlayer} reminders. Make room with /remind remove.`);
  const idAt = (attempt: number): string =>
    `r${keyedHex(campaign, `reminder/${secret}/${attempt}/${given.first}/${given.text}`).slice(0, 6)}`;
  let attempt = 0;
  while ([...campaign.reminders, ...campaign.pastReminders].some(({ id }) => id === idAt(attempt))) attempt++;
  const reminder = { ...given, secret, id: idAt(attempt), fired: 0 };
  const reminders = [...campaign.reminders, reminder];
  return [settingsChange({ ...campaign, reminders }, { type: 'remind', name: given.text }, secret), reminder];
}

export function removeReminder(campaign: Campaign, reminder: Reminder): Change {
  const reminders = campaign.reminders.filter((other) => other !== reminder);
  const secret = isSecretReminder(campaign, reminder);
  return settingsChange({ ...campaign, reminders }, { type: 'unremind', name: reminder.text }, secret);
}
