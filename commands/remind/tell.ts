import type { Campaign, Reminder } from '../../src/campaign/campaign.js';
import type { Change } from '../../src/campaign/change.js';
import { tableView } from '../../src/campaign/table-view.js';
import { clockIdOf } from '../../src/campaign/time/reminders.js';
import type { Block } from '../../src/reply.js';
import type { AnswerWithWrite, Context } from '../../src/toolkit/context.js';
import { toAllGms, toTable } from '../../src/toolkit/outcome.js';
import { reminderJson, remindersReply } from '../../src/views/time/reminders.js';

/** Tells the table of a change to a reminder, or just the GMs if it is secret. */
export function announceReminder(
  context: Context,
  before: Campaign,
  change: Change,
  title: string,
  reminder: Reminder,
  remarks: readonly Block[] = [],
): AnswerWithWrite {
  const listed = remindersReply(before, title, [reminder]);
  const reply = { ...listed, body: [...listed.body, ...remarks] };
  const messages =
    reply.tone === 'secret'
      ? toAllGms(context, before, reply)
      : [toTable(tableView(before, clockIdOf(before, reminder)), reply)];
  return { write: change, messages, result: reminderJson(before, reminder) };
}
