import type { Campaign } from '../campaign/campaign.js';
import { characterById, charactersIn } from '../campaign/cast.js';
import type { Change, ReminderFiring } from '../campaign/change.js';
import type { Character, UserId } from '../campaign/character.js';
import { isPublicNews, isSecretFact, isSecretFate } from '../campaign/event-types.js';
import type { News } from '../campaign/events.js';
import { isFateHiddenFromGm } from '../campaign/permissions.js';
import { sharedClockOrMain } from '../campaign/time/clocks.js';
import { compact, groupBy } from '../common/index.js';
import { type Reply, withButtons } from '../reply.js';
import type { Context } from '../toolkit/context.js';
import { type Message, toCaller } from '../toolkit/outcome.js';
import type { Caller } from '../toolkit/request.js';
import type { secretAdvanceReply } from '../views/news/advance.js';
import { secretNewsReply } from '../views/news/events.js';
import { oldAgeButtons } from './buttons.js';
import { withoutHouseDice } from './news-filters.js';

export function clockOfNews(campaign: Campaign, news: readonly News[]): string {
  return sharedClockOrMain(charactersIn(campaign, news));
}

export type MayKnowFate = (character: Pick<Character, 'player'>) => boolean;

/**
 * Sends a reply to every GM, leaving out the fate of a GM's own character. The caller gets it in private, and the
 * others by DM. With `keep`, the caller gets a DM too, since a private reply in a server does not last.
 */
export function toEachGm(
  caller: Caller | undefined,
  campaign: Campaign,
  render: (mayKnowFate: MayKnowFate) => Reply | undefined,
  keep: boolean = false,
): Message[] {
  const isPlayer = (gm: UserId): boolean => campaign.characters.some((each) => isFateHiddenFromGm(campaign, gm, each));
  const messages = [...groupBy(campaign.gms, (gm) => (isPlayer(gm) ? gm : null))].flatMap(
    ([player, gms]): Message[] => {
      const reply = render((character) => player === null || character.player !== player);
      if (!reply) return [];
      const users = gms.filter((gm) => gm !== caller?.user || (keep && caller.server !== null));
      return compact([gms.some((gm) => gm === caller?.user) && toCaller(reply), { to: 'gms', users, reply }]);
    },
  );
  return messages.sort((a, b) => Number(b.to === 'caller') - Number(a.to === 'caller'));
}

export function withoutUnknownFates(campaign: Campaign, news: readonly News[], mayKnowFate: MayKnowFate): News[] {
  return news.filter(
    ({ id, event }) => !isSecretFate(event) || mayKnowFate(characterById(campaign, id) ?? { player: null }),
  );
}

export function toGms(
  { caller }: Context,
  campaign: Campaign,
  news: readonly News[],
  fired: readonly ReminderFiring[] = [],
  render: typeof secretAdvanceReply = secretNewsReply,
): Message[] {
  if (news.length + fired.length === 0) return [];
  const replyFor = (mayKnowFate: MayKnowFate): Reply | undefined => {
    const told = withoutUnknownFates(campaign, news, mayKnowFate);
    if (told.length + fired.length === 0) return undefined;
    return withButtons(render(campaign, told, fired, clockOfNews(campaign, told)), ...oldAgeButtons(campaign, told));
  };
  const isWorthKeeping = news.some(({ event }) => isSecretFact(event));
  return toEachGm(caller, campaign, replyFor, isWorthKeeping);
}

export function secretMessagesOf(context: Context, change: Change, render?: typeof secretAdvanceReply): Message[] {
  const news = withoutHouseDice(change.news).filter((item) => !isPublicNews(item));
  const fired = change.fired.filter(({ secret }) => secret);
  return toGms(context, change.campaign, news, fired, render);
}
