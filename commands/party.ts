import { announce, announceCharacterChange, type RenderForTable } from '../src/announce/announce.js';
import { formatDate } from '../src/calendar/format.js';
import { parseDate } from '../src/calendar/parse-date.js';
import type { Campaign, Clock } from '../src/campaign/campaign.js';
import { type Cast, characterById, labelOf } from '../src/campaign/cast.js';
import type { Change } from '../src/campaign/change.js';
import { stopsClock } from '../src/campaign/character.js';
import { findCharacters } from '../src/campaign/characters/find.js';
import { lastNewsPerCharacter } from '../src/campaign/events.js';
import { todayOf } from '../src/campaign/lifetime.js';
import { newsRevealingFates } from '../src/campaign/mortality/fate.js';
import { withoutOwnFates } from '../src/campaign/permissions.js';
import { tableView } from '../src/campaign/table-view.js';
import { findClock, MAIN_CLOCK } from '../src/campaign/time/clocks.js';
import {
  addParty,
  editParty,
  findParty,
  latestClockOf,
  moveCharacters,
  removeParty,
} from '../src/campaign/time/parties.js';
import { readField, refuse, refuseField, shortNameList } from '../src/common/index.js';
import { characterOption, SEVERAL_CHARACTERS } from '../src/options/characters.js';
import { dateOption } from '../src/options/dates.js';
import { partyOption } from '../src/options/parties.js';
import { type Block, code } from '../src/reply.js';
import { type Command, defineCommand } from '../src/toolkit/command.js';
import type { AnswerWithWrite, Context } from '../src/toolkit/context.js';
import { channel, freeText, required } from '../src/toolkit/options.js';
import { toThisChannel } from '../src/toolkit/outcome.js';
import { fateRevealWarning } from '../src/views/news/advance.js';
import { toneOf } from '../src/views/news/events.js';
import { publicReply } from '../src/views/replies.js';
import { partiesJson, partiesReply, partyArrivalBlocks, partyBlocks } from '../src/views/time/parties.js';

/** Moved characters age to their new party's date. This asks first if that rolls a player's check or opens a seal. */
function confirmAgeingOnMove(context: Context, before: Campaign, { news }: Change): void {
  const checks = news.filter(({ id, event }) => {
    const character = characterById(before, id);
    return event.type === 'checked' && character && stopsClock(character);
  });
  const rolledFor = lastNewsPerCharacter(checks);
  const opened = withoutOwnFates(before, context.caller.user, newsRevealingFates(before, news));
  if (rolledFor.length + opened.length === 0) return;
  const text =
    opened.length > 0
      ? fateRevealWarning(opened)
      : `The bot will roll the fate checks that fall on the way for ${shortNameList(rolledFor)}.`;
  const stakes = [...opened, ...rolledFor].map(({ id }) => id);
  context.confirm({ title: "Age them to the party's date?", text, label: 'Move', stakes });
}

