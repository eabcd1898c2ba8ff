import { z } from 'zod';
import type { Reminder } from '../../src/campaign/campaign.js';
import { isSecretReminder, remindersKnownTo } from '../../src/campaign/time/reminders.js';
import { pluralise } from '../../src/format.js';
import { pagedList } from '../../src/options/paged-list.js';
import { buttonKind } from '../../src/toolkit/button.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { PAGE_STATE } from '../../src/toolkit/pages.js';
import { reminderJson, remindersReply } from '../../src/views/time/reminders.js';

const PAGE_BUTTON = buttonKind('reminders', { ...PAGE_STATE, secret: z.stringbool() });

const pages = pagedList<{ secret: boolean }, Reminder>(PAGE_BUTTON, 'member', ({ secret }, campaign, { caller }) => {
  const items = remindersKnownTo(campaign, caller.user).filter((each) => isSecretReminder(campaign, each) === secret);
  return { items, render: (some) => remindersReply(campaign, pluralise(items.length, 'reminder'), some) };
});

export const list: Command = defineCommand({
  name: 'remind list',
  description: 'List the reminders that are to come, soonest first',
  access: 'member',
  options: {},
  buttons: [pages.button],
  show: (_args, campaign, context) => {
    const reminders = remindersKnownTo(campaign, context.caller.user).map((each) => reminderJson(campaign, each));
    return { messages: pages.open(context, campaign, { secret: false }, { secret: true }), result: { reminders } };
  },
});
