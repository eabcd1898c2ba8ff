import { announceCharacterChange } from '../../src/announce/announce.js';
import type { World } from '../../src/campaign/campaign.js';
import { changeCharacters } from '../../src/campaign/change.js';
import type { Character } from '../../src/campaign/character.js';
import { raiseFromDead, reincarnateAs } from '../../src/campaign/characters/death.js';
import { findCharacter } from '../../src/campaign/characters/find.js';
import { newsOpeningSeals } from '../../src/campaign/mortality/fate.js';
import { sealOfSheet, sheetOf } from '../../src/campaign/table-view.js';
import { LIMITS } from '../../src/limits.js';
import { CHARACTER_OPTIONS, readCharacterFields } from '../../src/options/character-fields.js';
import { characterOption } from '../../src/options/characters.js';
import { diceOption, raceOption } from '../../src/options/rules.js';
import { compact } from '../../src/records.js';
import type { Rules } from '../../src/rules/ruleset.js';
import { builtInRuleset } from '../../src/rules/rulesets/index.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { flag, integer, required } from '../../src/toolkit/options.js';

/** Warns a GM if the rules forbid bringing back someone who died of old age. */
function barredReturnWarning(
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
    character: required(characterOption("The character's name")),
    force: flag('Raise them even if they fail the roll to survive it'),
    dice: diceOption("Your own dice for any roll to survive, and then for the next check's date"),
  },
  change: ({ character: who, force = false, dice }, campaign, context) => {
    const character = findCharacter(campaign, context.caller.user, who);
    const change = changeCharacters(campaign, [character], 'raise', (draft) => raiseFromDead(draft, force), dice);
    const text = barredReturnWarning(campaign, character, 'raising');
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
    character: required(characterOption("The character's name")),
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
      barredReturnWarning(campaign, character, 'reincarnation'),
      newsOpeningSeals(campaign, change.news).length > 0 &&
        "The table will see the old body's sealed fate. You cannot take that knowledge back.",
    ]).join(' ');
    const subject = sealOfSheet(sheetOf(character));
    if (text) context.confirm({ title: `Reincarnate ${character.name}?`, text, label: 'Reincarnate', subject });
    return announceCharacterChange(context, change, `${character.name} is reborn`);
  },
});
