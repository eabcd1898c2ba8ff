import { announceFor } from '../../src/announce/announce.js';
import { parsePartDate } from '../../src/calendar/part-dates.js';
import { visibleOrAll } from '../../src/campaign/cast.js';
import { recordDeaths } from '../../src/campaign/death.js';
import { findCharacters } from '../../src/campaign/find-characters.js';
import { someNames } from '../../src/format.js';
import { characterOption, SEVERAL_CHARACTERS } from '../../src/options/characters.js';
import { dateOption } from '../../src/options/dates.js';
import { readField } from '../../src/refusal.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { freeText, required } from '../../src/toolkit/options.js';

export const died: Command = defineCommand({
  name: 'character died',
  description: 'Record a death that was not of old age',
  access: 'gm',
  example: 'character:Aldric cause:a troll',
  options: {
    character: required(characterOption(SEVERAL_CHARACTERS, 'several')),
    cause: freeText('What killed them', { longest: 100 }),
    date: dateOption('When, if not today. A year alone will do'),
  },
  run: (args, context) =>
    context.change((campaign) => {
      const characters = findCharacters(campaign, context.caller.user, args.character);
      const when = readField('date', args.date, (typed) => parsePartDate(campaign.calendar, typed, campaign.today));
      const named = visibleOrAll(characters);
      const title = `${someNames(named, 3)} ${named.length > 1 ? 'are' : 'is'} dead`;
      return announceFor(context, recordDeaths(campaign, characters, args.cause, when), title);
    }),
});
