import { charactersIn, inNameOrder } from '../campaign/cast.js';
import type { Change } from '../campaign/change.js';
import type { UserId } from '../campaign/character.js';
import { isPublicNews, isSecretFact } from '../campaign/event-types.js';
import { diceInNews, type News, type PublicEvent } from '../campaign/events.js';
import { isVisible, sheetOf, type TableView, tableView } from '../campaign/table-view.js';
import { isPublicFiring, type PublicReminderFiring } from '../campaign/time/reminders.js';
import { compact, hasKey } from '../common/index.js';
import { type Block, type PublicReply, type TextSpan, withPings } from '../reply.js';
import type { AnswerWithWrite, Context } from '../toolkit/context.js';
import { toCaller, toTable } from '../toolkit/outcome.js';
import { charactersJson } from '../views/characters/sheet.js';
import { newsBlocks, secretNewsBlocks, toneOf } from '../views/news/events.js';
import { obituaries } from '../views/news/obituaries.js';
import { publicReply, secretReply } from '../views/replies.js';
import { verifyButtons, withCheckPings, withNextStepButtons } from './buttons.js';
import { withoutHouseDice, withoutRepeats } from './news-filters.js';
import { clockOfNews, secretMessagesOf, toGms } from './secrets.js';

export function whoSetReminders(fired: readonly PublicReminderFiring[]): UserId[] {
  return compact(fired.map(({ by }) => by));
}

export type RenderForTable = (
  table: TableView,
  news: readonly News<PublicEvent>[],
  fired: readonly PublicReminderFiring[],
) => PublicReply;

/** Announces a change to the players, and its secret part to the GMs. `render` gets only the public news. */
export function announce(context: Context, change: Change, render: RenderForTable, clock?: string): AnswerWithWrite {
  const { campaign } = change;
  const told = withoutHouseDice(change.news).filter(isPublicNews);
  const fired = change.fired.filter(isPublicFiring);
  const table = tableView(campaign, clock ?? clockOfNews(campaign, told));
  const post = toTable(table, withPings(render(table, told, fired), whoSetReminders(fired)));
  return { write: change, messages: [post, ...secretMessagesOf(context, change)], dice: diceInNews(told) };
}

/** Tells only the caller about a change to hidden characters. Anything about a fate goes to the other GMs too. */
function announceInPrivate(
  context: Context,
  change: Change,
  title: string,
  remarks: readonly Block[],
): AnswerWithWrite {
  const { campaign, fired } = change;
  const news = withoutHouseDice(change.news);
  const forCaller = news.filter(({ event }) => !isSecretFact(event));
  const forEveryGm = news.filter(({ event }) => isSecretFact(event));
  const messages = toGms(context, campaign, forEveryGm, fired);
  if (forCaller.length > 0) {
    const body = [secretNewsBlocks(campaign, forCaller), ...remarks];
    messages.unshift(toCaller(secretReply(campaign, title, body, clockOfNews(campaign, forCaller))));
  }
  return { write: change, messages, dice: diceInNews(forCaller) };
}

function repeatsTitle(block: Block, title: string): boolean {
  if (!Array.isArray(block)) return false;
  const words = block.map((span: TextSpan) => (hasKey(span, 'bold') ? span.bold : span));
  return words.join('') === `${title}.`;
}

/** Announces a change to some characters, and pings the players of any whose check it has made due. */
export function announceCharacterChange(
  context: Context,
  change: Change,
  title: string,
  remarks: readonly Block[] = [],
): AnswerWithWrite {
  const { campaign } = change;
  const sheets = inNameOrder(charactersIn(campaign, change.news)).map(sheetOf);
  const render: RenderForTable = (table, news, fired) => {
    const { blocks, rest } = obituaries(table, withoutRepeats(change.action, news), true);
    const told = newsBlocks(table, rest, fired).filter((block) => !repeatsTitle(block, title));
    const body = [...blocks, ...told, ...remarks];
    const reply = { ...publicReply(table, title, body, toneOf(news, 'life')), buttons: verifyButtons(campaign, news) };
    const wasDue = ['check', 'edit'].includes(change.action.type) && news.some(({ event }) => event.type === 'checked');
    return wasDue
      ? withNextStepButtons(campaign, table, reply)
      : withCheckPings(campaign, sheets.filter(isVisible), reply);
  };
  const answer = change.secret ? announceInPrivate(context, change, title, remarks) : announce(context, change, render);
  return { ...answer, result: charactersJson(campaign, sheets, context.caller.user) };
}
