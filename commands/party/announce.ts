import { announce, type RenderForTable } from '../../src/announce/announce.js';
import type { Campaign } from '../../src/campaign/campaign.js';
import { characterById } from '../../src/campaign/cast.js';
import type { Change } from '../../src/campaign/change.js';
import { stopsClock } from '../../src/campaign/character.js';
import { oneForEachCharacter } from '../../src/campaign/events.js';
import { newsOpeningSeals } from '../../src/campaign/mortality/fate.js';
import { withoutOwnFates } from '../../src/campaign/permissions.js';
import { tableView } from '../../src/campaign/table-view.js';
import { someNames } from '../../src/format.js';
import type { Block } from '../../src/reply.js';
import type { Context } from '../../src/toolkit/context.js';
import type { AnswerWithWrite } from '../../src/toolkit/write.js';
import { describeDeathsOnTheWay } from '../../src/views/chronicle.js';
import { toneOf } from '../../src/views/events.js';
import { publicReply } from '../../src/views/frames.js';
import { partiesJson } from '../../src/views/parties.js';

/** Asks first if the characters' catching up with their new clock would roll a player's check or open a seal. */
export function confirmJourney(context: Context, before: Campaign, { news }: Change): void {
  const rolledFor = news.filter(({ id, event }) => {
    const character = characterById(before, id);
    return event.type === 'checked' && character && stopsClock(character);
  });
  const unique = oneForEachCharacter(rolledFor);
  const opened = withoutOwnFates(before, context.caller.user, newsOpeningSeals(before, news));
  if (unique.length + opened.length === 0) return;
  const text =
    opened.length > 0
      ? describeDeathsOnTheWay(opened)
      : `The bot will roll the fate checks that fall on the way for ${someNames(unique)}.`;
  context.confirm({
    title: 'Live through the gap?',
    text,
    label: 'Move',
    stakes: [...opened, ...unique].map(({ id }) => id),
  });
}

/** Announces a change to the parties in the channel of one of them. `body` is given what happened on any journey. */
export function announceParty(
  context: Context,
  change: Change,
  title: string,
  clock: string | undefined,
  body: (...told: Parameters<RenderForTable>) => readonly Block[],
): AnswerWithWrite {
  const render: RenderForTable = (table, news, fired) =>
    publicReply(table, title, body(table, news, fired), toneOf(news, 'plain'));
  return { ...announce(context, change, render, clock), result: partiesJson(tableView(change.campaign)) };
}
