import { type Campaign, isGm } from '../campaign/campaign.js';
import { characterById } from '../campaign/cast.js';
import type { Change } from '../campaign/change.js';
import { clockSharedBy, MAIN } from '../campaign/clocks.js';
import { isPublicNews, isSecretFact, type News } from '../campaign/events.js';
import type { Firing } from '../campaign/reminders.js';
import { withButtons } from '../reply.js';
import type { Context } from '../toolkit/context.js';
import { type Message, toCaller, toOtherGms } from '../toolkit/outcome.js';
import { secretNewsReply } from '../views/events.js';
import { oldAgeButtons } from './follow-up-buttons.js';
import { withoutHouseDice } from './worth-telling.js';

/** The party that all of this news is about, or else the main clock. */
export function clockConcerned(campaign: Campaign, news: readonly News[]): string {
  if (campaign.parties.length === 0) return MAIN;
  return clockSharedBy(news.flatMap(({ id }) => characterById(campaign, id) ?? []));
}

type RenderForGms = typeof secretNewsReply;

/** What the table may not know goes to the GMs by DM, and to a GM who is the caller in private. */
export function toGms(
  { caller }: Context,
  campaign: Campaign,
  news: readonly News[],
  fired: readonly Firing[] = [],
  render: RenderForGms = secretNewsReply,
): Message[] {
  if (news.length + fired.length === 0) return [];
  const reply = withButtons(
    render(campaign, news, fired, clockConcerned(campaign, news)),
    ...oldAgeButtons(campaign, news),
  );
  const toAll: Message = { to: 'gms', users: campaign.gms, reply };
  if (!isGm(campaign, caller.user)) return [toAll];
  // A private reply in a server does not last, so the caller gets a fate by DM as well.
  const keep = caller.server !== null && news.some(({ event }) => isSecretFact(event));
  return [toCaller(reply), keep ? toAll : toOtherGms({ caller }, campaign, reply)];
}

/** The messages that tell the GMs the secret part of a change that is otherwise public. */
export function secretMessagesOf(
  context: Context,
  { campaign, news, fired }: Change,
  render?: RenderForGms,
): Message[] {
  return toGms(
    context,
    campaign,
    withoutHouseDice(news).filter((item) => !isPublicNews(item)),
    fired.filter(({ secret }) => secret),
    render,
  );
}
