import type { Campaign } from '../../src/campaign/campaign.js';
import { characterById } from '../../src/campaign/cast.js';
import type { Change } from '../../src/campaign/change.js';
import { stopsClock } from '../../src/campaign/character.js';
import { oneForEachCharacter } from '../../src/campaign/events.js';
import { newsOpeningSeals } from '../../src/campaign/mortality/fate.js';
import { withoutOwnFates } from '../../src/campaign/permissions.js';
import { someNames } from '../../src/format.js';
import type { Context } from '../../src/toolkit/context.js';
import { describeDeathsOnTheWay } from '../../src/views/chronicle.js';

/** Asks first if living through the gap rolls a player's check or opens a seal. */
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
