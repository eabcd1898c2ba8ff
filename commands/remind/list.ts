import { z } from 'zod';
import type { Campaign } from '../../src/campaign/campaign.js';
import { isSecretReminder, type Reminder, remindersKnownTo } from '../../src/campaign/reminders.js';
import { counted } from '../../src/format.js';
import type { PublicReply, SecretReply } from '../../src/reply.js';
import { type Button, buttonKind, defineButton } from '../../src/toolkit/button.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import type { Context } from '../../src/toolkit/context.js';
import { toCaller, toThisChannel } from '../../src/toolkit/outcome.js';
import { answerWithPage, PAGE_STATE, pageOfList } from '../../src/toolkit/pages.js';
import { reminderJson, remindersReply } from '../../src/views/reminders.js';

const PAGE = buttonKind('reminders', { ...PAGE_STATE, secret: z.stringbool() });

function remindersToList(context: Context, campaign: Campaign, secret: boolean): Reminder[] {
  return remindersKnownTo(campaign, context.caller.user).filter((each) => isSecretReminder(campaign, each) === secret);
}

function pageOf(context: Context, campaign: Campaign, secret: boolean, page: number): PublicReply | SecretReply {
  const all = remindersToList(context, campaign, secret);
  return pageOfList(
    context,
    all,
    page,
    (place) => PAGE.id(campaign, { ...place, secret }),
    (some) => remindersReply(campaign, counted(all.length, 'reminder'), some),
  );
}

const turn: Button = defineButton(PAGE, 'member', async (state, context) =>
  answerWithPage(context, state, pageOf(context, await context.campaign(), state.secret, state.page)),
);

export const list: Command = defineCommand({
  name: 'remind list',
  description: 'List the reminders that are to come, soonest first',
  access: 'member',
  options: {},
  buttons: [turn],
  run: async (_args, context) => {
    const campaign = await context.campaign();
    const kinds = remindersToList(context, campaign, true).length > 0 ? [false, true] : [false];
    return {
      messages: kinds
        .map((secret) => pageOf(context, campaign, secret, 0))
        .map((reply) => (reply.tone === 'secret' ? toCaller(reply) : toThisChannel(reply))),
      result: {
        reminders: remindersKnownTo(campaign, context.caller.user).map((each) => reminderJson(campaign, each)),
      },
    };
  },
});
