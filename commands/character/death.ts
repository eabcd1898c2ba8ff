import { announceCharacterChange } from '../../src/announce/announce.js';
import { OLD_AGE_BUTTON } from '../../src/announce/buttons.js';
import { parsePartialDate } from '../../src/calendar/partial-dates.js';
import type { Campaign, World } from '../../src/campaign/campaign.js';
import { visibleUnlessAllHidden } from '../../src/campaign/cast.js';
import { type Change, changeCharacters } from '../../src/campaign/change.js';
import type { Character } from '../../src/campaign/character.js';
import { raiseFromDead, recordDeath, reincarnateAs } from '../../src/campaign/characters/death.js';
import { findCharacter, findCharacters } from '../../src/campaign/characters/find.js';
import { dieOverdueToday } from '../../src/campaign/mortality/death-age.js';
import { newsRevealingFates } from '../../src/campaign/mortality/fate.js';
import { sealOfSheet, sheetOf } from '../../src/campaign/table-view.js';
import { compact, LIMITS, readField, refuse, shortNameList } from '../../src/common/index.js';
import { CHARACTER_OPTIONS, readCharacterFields } from '../../src/options/character-fields.js';
import { buttonHandleOf, ONE_CHARACTER, resolvedCharacters, SEVERAL_CHARACTERS } from '../../src/options/characters.js';
import { dateOption } from '../../src/options/dates.js';
import { diceOption, raceOption } from '../../src/options/rules.js';
import type { Rules } from '../../src/rules/ruleset.js';
import { builtInRuleset } from '../../src/rules/rulesets/index.js';
import { type Button, defineButton, refuseStaleButton } from '../../src/toolkit/button.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import type { Context } from '../../src/toolkit/context.js';
import { flag, freeText, integer, required } from '../../src/toolkit/options.js';

function killByOldAge(context: Context, campaign: Campaign, characters: readonly Character[]): Change {
  const change = changeCharacters(campaign, characters, 'death', dieOverdueToday);
  const opensSeal = change.news.some(({ event }) => event.type === 'opened' && !event.hidden);
  context.confirm({
    title: `Let old age take ${shortNameList(characters, 3)} today?`,
    text: opensSeal
      ? 'The table will see the sealed fate. You cannot take that knowledge back.'
      : 'They die today, and not on the fated day.',
    label: 'Let them die',
    stakes: opensSeal,
  });
  return change;
}

const oldAgeButton: Button = defineButton(OLD_AGE_BUTTON, 'gm', ({ handle }, campaign, context) => {
  const character =
    campaign.characters.find((each) => buttonHandleOf(campaign, each) === handle) ??
    refuseStaleButton('its character has left');
  return context.run('character died', { character: resolvedCharacters(character), oldage: true });
});

export const died: Command = defineCommand({
  name: 'character died',
  description: 'Record a death',
  access: 'gm',
  example: 'character:Aldric cause:a troll',
  options: {
    character: required(SEVERAL_CHARACTERS),
    cause: freeText('What killed them', { maxLength: 100 }),
    date: dateOption('When, if not today. A year alone will do'),
    oldage: flag('Old age takes them today, if they are past their death age. It opens the seal'),
  },
  buttons: [oldAgeButton],
  change: (args, campaign, context) => {
    const characters = findCharacters(campaign, context.caller.user, args.character);
    const when = readField('date', args.date, (typed) => parsePartialDate(campaign.calendar, typed, campaign.today));
    const named = visibleUnlessAllHidden(characters);
    const title = `${shortNameList(named, 3)} ${named.length > 1 ? 'are' : 'is'} dead`;
    if (args.oldage && (args.cause ?? when) !== undefined)
      refuse('A death by old age is today, and has no other cause. Leave out cause: and date:.');
    const change = args.oldage
      ? killByOldAge(context, campaign, characters)
      : changeCharacters(campaign, characters, 'death', (draft) => recordDeath(draft, args.cause ?? '', when));
    return announceCharacterChange(context, change, title);
  },
});

/** Warns a GM if the rules forbid bringing back someone who died of old age. */
function oldAgeRevivalWarning(
  { ruleset }: World,
  { name, death }: Character,
  how: Rules['barredAfterOldAge'][number],
): string | undefined {
  const isOfAge = death?.ofAge || /\bold age\b/i.test(death?.cause ?? '');
  if (!isOfAge || !ruleset.barredAfterOldAge.includes(how)) return undefined;
  return `${name} died of old age, and ${builtInRuleset(ruleset.id).name} allows no ${how} after that.`;
}

export const raise: Command = defineCommand({
  name: 'character raise',
  description: 'Raise a character from the dead',
  access: 'gm',
  example: 'character:Aldric',
  options: {
    character: ONE_CHARACTER,
    force: flag('Raise them even if they fail the roll to survive it'),
    dice: diceOption("Your own dice for any roll to survive, and then for the next check's date"),
  },
  change: ({ character: who, force = false, dice }, campaign, context) => {
    const character = findCharacter(campaign, context.caller.user, who);
    const change = changeCharacters(campaign, [character], 'raise', (draft) => raiseFromDead(draft, force), dice);
    const text = oldAgeRevivalWarning(campaign, character, 'raising');
    if (text) context.confirm({ title: `Raise ${character.name} anyway?`, text, label: 'Raise them' });
    const isRaised = change.news.some(({ event }) => event.type === 'raised');
    const isOverruled = change.news.some(({ event }) => event.type === 'survival' && event.survived === false);
    const outcome = isRaised
      ? `lives again${isOverruled ? ', because the GM overruled the roll' : ''}`
      : 'does not return';
    return announceCharacterChange(context, change, `${character.name} ${outcome}`);
  },
});

export const reincarnate: Command = defineCommand({
  name: 'character reincarnate',
  description: 'Give a dead character a new body, with a new fate',
  access: 'gm',
  example: 'character:Aldric race:gnome',
  options: {
    character: ONE_CHARACTER,
    race: required(raceOption("The new body's race")),
    age: integer("The new body's age (default: its first Mature year)", 0, LIMITS.age),
    livesas: CHARACTER_OPTIONS.livesas,
  },
  change: (args, campaign, context) => {
    const character = findCharacter(campaign, context.caller.user, args.character);
    const { race = campaign.ruleset.raceNames.get(args.race) } = readCharacterFields(campaign, args);
    const change = changeCharacters(campaign, [character], 'reincarnate', (draft) =>
      reincarnateAs(draft, race, args.age),
    );
    const text = compact([
      oldAgeRevivalWarning(campaign, character, 'reincarnation'),
      newsRevealingFates(campaign, change.news).length > 0 &&
        "The table will see the old body's sealed fate. You cannot take that knowledge back.",
    ]).join(' ');
    const subject = sealOfSheet(sheetOf(character));
    if (text) context.confirm({ title: `Reincarnate ${character.name}?`, text, label: 'Reincarnate', subject });
    return announceCharacterChange(context, change, `${character.name} is reborn`);
  },
});
