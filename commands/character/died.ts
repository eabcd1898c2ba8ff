import { announceFor } from '../../src/announce/announce.js';
import { parsePartDate } from '../../src/calendar/parse-date.js';
import { recordDeath } from '../../src/campaign/death.js';
import { changeCharacter, characterOption } from '../../src/options/characters.js';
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
    character: required(characterOption('The character')),
    cause: freeText('What killed them', { longest: 100 }),
    date: dateOption('When, if not today. A year alone will do'),
  },
  run: (args, context) =>
    changeCharacter(context, args.character, (campaign, character) => {
      const when = readField('date', args.date, (typed) => parsePartDate(campaign.calendar, typed, campaign.today));
      return announceFor(context, recordDeath(campaign, character, args.cause, when), `${character.name} is dead`);
    }),
});
