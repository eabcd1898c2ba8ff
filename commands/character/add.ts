import { announceFor } from '../../src/app/announce.js';
import { type Command, defineCommand } from '../../src/app/define.js';
import {
  classOption,
  dateOption,
  diceOption,
  raceOption,
  SCORE_OPTIONS,
  scoresFrom,
} from '../../src/app/game-options.js';
import { flag, forGm, integer, required, text, user } from '../../src/app/options.js';
import { parseBirthday, parseDayOfYear } from '../../src/calendar/parse-date.js';
import { addCharacter } from '../../src/campaign/add.js';
import { isGm } from '../../src/campaign/campaign.js';
import { LIMITS } from '../../src/limits.js';
import { raceAndClassLabel } from '../../src/rules/ruleset.js';
import { parseClasses } from '../../src/rules/starting-age.js';

export const add: Command = defineCommand({
  name: 'character add',
  description: 'Add a character: rolls the age and birthday, and seals a fate or sets up the checks',
  access: 'table',
  example: 'name:Aldric race:human class:fighter con:14',
  options: {
    name: required(text("The character's name")),
    race: required(raceOption('The race, such as human, gray elf or kender')),
    class: classOption('The class, or several such as fighter/mage'),
    age: integer('The present age (default: rolled)', 0, LIMITS.age),
    birthday: dateOption('Such as 11 March, or 11 March 1590 in place of the age (default: rolled)'),
    ...SCORE_OPTIONS,
    adjusted: flag('The scores already include the age changes (default: true if the age is given)'),
    dice: forGm(diceOption('Faces for the starting age, the birthday and any lines, in that order')),
    player: forGm(user('Who plays the character')),
    hidden: forGm(flag('The character exists only for GMs')),
    deathage: forGm(integer('A death age rolled long ago, to be sealed as entered', 1, LIMITS.age)),
    deathday: forGm(dateOption('A day of death rolled long ago, such as 14 March')),
  },
  run: (args, context) =>
    context.change((campaign) => {
      const { calendar, ruleset } = campaign;
      const race = ruleset.raceNames.get(args.race);
      const classes = parseClasses(ruleset, args.class);
      const { id, ...change } = addCharacter(campaign, {
        name: args.name,
        race,
        classes,
        age: args.age,
        adjusted: args.adjusted,
        dice: args.dice,
        player: args.player ?? (isGm(campaign, context.caller.user) ? null : context.caller.user),
        hidden: args.hidden ?? false,
        birthday: args.birthday === undefined ? undefined : parseBirthday(calendar, args.birthday),
        scores: scoresFrom(args),
        doom: {
          age: args.deathage,
          day: args.deathday === undefined ? undefined : parseDayOfYear(calendar, args.deathday),
        },
      });
      const title = `${args.name}: ${raceAndClassLabel(race, classes)}`;
      return { ...announceFor(context, change, [id], title), discreet: (args.deathage ?? args.deathday) !== undefined };
    }),
});
