import { announceFor } from '../../src/app/announce.js';
import { ensureMayAdd } from '../../src/app/authority.js';
import { readCharacterFields, readDayOfYear } from '../../src/app/character-fields.js';
import { type Command, defineCommand } from '../../src/app/command.js';
import { classOption, dateOption, diceOption, raceOption, SCORE_OPTIONS } from '../../src/app/game-options.js';
import { flag, forGm, freeText, integer, required, secret, user } from '../../src/app/options.js';
import { addCharacter } from '../../src/campaign/add.js';
import { isGm } from '../../src/campaign/campaign.js';
import { LIMITS } from '../../src/limits.js';
import { raceAndClassLabel } from '../../src/rules/ruleset.js';

export const add: Command = defineCommand({
  name: 'character add',
  description: 'Add a character: rolls the age and birthday, and seals a fate or sets up the checks',
  access: 'member',
  example: 'name:Aldric race:human class:fighter con:14',
  options: {
    name: required(freeText("The character's name")),
    race: required(raceOption('The race, such as human, gray elf or kender')),
    class: classOption('The class, or several such as fighter/mage'),
    age: integer('The present age (default: rolled)', 0, LIMITS.age),
    birthday: dateOption('Such as 11 March, or 11 March 1590 in place of the age (default: rolled)'),
    ...SCORE_OPTIONS,
    adjusted: flag('The scores already include the age changes (default: true if the age is given)'),
    dice: forGm(diceOption('Faces for the starting age, the birthday and any lines, in that order')),
    player: forGm(user('Who plays the character')),
    hidden: secret(forGm(flag('The character exists only for GMs'))),
    deathage: secret(forGm(integer('A death age rolled long ago, to be sealed as entered', 1, LIMITS.age))),
    deathday: secret(forGm(dateOption('A day of death rolled long ago, such as 14 March'))),
  },
  run: (args, context) =>
    context.change((campaign) => {
      ensureMayAdd(campaign, context.caller);
      const { name, age, adjusted, hidden = false } = args;
      const {
        race = campaign.ruleset.raceNames.get(args.race),
        classes = [],
        ...fields
      } = readCharacterFields(campaign, args);
      const player = args.player ?? (isGm(campaign, context.caller.user) ? null : context.caller.user);
      const fate = { age: args.deathage, day: readDayOfYear(campaign, 'deathday', args.deathday) };
      const change = addCharacter(
        campaign,
        { ...fields, name, race, classes, age, adjusted, hidden, player, fate },
        args.dice,
      );
      return announceFor(context, change, `${name}: ${raceAndClassLabel(race, classes)}`);
    }),
});
