import { announce } from '../../src/app/announce.js';
import type { Command } from '../../src/app/command.js';
import { defineCommand } from '../../src/app/command.js';
import { characterOption, dateOption } from '../../src/app/game-options.js';
import { channel, freeText, required } from '../../src/app/options.js';
import { parseDate } from '../../src/calendar/parse-date.js';
import { todayOf } from '../../src/campaign/age.js';
import { findCharacters } from '../../src/campaign/names.js';
import { addParty } from '../../src/campaign/parties.js';
import { tableView } from '../../src/campaign/table-view.js';
import { readField } from '../../src/refusal.js';
import { datedNewsBlocks, toneOf } from '../../src/views/events.js';
import { publicReply } from '../../src/views/frames.js';
import { partiesJson, partyBlocks } from '../../src/views/parties.js';
import { confirmJourney } from './move.js';

export const add: Command = defineCommand({
  name: 'party add',
  description: 'Make a party with a clock of its own',
  access: 'gm',
  example: 'name:Red characters:Aldric',
  options: {
    name: required(freeText("The party's name")),
    characters: characterOption('Who is in it, with commas', 'several'),
    date: dateOption("Its date (default: the latest among its characters, else the main clock's)"),
    channel: channel('The channel or thread where it plays'),
  },
  run: (args, context) =>
    context.change((campaign) => {
      const members = args.characters ? findCharacters(campaign, context.caller.user, args.characters) : [];
      const usual = members.length > 0 ? Math.max(...members.map((each) => todayOf(campaign, each))) : campaign.today;
      const today = readField('date', args.date, (typed) => parseDate(campaign.calendar, typed)) ?? usual;
      const place = args.channel ? context.directory.claim(args.channel) : { channel: null, claim: 0 };
      const [change, made] = addParty(campaign, { name: args.name, today, ...place }, members);
      if (members.length > 0 && members.every(({ hidden }) => hidden)) {
        // No journey of hidden characters is asked about, so this is the only question.
        const text =
          'Its members are hidden, but a party is not. The table will see its name, its date and its advances.';
        context.confirm(campaign, {
          title: `Announce ${made.name}?`,
          text,
          label: 'Announce it',
          skippedInScripts: true,
        });
      }
      confirmJourney(context, campaign, change);
      const answer = announce(
        context,
        change,
        (table, news, fired) =>
          publicReply(
            table,
            `${made.name} sets out`,
            [
              ...partyBlocks(table, made),
              ...datedNewsBlocks(
                table,
                news.filter(({ event }) => event.type !== 'moved'),
                fired,
              ),
            ],
            toneOf(news, 'plain'),
          ),
        made.id,
      );
      return { ...answer, result: partiesJson(tableView(change.campaign)) };
    }),
});
