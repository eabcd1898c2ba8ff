import { z } from 'zod';
import { type Campaign, isGm, type Reminder } from '../../src/campaign/campaign.js';
import type { Change } from '../../src/campaign/change.js';
import type { UserId } from '../../src/campaign/character.js';
import { findCharacter } from '../../src/campaign/characters/find.js';
import { tableView } from '../../src/campaign/table-view.js';
import { clockOf, MAIN_CLOCK } from '../../src/campaign/time/clocks.js';
import {
  addReminder,
  clockIdOf,
  isSecretReminder,
  remindersVisibleTo,
  removeReminder,
} from '../../src/campaign/time/reminders.js';
import { formatList, pluralise, refuse, truncate } from '../../src/common/index.js';
import { refuseUnknown, suggest } from '../../src/input/name-lookup.js';
import { lookupKey } from '../../src/input/normalise.js';
import { characterOption } from '../../src/options/characters.js';
import { futureDayOption, repeatOption } from '../../src/options/dates.js';
import { chosenClock, isInChannelOf, ONE_PARTY } from '../../src/options/parties.js';
import type { Block } from '../../src/reply.js';
import { buttonKind } from '../../src/toolkit/button.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import type { AnswerWithWrite, Context } from '../../src/toolkit/context.js';
import { flag, forGm, freeText, type Option, required, secret, text } from '../../src/toolkit/options.js';
import { toAllGms, toTable } from '../../src/toolkit/outcome.js';
import { PAGE_STATE, pagedList } from '../../src/toolkit/pages.js';
import { leapDayNote, reminderJson, remindersReply } from '../../src/views/time/reminders.js';
import { scheduleOf } from './schedule.js';

/** Tells the table of a change to a reminder, or just the GMs if it is secret. */
function announceReminder(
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

/** Warns that a reminder will be public, and asks to confirm, if it was typed where the table cannot see it. */
function confirmIfTypedInPrivate(context: Context, campaign: Campaign): void {
  const { caller } = context;
  if (!caller.frontEnd.hasChannels || (isInChannelOf(campaign, caller) && !caller.isInPrivateThread)) return;
  const otherwise = isGm(campaign, caller.user) ? ' To keep it for the GMs, add secret:true.' : '';
  context.confirm({
    title: 'Set it for everyone to see?',
    text: `A reminder is not private. The whole campaign will be able to read it.${otherwise}`,
    label: 'Set it',
  });
}

const add: Command = defineCommand({
  name: 'remind add',
  description: 'Be reminded of something when the clock reaches it',
  access: 'member',
  example: 'text:Pay the henchmen every:1 month',
  options: {
    text: required(freeText('What to be reminded of')),
    on: futureDayOption('The date, or full moon, a holiday, a weekday, tomorrow or 1st'),
    in: text('Or how long from today, such as 3 weeks'),
    every: repeatOption('How often it repeats, such as 1 month, full moon, a weekday or 1st'),
    party: ONE_PARTY,
    character: characterOption("Or a character, whose party's clock it follows"),
    secret: secret(forGm(flag('Only GMs see it (default: true in a DM)'))),
    stop: forGm(flag('The clock stops on the day')),
  },
  change: (args, campaign, context) => {
    const { calendar } = campaign;
    const { caller } = context;
    if (args.on !== undefined && args.in !== undefined) refuse('Give on: or in:, not both.');
    if (args.party !== undefined && args.character !== undefined)
      refuse("Give party: or character:, not both. It follows the character's party.");
    const character = args.character === undefined ? undefined : findCharacter(campaign, caller.user, args.character);
    const { id, today } = character ? clockOf(campaign, character.party) : chosenClock(campaign, caller, args.party);

    const where = character ? { party: MAIN_CLOCK, character: character.id } : { party: id, character: null };
    const how = {
      secret: args.secret ?? (caller.server === null && isGm(campaign, caller.user)),
      stops: args.stop === true,
    };
    const [change, reminder] = addReminder(campaign, {
      text: args.text,
      by: caller.user,
      ...scheduleOf(calendar, today, args),
      ...where,
      ...how,
    });
    if (args.secret === undefined && !isSecretReminder(campaign, reminder)) confirmIfTypedInPrivate(context, campaign);
    const note = leapDayNote(calendar, reminder);
    return announceReminder(context, campaign, change, 'A reminder is set', reminder, note);
  },
});

function labelOfReminder({ text, id }: Reminder): string {
  return `${truncate(text, 85)} (${id})`;
}

function remindersMatching(campaign: Campaign, user: UserId, typed: string): Reminder[] {
  const known = remindersVisibleTo(campaign, user);
  const byId = known.filter(({ id }) => typed.toLowerCase().includes(id));
  return byId.length > 0 ? byId : known.filter(({ text }) => lookupKey(text) === lookupKey(typed));
}

function removableReminders(campaign: Campaign, user: UserId): Reminder[] {
  return remindersVisibleTo(campaign, user).filter(({ by }) => by === user || isGm(campaign, user));
}

const reminderOption: Option<string> = {
  ...freeText('The reminder, by its text or its id', {
    suggest: async (typed, context) =>
      suggest(typed, removableReminders(await context.campaign(), context.caller.user).map(labelOfReminder)),
  }),
  isSecret: (typed, campaign, { user }) =>
    campaign !== undefined && remindersMatching(campaign, user, typed).some((each) => isSecretReminder(campaign, each)),
};

const remove: Command = defineCommand({
  name: 'remind remove',
  description: "Remove a reminder of your own, or anyone's if you are a GM",
  access: 'member',
  example: 'reminder:Pay the henchmen',
  options: { reminder: required(reminderOption) },
  change: ({ reminder: typed }, campaign, context) => {
    const { user } = context.caller;
    const own = removableReminders(campaign, user);
    const matching = remindersMatching(campaign, user, typed);
    const texts = own.map(({ text }) => text);
    if (matching.length === 0) refuseUnknown('reminder', typed, texts);
    const allowed = matching.filter((each) => own.includes(each));
    const found = allowed[0] ?? refuse('Only whoever set that reminder, or a GM, can remove it.');
    if (allowed.length > 1) {
      const ids = allowed.map(({ id }) => id);
      refuse(`Several reminders say that. Give one's id: ${formatList(ids, 'or')}.`);
    }
    return announceReminder(context, campaign, removeReminder(campaign, found), 'A reminder is removed', found);
  },
});

const PAGE_BUTTON = buttonKind('reminders', { ...PAGE_STATE, secret: z.stringbool() });

const pages = pagedList<{ secret: boolean }, Reminder>(PAGE_BUTTON, 'member', ({ secret }, campaign, { caller }) => {
  const items = remindersVisibleTo(campaign, caller.user).filter((each) => isSecretReminder(campaign, each) === secret);
  return { items, render: (some) => remindersReply(campaign, pluralise(items.length, 'reminder'), some) };
});

const list: Command = defineCommand({
  name: 'remind list',
  description: 'List the reminders that are to come, soonest first',
  access: 'member',
  options: {},
  buttons: [pages.button],
  show: (_args, campaign, context) => {
    const reminders = remindersVisibleTo(campaign, context.caller.user).map((each) => reminderJson(campaign, each));
    return { messages: pages.open(context, campaign, { secret: false }, { secret: true }), result: { reminders } };
  },
});

export const remind: readonly Command[] = [add, list, remove];
