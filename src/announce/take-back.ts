import { formatDate } from '../calendar/format.js';
import type { Campaign } from '../campaign/campaign.js';
import { characterById } from '../campaign/cast.js';
import { isPublicNews } from '../campaign/event-types.js';
import type { News, PublicEvent } from '../campaign/events.js';
import { correctionsBetween, type WorldWithSheets } from '../campaign/log/corrections.js';
import type { TakeBack } from '../campaign/log/take-back.js';
import { gmSheetOf, tableView } from '../campaign/table-view.js';
import { clockOf, sharedClockOrMain } from '../campaign/time/clocks.js';
import { isPublicFiring } from '../campaign/time/reminders.js';
import { labelled, type SecretReply, section, withButtons } from '../reply.js';
import type { Context } from '../toolkit/context.js';
import { type Message, toTable } from '../toolkit/outcome.js';
import { describeAction } from '../views/log/actions.js';
import { describeEntry } from '../views/log/change-log.js';
import { correctionLines } from '../views/log/corrections.js';
import { datedNewsBlocks, secretNewsBlocks, toneOf } from '../views/news/events.js';
import { publicReply, secretReply } from '../views/replies.js';
import { verifyButtons, withCheckPings } from './buttons.js';
import { type MayKnowFate, toEachGm, withoutUnknownFates } from './secrets.js';

/** Picks the replayed events that the players may hear of, which are only those of characters who are visible today. */
function publicNewsOf({ campaign, news }: TakeBack): News<PublicEvent>[] {
  return news
    .filter(isPublicNews)
    .filter(({ id, event }) => event.type !== 'undone' && characterById(campaign, id)?.hidden === false);
}

function tableMessage({ caller }: Context, before: Campaign, change: TakeBack): Message {
  const { campaign, action, plan } = change;
  const old = tableView(before);
  const corrections = correctionsBetween(old, tableView(campaign));
  const sheets = corrections.flatMap(({ after }) => after ?? []);
  const rewound = plan.clocks.map(({ id }) => clockOf(campaign, id));
  const affected = rewound.length > 0 ? rewound.map(({ id }) => ({ party: id })) : sheets;
  const table = tableView(campaign, sharedClockOrMain(affected));
  const news = publicNewsOf(change);
  const fired = change.fired.filter(isPublicFiring);
  const undone = describeAction(campaign.calendar, action.type === 'takeBack' ? action.of : undefined);
  const body = [
    [{ user: caller.user }, ` took back ${undone}.`],
    ...rewound.map(({ name, today }) =>
      labelled(table.parties.length > 0 ? name : 'Today', formatDate(table.calendar, today)),
    ),
    ...correctionLines(old, table, corrections),
    ...section('On the way', news.length + fired.length > 0 ? datedNewsBlocks(table, news, fired) : []),
  ];
  const reply = publicReply(table, 'A change is taken back', body, toneOf(news, 'plain'));
  return toTable(table, withCheckPings(campaign, sheets, withButtons(reply, ...verifyButtons(campaign, news))));
}

/** Tells the GMs which change was taken back, and what that did to hidden characters. */
function replyForGms({ caller }: Context, before: Campaign, change: TakeBack, mayKnowFate: MayKnowFate): SecretReply {
  const { campaign, news, fired, plan } = change;
  const withHidden = (each: Campaign): WorldWithSheets => ({ ...each, sheets: each.characters.map(gmSheetOf) });
  const [old, now] = [withHidden(before), withHidden(campaign)] as const;
  const secretCorrections = correctionsBetween(old, now).filter(
    (each) => change.secret || (each.after ?? each.before)?.hidden,
  );
  const told = new Set<News>(publicNewsOf(change));
  const untold = withoutUnknownFates(campaign, news, mayKnowFate).filter(
    (item) => !told.has(item) && item.event.type !== 'undone',
  );
  const secretReminders = fired.filter(({ secret }) => secret);
  return secretReply(campaign, `Change ${plan.target.id} is taken back`, [
    [{ user: caller.user }, ` took back ${describeEntry(before, plan.target)}.`],
    ...correctionLines(old, now, secretCorrections),
    secretNewsBlocks(campaign, untold, secretReminders),
    { note: `${change.secret ? 'The table is told nothing. ' : ''}You can reverse this with /campaign undo.` },
  ]);
}

/** Announces a take-back. The players hear what changed for visible characters, but never the number of the change. */
export function takeBackMessages(context: Context, before: Campaign, change: TakeBack): Message[] {
  const forGms = toEachGm(context.caller, change.campaign, (mayKnowFate) =>
    replyForGms(context, before, change, mayKnowFate),
  );
  return change.secret ? forGms : [...forGms, tableMessage(context, before, change)];
}
