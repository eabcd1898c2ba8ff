import { announceCharacterChange } from '../../src/announce/announce.js';
import { OLD_AGE_BUTTON } from '../../src/announce/buttons.js';
import { parsePartialDate } from '../../src/calendar/partial-dates.js';
import type { Campaign } from '../../src/campaign/campaign.js';
import { visibleOrAll } from '../../src/campaign/cast.js';
import { type Change, changeCharacters } from '../../src/campaign/change.js';
import { type Character, ensureAlive } from '../../src/campaign/character.js';
import { die } from '../../src/campaign/characters/death.js';
import { findCharacters } from '../../src/campaign/characters/find.js';
import { dieOverdueToday } from '../../src/campaign/mortality/death-age.js';
import { someNames } from '../../src/format.js';
import { buttonHandleOf, CHARACTERS_HINT, characterOption, chosenCharacters } from '../../src/options/characters.js';
import { dateOption } from '../../src/options/dates.js';
import { readField, refuse } from '../../src/refusal.js';
import { type Button, defineButton, refuseStaleButton } from '../../src/toolkit/button.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import type { Context } from '../../src/toolkit/context.js';
import { flag, freeText, required } from '../../src/toolkit/options.js';

function killByOldAge(context: Context, campaign: Campaign, characters: readonly Character[]): Change {
  const change = changeCharacters(campaign, characters, 'death', dieOverdueToday);
  const opensSeal = change.news.some(({ event }) => event.type === 'opened' && !event.hidden);
  context.confirm({
    title: `Let old age take ${someNames(characters, 3)} today?`,
    text: opensSeal
      ? 'The table will see the sealed fate. You cannot take that knowledge back.'
      : 'They die today, and not on the fated day.',
    label: 'Let them die',
    stakes: opensSeal,
  });
  return change;
}

const oldAgeButton: Button = defineButton(OLD_AGE_BUTTON, 'gm', async ({ handle }, context) => {
  const campaign = await context.campaign();
  const character =
    campaign.characters.find((each) => buttonHandleOf(campaign, each) === handle) ??
    refuseStaleButton('its character has left');
  return context.run('character died', { character: chosenCharacters(character), oldage: true });
});

export const died: Command = defineCommand({
  name: 'character died',
  description: 'Record a death',
  access: 'gm',
  example: 'character:Aldric cause:a troll',
  options: {
    character: required(characterOption(CHARACTERS_HINT, 'several')),
    cause: freeText('What killed them', { maxLength: 100 }),
    date: dateOption('When, if not today. A year alone will do'),
    oldage: flag('Old age takes them today, if they are past their death age. It opens the seal'),
  },
  buttons: [oldAgeButton],
  change: (args, campaign, context) => {
    const characters = findCharacters(campaign, context.caller.user, args.character);
    const when = readField('date', args.date, (typed) => parsePartialDate(campaign.calendar, typed, campaign.today));
    const named = visibleOrAll(characters);
    const title = `${someNames(named, 3)} ${named.length > 1 ? 'are' : 'is'} dead`;
    if (args.oldage && (args.cause ?? when) !== undefined)
      refuse('A death by old age is today, and has no other cause. Leave out cause: and date:.');
    const change = args.oldage
      ? killByOldAge(context, campaign, characters)
      : changeCharacters(campaign, characters, 'death', (draft) => {
          ensureAlive(draft.character);
          die(draft, args.cause ?? '', when);
        });
    return announceCharacterChange(context, change, title);
  },
});
