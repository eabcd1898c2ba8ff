import { hash } from 'node:crypto';
import { z } from 'zod';
import { LIMITS } from '../limits.js';
import type { Reply, ReplyButton } from '../reply.js';
import type { Context } from './context.js';
import { type Answer, toCaller } from './outcome.js';

/** Every paging button's id has these fields. `owner` is a hash of the user who asked for the list. */
export const PAGE_STATE = { owner: z.string(), page: z.coerce.number() };

export interface PageState {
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
  buttonId: (place: PageState) => string,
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
