import { type Campaign, isGm, type Reminder } from '../../src/campaign/campaign.js';
import type { UserId } from '../../src/campaign/character.js';
import { isSecretReminder, remindersKnownTo, removeReminder } from '../../src/campaign/time/reminders.js';
import { formatList, truncate } from '../../src/format.js';
import { refuseUnknown, suggest } from '../../src/input/name-lookup.js';
import { lookupKey } from '../../src/input/normalise.js';
import { refuse } from '../../src/refusal.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { freeText, type Option, required } from '../../src/toolkit/options.js';
import { announceReminder } from './tell.js';

function labelOfReminder({ text, id }: Reminder): string {
  return `${truncate(text, 85)} (${id})`;
}

function remindersMatching(campaign: Campaign, user: UserId, typed: string): Reminder[] {
  const known = remindersKnownTo(campaign, user);
  const byId = known.filter(({ id }) => typed.toLowerCase().includes(id));
  return byId.length > 0 ? byId : known.filter(({ text }) => lookupKey(text) === lookupKey(typed));
}

function removableReminders(campaign: Campaign, user: UserId): Reminder[] {
  return remindersKnownTo(campaign, user).filter(({ by }) => by === user || isGm(campaign, user));
}

const reminderOption: Option<string> = {
  ...freeText('The reminder, by its text or its id', {
    suggest: async (typed, context) =>
      suggest(typed, removableReminders(await context.campaign(), context.caller.user).map(labelOfReminder)),
  }),
  isSecret: (typed, campaign, { user }) =>
    campaign !== undefined && remindersMatching(campaign, user, typed).some((each) => isSecretReminder(campaign, each)),
};

export const remove: Command = defineCommand({
  name: 'remind remove',
  description: "Remove a reminder of your own, or anyone's if you are a GM",
  access: 'member',
  example: 'reminder:Pay the henchmen',
  options: { reminder: required(reminderOption) },
  change: ({ reminder: typed }, campaign, context) => {
    const { user } = context.caller;
    const own = removableReminders(campaign, user);
    const meant = remindersMatching(campaign, user, typed);
    const texts = own.map(({ text }) => text);
    if (meant.length === 0) refuseUnknown('reminder', typed, texts);
    const allowed = meant.filter((each) => own.includes(each));
    const found = allowed[0] ?? refuse('Only whoever set that reminder, or a GM, can remove it.');
    if (allowed.length > 1) {
      const ids = allowed.map(({ id }) => id);
      refuse(`Several reminders say that. Give one's id: ${formatList(ids, 'or')}.`);
    }
    return announceReminder(context, campaign, removeReminder(campaign, found), 'A reminder is removed', found);
  },
});