/** Announces a change to the parties in the channel of `clock`. `body` is given the change's public news. */
function announceParty(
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

/** Warns that a new party's clock does not run by itself, if its members came from one that does. */
function noteIfNewClockIsStopped({ running, together }: Campaign, members: Cast, { name }: Clock): Block[] {
  const sources = members.length > 0 ? members.map(({ party }) => party) : [MAIN_CLOCK];
  if (together || !sources.some((clock) => running[clock])) return [];
  const text = `${name} does not move by itself, although the clock that it left does. To make it move too, use `;
  return [[text, code(`/time auto party:${name}`)]];
}

const add: Command = defineCommand({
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
  change: (args, campaign, context) => {
    const members = args.characters ? findCharacters(campaign, context.caller.user, args.characters) : [];
    const visible = members.filter(({ hidden }) => !hidden);
    const defaultDay = latestClockOf(campaign, visible)?.today ?? campaign.today;
    const today = readField('date', args.date, (typed) => parseDate(campaign.calendar, typed)) ?? defaultDay;
    const ahead = members.find((each) => each.hidden && !each.death && todayOf(campaign, each) > today);
    if (ahead && args.date === undefined) {
      refuseField(
        'date',
        `is needed, because ${labelOf(ahead)} is on ${formatDate(campaign.calendar, todayOf(campaign, ahead))}, and the table will see the party's date.`,
      );
    }
    const place = args.channel ? context.directory.claimChannel(campaign, args.channel) : { channel: null, claim: 0 };
    const [change, newParty] = addParty(campaign, { name: args.name, today, ...place }, members);
    if (visible.length < members.length) {
      context.confirm({
        title: `Announce ${newParty.name}?`,
        text: `It has hidden members, but a party is not hidden. The table will see its name, its date (${formatDate(campaign.calendar, today)}) and its advances.`,
        label: 'Announce it',
      });
    }
    confirmAgeingOnMove(context, campaign, change);
    const note = noteIfNewClockIsStopped(campaign, visible, newParty);
    return announceParty(context, change, `${newParty.name} sets out`, newParty.id, (...told) => [
      ...partyArrivalBlocks(...told),
      ...note,
    ]);
  },
});

const move: Command = defineCommand({
  name: 'party move',
  description: 'Move characters to another party. If its date is later, they age to match',
  access: 'gm',
  example: 'character:Aldric party:Red',
  options: {
    character: required(SEVERAL_CHARACTERS),
    party: required(partyOption('The party, or main')),
  },
  change: (args, campaign, context) => {
    const clock = findClock(campaign, args.party);
    const change = moveCharacters(campaign, findCharacters(campaign, context.caller.user, args.character), clock);
    confirmAgeingOnMove(context, campaign, change);
    return announceCharacterChange(context, change, `Joining ${clock.name}`);
  },
});

const list: Command = defineCommand({
  name: 'party list',
  description: 'Show each party, its date, and who is in it',
  access: 'member',
  options: {},
  show: (_args, campaign) => {
    const table = tableView(campaign);
    return { messages: [toThisChannel(partiesReply(table))], result: partiesJson(table) };
  },
});

const edit: Command = defineCommand({
  name: 'party edit',
  description: 'Rename a party, or give it another channel',
  access: 'gm',
  example: 'party:Red name:The Red Hand',
  options: {
    party: required(partyOption('The party')),
    name: freeText('The new name'),
    channel: channel('The new channel or thread'),
  },
  change: (args, campaign, context) => {
    if ((args.name ?? args.channel) === undefined) refuse('Give a new name: or channel:.');
    const old = findParty(campaign, args.party);
    const place = args.channel ? context.directory.claimChannel(campaign, args.channel) : {};
    const edited = { ...old, name: args.name ?? old.name, ...place };
    const change = editParty(campaign, edited);
    const title = args.name ? `${old.name} is now ${edited.name}` : `${edited.name} has moved`;
    return announceParty(context, change, title, edited.id, (table) => partyBlocks(table, edited));
  },
});

const remove: Command = defineCommand({
  name: 'party remove',
  description: 'Remove an empty party, or merge one into another',
  access: 'gm',
  example: 'party:Red',
  options: {
    party: required(partyOption('The party')),
    into: partyOption('The party, or main, that takes its characters and reminders'),
  },
  change: (args, campaign, context) => {
    const old = findParty(campaign, args.party);
    const into = args.into === undefined ? undefined : findClock(campaign, args.into, 'into');
    const change = removeParty(campaign, old, into);
    confirmAgeingOnMove(context, campaign, change);
    if (into) return announceParty(context, change, `${old.name} joins ${into.name}`, into.id, partyArrivalBlocks);
    const body = ['Its clock and any reminders on it have been removed.'];
    return announceParty(context, change, `${old.name} is disbanded`, undefined, () => body);
  },
});

export const party: readonly Command[] = [add, move, list, edit, remove];
