import { hash } from 'node:crypto';
import { z } from 'zod';
import type { Campaign, World } from '../campaign/campaign.js';
import { compact, LIMITS } from '../common/index.js';
import type { PublicReply, Reply, ReplyButton, SecretReply } from '../reply.js';
import { type Button, type ButtonKind, defineButton } from './button.js';
import type { Context } from './context.js';
import { type Answer, type Message, toCaller, toThisChannel } from './outcome.js';
import type { Access } from './request.js';

/** Every paging button's id has these fields. `owner` is a hash of the user who asked for the list. */
export const PAGE_STATE = { owner: z.string(), page: z.coerce.number() };

interface PageState {
  readonly owner: string;
  readonly page: number;
}

/** Shortens a text to eight hex digits, so that it fits in a button's id. */
export function shortHash(text: string): string {
  return hash('sha256', text).slice(0, 8);
}

/** Renders one page of a list, with Previous and Next buttons. The terminal gets the whole list. */
export function paginate<Item, Shown extends Reply>(
  { caller }: Context,
  all: readonly Item[],
  requestedPage: number,
  buttonId: (pageState: PageState) => string,
  render: (items: readonly Item[]) => Shown,
): Shown {
  const pages = Math.ceil(all.length / LIMITS.pageLines);
  if (pages <= 1 || !caller.frontEnd.hasButtons) return render(all);
  const page = Math.max(0, Math.min(requestedPage, pages - 1));
  const button = (label: string, to: number): ReplyButton[] =>
    to < 0 || to >= pages ? [] : [{ id: buttonId({ owner: shortHash(caller.user), page: to }), label, style: 'plain' }];
  const reply = render(all.slice(page * LIMITS.pageLines, (page + 1) * LIMITS.pageLines));
  return {
    ...reply,
    body: [...reply.body, { note: `Page ${page + 1} of ${pages}` }],
    buttons: [...button('Previous', page - 1), ...button('Next', page + 1)],
  };
}

/** Answers a paging button. The list's owner sees it change in place, and anyone else gets a private copy. */
export function answerWithPage({ caller }: Context, { owner }: PageState, reply: Reply): Answer {
  return { messages: [toCaller(reply)], replaces: owner === shortHash(caller.user) };
}

interface PagedItems<Item> {
  readonly items: readonly Item[];
  render(some: readonly Item[]): PublicReply | SecretReply;
}

interface PagedList<Query> {
  readonly button: Button;
  /** Shows the first page. Any secret items get a list of their own, so the public list's counts do not reveal them. */
  open(context: Context, campaign: Campaign, query: Query, secretQuery?: Query): Message[];
}

/** Defines a list that comes in pages. Its buttons hold the query, so `find` looks the items up again for each page. */
export function pagedList<Query, Item>(
  kind: ButtonKind<Query & PageState>,
  access: Access,
  find: (query: Query, campaign: Campaign, context: Context) => PagedItems<Item>,
): PagedList<Query> {
  const pageOf = (
    context: Context,
    world: World,
    query: Query,
    list: PagedItems<Item>,
    page: number,
  ): PublicReply | SecretReply =>
    paginate(context, list.items, page, (pageState) => kind.id(world, { ...query, ...pageState }), list.render);
  return {
    button: defineButton(kind, access, (state, campaign, context) => {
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
