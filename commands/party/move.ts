import { announceFor } from '../../src/announce/announce.js';
import type { Campaign } from '../../src/campaign/campaign.js';
import { characterById, findCharacters } from '../../src/campaign/cast.js';
import type { Change } from '../../src/campaign/change.js';
import { holdsUpClock } from '../../src/campaign/character.js';
import { findClock } from '../../src/campaign/clocks.js';
import { oneEach } from '../../src/campaign/events.js';
import { sealsOpened } from '../../src/campaign/mortality/fate.js';
import { moveCharacters } from '../../src/campaign/parties.js';
import { someNames } from '../../src/format.js';
import { characterOption } from '../../src/options/game-options.js';
import { partyOption } from '../../src/options/parties.js';
import type { Command } from '../../src/toolkit/command.js';
import { defineCommand } from '../../src/toolkit/command.js';
import type { Context } from '../../src/toolkit/context.js';
import { required } from '../../src/toolkit/options.js';
import { deathsOnTheWay } from '../../src/views/chronicle.js';

/** Asks first if living through the gap rolls a player's check or opens a seal. */
export function confirmJourney(context: Context, before: Campaign, { news }: Change): void {
  const rolledFor = news.filter(({ id, event }) => {
    const character = characterById(before, id);
    return event.type === 'checked' && character && holdsUpClock(character);
  });
  const unique = oneEach(rolledFor);
  const opened = sealsOpened(before, news);
  if (unique.length + opened.length === 0) return;
  const text =
    opened.length > 0
      ? deathsOnTheWay(opened)
      : `The bot will roll the fate checks that fall on the way for ${someNames(unique)}.`;
  context.confirm(before, {
    title: 'Live through the gap?',
    text,
    label: 'Move',
    stakes: [...opened, ...unique].map(({ id }) => id),
  });
}

export const move: Command = defineCommand({
  name: 'party move',
  description: 'Move characters to another party, living through any gap in time',
  access: 'gm',
  example: 'character:Aldric party:Red',
  options: {
    character: required(characterOption('The character, or several with commas', 'several')),
    party: required(partyOption('The party, or main')),
  },
  run: (args, context) =>
    context.change((campaign) => {
      const clock = findClock(campaign, args.party);
      const change = moveCharacters(campaign, findCharacters(campaign, context.caller.user, args.character), clock);
      confirmJourney(context, campaign, change);
      return announceFor(context, change, `Joining ${clock.name}`);
    }),
});
