import { type Campaign, isGm } from '../../src/campaign/campaign.js';
import { charactersVisibleTo } from '../../src/campaign/cast.js';
import { tableView } from '../../src/campaign/table-view.js';
import { isSecretReminder, remindersVisibleTo } from '../../src/campaign/time/reminders.js';
import {
  compact,
  formatList,
  ignoreRefusal,
  namesOf,
  pluralise,
  refuse,
  shortNameList,
  truncate,
} from '../../src/common/index.js';
import { suggest } from '../../src/input/name-lookup.js';
import { contextForNamedCampaign } from '../../src/options/campaigns.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import type { Context } from '../../src/toolkit/context.js';
import { freeText } from '../../src/toolkit/options.js';
import { type Message, toCaller, toOtherGms, toTable } from '../../src/toolkit/outcome.js';
import { publicReply, secretReply } from '../../src/views/replies.js';

/** Picks the campaign to leave. In a DM, it may be one that the user no longer plays in, but that stores their id. */
function contextForCampaignToLeave(context: Context, name: string | undefined): Context {
  const stored = context.directory.withCallerData();
  if (name !== undefined) return contextForNamedCampaign(context, stored, name);
  const [only, another] = stored;
  if (context.caller.server !== null || !only || context.currentWorld().world) return context;
  if (another) refuse(`Which campaign: ${truncate(formatList(namesOf(stored), 'or'), 1500)}? Say which with name:.`);
  return context.forCampaign(only.id);
}

/** Tells the table which of the caller's characters pass to the GM, and how many of their reminders are erased. */
function noticesOfLeaving(context: Context, campaign: Campaign): Message[] {
  const { user } = context.caller;
  const table = tableView(campaign);
  const title = 'Someone has left the campaign';
  const handedToGm = namesOf(table.sheets.filter(({ player }) => player === user));
  const reminders = campaign.reminders.filter(({ by }) => by === user);
  const secretCount = reminders.filter((reminder) => isSecretReminder(campaign, reminder)).length;
  const publicCount = reminders.length - secretCount;
  const gmNews =
    campaign.gms.length === 1
      ? 'The only GM has left. Anyone with Manage Server can appoint another with /campaign gm.'
      : 'One of the GMs has left.';
  const news = compact([
    isGm(campaign, user) && gmNews,
    handedToGm.length > 0 && `The GM now runs ${formatList(handedToGm)}.`,
    publicCount > 0 && `Their ${pluralise(publicCount, 'reminder was', 'reminders were')} erased.`,
  ]);
  const forGms = secretReply(campaign, title, [
    `Their ${pluralise(secretCount, 'secret reminder was', 'secret reminders were')} erased.`,
  ]);
  return compact([
    news.length > 0 && toTable(table, publicReply(table, title, news)),
    secretCount > 0 && toOtherGms(context, campaign, forGms),
  ]);
}

function confirmLeaving(context: Context, campaign: Campaign): void {
  const { user } = context.caller;
  const own = charactersVisibleTo(campaign, user).filter(({ player }) => player === user);
  const reminders = remindersVisibleTo(campaign, user).filter(({ by }) => by === user).length;
  const losses = compact([
    own.length > 0 && `The GM will run ${shortNameList(own)}.`,
    reminders > 0 && `Your ${pluralise(reminders, 'reminder')} will be erased.`,
  ]);
  if (losses.length === 0) return;
  const text = `${losses.join(' ')} This cannot be undone.`;
  context.confirm({ title: `Leave ${campaign.name}?`, text, label: 'Leave', stakes: losses });
}

export const leave: Command = defineCommand({
  name: 'campaign leave',
  description: 'Erase your user id and name from the campaign, and hand your characters to the GM',
  access: 'anyoneStored',
  options: {
    name: freeText('The campaign, if it is not the one that you are using', {
      suggest: (typed, { directory }) => suggest(typed, namesOf(directory.withCallerData())),
    }),
  },
  run: ({ name }, context) =>
    contextForCampaignToLeave(context, name).change(async (campaign) => {
      const { user, server } = context.caller;
      const isOnlyGm = isGm(campaign, user) && campaign.gms.length === 1;
      // A GM who has left the server can neither appoint another nor delete the campaign, and must still be able to
      // leave.
      const isInServer = async (): Promise<boolean> =>
        server !== null || (await context.hasLeft(campaign.server, user).catch(ignoreRefusal)) === false;
      if (isOnlyGm && (await isInServer()))
        refuse('You are the only GM. Appoint another with /campaign gm, or erase everything with /campaign delete.');
      confirmLeaving(context, campaign);
      const farewell = {
        title: `You have left ${campaign.name}`,
        body: ['Your user id, your name and your reminders are erased from it, and from its history and past changes.'],
        tone: 'plain',
      } as const;
      return {
        write: { type: 'leave' },
        messages: [toCaller(farewell), ...noticesOfLeaving(context, campaign)],
        result: { name: campaign.name },
      };
    }),
});
