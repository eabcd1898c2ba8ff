import { type Campaign, isGm } from '../campaign/campaign.js';
import type { Change } from '../campaign/change.js';
import type { Character } from '../campaign/character.js';
import {
  isPublicNews,
  isSecretFact,
  type LifeEvent,
  type News,
  type PublicEvent,
  workingOf,
} from '../campaign/events.js';
import { findCharacter } from '../campaign/names.js';
import { isVisible, sheetOf, type TableView, tableView } from '../campaign/table-view.js';
import type { Throw } from '../dice/roller.js';
import type { PublicReply } from '../reply.js';
import { diceOf } from '../rules/step.js';
import { newsBlocks, secretNewsBlocks, toneOf } from '../views/events.js';
import { publicReply, secretReply } from '../views/frames.js';
import { sheetJson } from '../views/sheet.js';
import type { Context } from './context.js';
import { withCheckButtons } from './due-checks.js';
import { type Answer, type Message, toCaller, toOtherGms, toTable } from './outcome.js';
import type { Changed } from './write.js';

export function diceIn(events: readonly LifeEvent[]): Throw[] {
  return events.flatMap((event) => diceOf(workingOf(event)));
}

/** What the table may not know goes to the GMs by DM, and to a GM who is the caller in private. */
export function toGms({ caller }: Context, campaign: Campaign, news: readonly News[]): Message[] {
  if (news.length === 0) return [];
  const reply = secretReply(campaign, 'For GMs only', [secretNewsBlocks(campaign, news)]);
  const toAll: Message = { to: 'gms', users: campaign.gms, reply };
  if (!isGm(campaign, caller.user)) return [toAll];
  // A private reply in a server does not last, so the caller gets a fate by DM as well.
  const keep = caller.server !== null && news.some(({ event }) => isSecretFact(event));
  return [toCaller(reply), keep ? toAll : toOtherGms({ caller }, campaign, reply)];
}

/** Tells each audience its share of a public change. `render` is given only what the table may see. */
export function announce(
  context: Context,
  change: Change,
  render: (table: TableView, news: readonly News<PublicEvent>[]) => PublicReply,
): Changed {
  const { campaign, news } = change;
  const table = tableView(campaign);
  const told = news.filter(isPublicNews);
  return {
    write: change,
    messages: [
      toTable(table, render(table, told)),
      ...toGms(
        context,
        campaign,
        news.filter((item) => !isPublicNews(item)),
      ),
    ],
    dice: diceIn(told.map(({ event }) => event)),
  };
}

/** A change to hidden characters is the caller's to see. Only what it does to a fate goes to the other GMs too. */
function announceInPrivate(context: Context, change: Change, title: string): Changed {
  const { campaign, news } = change;
  const told = news.filter(({ event }) => !isSecretFact(event));
  const own = told.length > 0 ? [toCaller(secretReply(campaign, title, [secretNewsBlocks(campaign, told)]))] : [];
  return {
    write: change,
    messages: [
      ...own,
      ...toGms(
        context,
        campaign,
        news.filter(({ event }) => isSecretFact(event)),
      ),
    ],
    dice: diceIn(told.map(({ event }) => event)),
  };
}

/** Announces a change to the characters that it names, and calls any check that it has made due. */
export function announceFor(context: Context, change: Change, title: string): Changed {
  const { campaign } = change;
  const ids = new Set(change.news.map(({ id }) => id));
  const sheets = campaign.characters.filter(({ id }) => ids.has(id)).map(sheetOf);
  const render = (table: TableView, news: readonly News<PublicEvent>[]): PublicReply =>
    withCheckButtons(
      campaign,
      sheets.filter(isVisible),
      publicReply(table, title, newsBlocks(table, news), toneOf(news, 'life')),
    );
  const all = sheets.map((sheet) => sheetJson(campaign, sheet));
  return {
    ...(change.secret ? announceInPrivate(context, change, title) : announce(context, change, render)),
    result: all.length === 1 ? all[0] : { characters: all },
  };
}

/** Changes the one character that the caller named. */
export function changeCharacter(
  context: Context,
  typed: string,
  work: (campaign: Campaign, character: Character) => Changed,
): Promise<Answer> {
  return context.change((campaign) => work(campaign, findCharacter(campaign, context.caller.user, typed)));
}
