import { formatDate } from '../../src/calendar/format.js';
import { parseDate } from '../../src/calendar/parse-date.js';
import type { Campaign, Clock } from '../../src/campaign/campaign.js';
import { labelOf } from '../../src/campaign/cast.js';
import type { Character } from '../../src/campaign/character.js';
import { MAIN_CLOCK } from '../../src/campaign/clocks.js';
import { findCharacters } from '../../src/campaign/find-characters.js';
import { todayOf } from '../../src/campaign/lifetime.js';
import { addParty, latestClockOf } from '../../src/campaign/parties.js';
import { characterOption } from '../../src/options/characters.js';
import { dateOption } from '../../src/options/dates.js';
import { readField, refuseField } from '../../src/refusal.js';
import { type Block, code } from '../../src/reply.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { channel, freeText, required } from '../../src/toolkit/options.js';
import { arrivalBlocks } from '../../src/views/parties.js';
import { announceParty, confirmJourney } from './announce.js';

/** Warns that a new party's clock does not run by itself, if its members came from one that does. */
function standingStillNote({ running, together }: Campaign, members: readonly Character[], { name }: Clock): Block[] {
  const sources = members.length > 0 ? members.map(({ party }) => party) : [MAIN_CLOCK];
  if (together || !sources.some((clock) => running[clock])) return [];
  const text = `${name} stands still, though the clock that it left runs by itself. To run it too: `;
  return [[text, code(`/time auto party:${name}`)]];
}

export const add: Command = defineCommand({
  name: 'party add',
  description: 'Make a party with a clock of its own',
  access: 'gm',
  example: 'name:Red characters:Aldric',
  options: {
    name: required(freeText("The party's name")),
    characters: characterOption('Who is in it: names with commas, a party or a tag', 'several'),
    date: dateOption("Its date (default: the latest among its visible characters, else the main clock's)"),
    channel: channel('The channel or thread where it plays'),
  },
  run: (args, context) =>
    context.change((campaign) => {
      const members = args.characters ? findCharacters(campaign, context.caller.user, args.characters) : [];
      const visible = members.filter(({ hidden }) => !hidden);
      const usual = latestClockOf(campaign, visible)?.today ?? campaign.today;
      const today = readField('date', args.date, (typed) => parseDate(campaign.calendar, typed)) ?? usual;
      const ahead = members.find((each) => each.hidden && !each.death && todayOf(campaign, each) > today);
      if (ahead && args.date === undefined) {
        refuseField(
          'date',
          `is needed, because ${labelOf(ahead)} is on ${formatDate(campaign.calendar, todayOf(campaign, ahead))}, and the table will see the party's date.`,
        );
      }
      const place = args.channel ? context.directory.claimChannel(campaign, args.channel) : { channel: null, claim: 0 };
      const [change, made] = addParty(campaign, { name: args.name, today, ...place }, members);
      if (visible.length < members.length) {
        context.confirm({
          title: `Announce ${made.name}?`,
          text: `It has hidden members, but a party is not hidden. The table will see its name, its date (${formatDate(campaign.calendar, today)}) and its advances.`,
          label: 'Announce it',
        });
      }
      confirmJourney(context, campaign, change);
      const note = standingStillNote(campaign, visible, made);
      return announceParty(context, change, `${made.name} sets out`, made.id, (...told) => [
        ...arrivalBlocks(...told),
        ...note,
      ]);
    }),
});
