import { z } from 'zod';
import type { Campaign, World } from '../campaign/campaign.js';
import { type Sheet, secretSheets, type TableView, tableView } from '../campaign/table-view.js';
import type { PublicReply, Reply, SecretReply } from '../reply.js';
import { type Button, type ButtonKind, defineButton } from '../toolkit/button.js';
import type { Context } from '../toolkit/context.js';
import { type Message, toCaller, toThisChannel } from '../toolkit/outcome.js';
import { answerWithPage, PAGE_STATE, type PagePlace, pageOfList } from '../toolkit/pages.js';

/** The state that the paging buttons of a list of characters hold, ahead of the list's query. */
export const CAST_PAGE_STATE = { ...PAGE_STATE, hidden: z.stringbool() };

/** All that a list has, and how one page of that is shown. */
export interface PageableList<Item, Shown extends Reply> {
  readonly items: readonly Item[];
  render(some: readonly Item[]): Shown;
}

/** A list about the cast. Hidden characters have pages of their own, so they change no count that a player sees. */
interface CastList<Query, Seen, Unseen> {
  visible(table: TableView, query: Query): PageableList<Seen, PublicReply>;
  /** The GM's private list. `sheets` are those of hidden characters, and of visible ones with a hidden past. */
  hidden(world: World, sheets: readonly Sheet[], query: Query): PageableList<Unseen, SecretReply>;
}

export interface CastPages<Query> {
  readonly turn: Button;
  /** The table's first page, and in private a GM's, if anyone hidden is listed. */
  first(context: Context, campaign: Campaign, query: Query): Message[];
}

export function castPages<Query, Seen, Unseen>(
  kind: ButtonKind<Query & PagePlace & { hidden: boolean }>,
  list: CastList<Query, Seen, Unseen>,
): CastPages<Query> {
  const visibleIn = (campaign: Campaign, query: Query): PageableList<Seen, PublicReply> =>
    list.visible(tableView(campaign), query);
  const hiddenIn = ({ caller }: Context, campaign: Campaign, query: Query): PageableList<Unseen, SecretReply> =>
    list.hidden(campaign, secretSheets(campaign, caller.user), query);
  const pageOf = <Item, Shown extends Reply>(
    context: Context,
    world: World,
    state: Query & { hidden: boolean; page: number },
    { items, render }: PageableList<Item, Shown>,
  ): Shown => pageOfList(context, items, state.page, (place) => kind.id(world, { ...state, ...place }), render);

  return {
    turn: defineButton(kind, 'member', async (state, context) => {
      const campaign = await context.campaign();
      const reply = state.hidden
        ? pageOf(context, campaign, state, hiddenIn(context, campaign, state))
        : pageOf(context, campaign, state, visibleIn(campaign, state));
      return answerWithPage(context, state, reply);
    }),
    first: (context, campaign, query) => {
      const forTable = toThisChannel(
        pageOf(context, campaign, { ...query, hidden: false, page: 0 }, visibleIn(campaign, query)),
      );
      const secrets = hiddenIn(context, campaign, query);
      if (secrets.items.length === 0) return [forTable];
      return [forTable, toCaller(pageOf(context, campaign, { ...query, hidden: true, page: 0 }, secrets))];
    },
  };
}
