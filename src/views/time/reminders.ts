import { addYears } from '../../calendar/arithmetic.js';
import { type Calendar, dateOf } from '../../calendar/calendar.js';
import { dateJson, formatDate, formatDayOfYear } from '../../calendar/format.js';
import { yearsBetweenOccurrences } from '../../calendar/named-days.js';
import { describeRepeat, nextOccurrence } from '../../calendar/repeats.js';
import type { Campaign, Reminder, World } from '../../campaign/campaign.js';
import { characterById } from '../../campaign/cast.js';
import type { ReminderFiring } from '../../campaign/change.js';
import { tableView } from '../../campaign/table-view.js';
import { clockOf, sharedClockOrMain } from '../../campaign/time/clocks.js';
import { clockIdOf, isSecretReminder, MAX_FIRINGS_LISTED } from '../../campaign/time/reminders.js';
import { compact, formatNumber } from '../../common/index.js';
import { type Block, bold, code, type Line, notes, type PublicReply, type SecretReply } from '../../reply.js';
import { publicReply, secretReply } from '../replies.js';

export function reminderJson({ calendar }: World, reminder: Reminder): object {
  return { id: reminder.id, text: reminder.text, date: dateJson(calendar, nextOccurrence(calendar, reminder)) };
}

export function firingsJson({ calendar }: World, fired: readonly ReminderFiring[]): object[] {
  return fired
    .flatMap(({ text, days }) => days.map((day) => ({ text, day })))
    .sort((a, b) => a.day - b.day)
    .slice(0, MAX_FIRINGS_LISTED)
    .map(({ text, day }) => ({ text, date: dateJson(calendar, day) }));
}

function reminderLine(campaign: Campaign, reminder: Reminder): Line {
  const { calendar, parties } = campaign;
  const { id, text, every, character, stops } = reminder;
  const whose =
    character === null
      ? parties.length > 0 && clockOf(campaign, reminder.party).name
      : characterById(campaign, character)?.name;
  const more = compact([
    every && `every ${describeRepeat(every)}`,
    whose && `for ${whose}`,
    stops && 'stops the clock',
  ]);
  return [
    `${formatDate(calendar, nextOccurrence(calendar, reminder))}: `,
    bold(text),
    more.length > 0 ? ` (${more.join(', ')}) · id ` : ' · id ',
    code(id),
  ];
}

/** A note for a yearly reminder on a leap day, which fires on another day in the years that lack it. */
export function leapDayNote(calendar: Calendar, { first, every }: Reminder): Block[] {
  if (!every || !('years' in every) || every.years === 0 || every.months + every.days > 0) return [];
  const date = dateOf(calendar, first);
  const years = yearsBetweenOccurrences(calendar, date);
  if (every.years % years === 0) return [];
  const [own, other] = [date, dateOf(calendar, addYears(calendar, first, every.years))].map((day) =>
    formatDayOfYear(calendar, day),
  );
  return notes(
    `In a year with no ${own}, this fires on ${other}. For ${own} alone, set it with every:${formatNumber(years)} years.`,
  );
}

export function remindersReply(
  campaign: Campaign,
  title: string,
  reminders: readonly Reminder[],
): PublicReply | SecretReply {
  const lines =
    reminders.length > 0 ? reminders.map((each) => reminderLine(campaign, each)) : notes('Set one with /remind add.');
  if (reminders.some((each) => isSecretReminder(campaign, each)))
    return secretReply(campaign, `${title}, for GMs only`, lines);
  const clocks = reminders.map((each) => ({ party: clockIdOf(campaign, each) }));
  return publicReply(tableView(campaign, sharedClockOrMain(clocks)), title, lines);
}
