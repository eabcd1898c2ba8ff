import type { Campaign, World } from '../campaign/campaign.js';
import { compact } from '../records.js';
import type { PublicReply, SecretReply } from '../reply.js';
import { type Button, type ButtonKind, defineButton } from '../toolkit/button.js';
import type { Context } from '../toolkit/context.js';
import { type Message, toCaller, toThisChannel } from '../toolkit/outcome.js';
import { answerWithPage, type PageState, paginate } from '../toolkit/pages.js';
import type { Access } from '../toolkit/request.js';

interface Listing<Item> {
  readonly items: readonly Item[];
  render(some: readonly Item[]): PublicReply | SecretReply;
}

interface PagedList<Query> {
  readonly button: Button;
  /** Shows the first page. Secrets are listed apart, if there are any, so that they change no count that a player sees. */
  open(context: Context, campaign: Campaign, query: Query, secretQuery?: Query): Message[];
}

/** Defines a list that comes in pages. Its buttons hold the query, so `find` looks the items up again for each page. */
export function pagedList<Query, Item>(
  kind: ButtonKind<Query & PageState>,
  access: Access,
  find: (query: Query, campaign: Campaign, context: Context) => Listing<Item>,
): PagedList<Query> {
  const pageOf = (
    context: Context,
    world: World,
    query: Query,
    list: Listing<Item>,
    page: number,
  ): PublicReply | SecretReply =>
    paginate(context, list.items, page, (place) => kind.id(world, { ...query, ...place }), list.render);
  return {
    button: defineButton(kind, access, async (state, context) => {
      const campaign = await context.campaign();
      const listing = find(state, campaign, context);
      return answerWithPage(context, state, pageOf(context, campaign, state, listing, state.page));
    }),
    open: (context, campaign, ...queries) =>
      compact(queries).flatMap((query, index) => {
        const listing = find(query, campaign, context);
        if (index > 0 && listing.items.length === 0) return [];
        const reply = pageOf(context, campaign, query, listing, 0);
        return reply.tone === 'secret' ? toCaller(reply) : toThisChannel(reply);
      }),
  };
}
