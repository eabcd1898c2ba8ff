import { dateJson, formatDate, formatDuration } from '../calendar/format.js';
import type { Campaign, World } from '../campaign/campaign.js';
import { characterById } from '../campaign/cast.js';
import { clockOf } from '../campaign/clocks.js';
import {
  clockIdOf,
  type Firing,
  isSecretReminder,
  MOST_FIRINGS_LISTED,
  nextFiring,
  type Reminder,
} from '../campaign/reminders.js';
import { tableView } from '../campaign/table-view.js';
import { bold, code, type Line, notes, type PublicReply, type SecretReply } from '../reply.js';
import { publicReply, secretReply } from './frames.js';

export function reminderJson({ calendar }: World, reminder: Reminder): object {
  return { id: reminder.id, text: reminder.text, date: dateJson(calendar, nextFiring(calendar, reminder)) };
}

export function firingsJson({ calendar }: World, fired: readonly Firing[]): object[] {
  return fired
    .flatMap(({ text, days }) => days.map((day) => ({ text, day })))
    .sort((a, b) => a.day - b.day)
    .slice(0, MOST_FIRINGS_LISTED)
    .map(({ text, day }) => ({ text, date: dateJson(calendar, day) }));
}

function reminderLine(campaign: Campaign, reminder: Reminder): Line {
  const { calendar, parties } = campaign;
  const { id, text, every, character, stops } = reminder;
  const whose =
    character === null
      ? parties.length > 0 && clockOf(campaign, reminder.party).name
      : characterById(campaign, character)?.name;
  const more = [
    every && `every ${formatDuration(every).replace(/^1 (\w+)$/, '$1')}`,
    whose && `for ${whose}`,
    stops && 'stops the clock',
  ].filter(Boolean);
  return [
    `${formatDate(calendar, nextFiring(calendar, reminder))}: `,
    bold(text),
    more.length > 0 ? ` (${more.join(', ')}) ` : ' ',
    code(id),
  ];
}

/** A list of reminders. The reply is secret if any of them is. */
export function remindersReply(
  campaign: Campaign,
  title: string,
  reminders: readonly Reminder[],
): PublicReply | SecretReply {
  const lines =
    reminders.length > 0 ? reminders.map((each) => reminderLine(campaign, each)) : notes('Set one with /remind add.');
  if (reminders.some((each) => isSecretReminder(campaign, each)))
    return secretReply(campaign, `${title}, for GMs only`, lines);
  const [only, another] = new Set(reminders.map((each) => clockIdOf(campaign, each)));
  return publicReply(tableView(campaign, another ? undefined : only), title, lines);
}
