import { classOption, raceOption, rulesOption } from '../src/options/rules.js';
import { ROLL_OPTIONS, rollUntracked } from '../src/options/untracked-roll.js';
import { adjustmentsAt, categoryAt } from '../src/rules/categories.js';
import { parseClasses } from '../src/rules/class-names.js';
import { rollStartingAge } from '../src/rules/starting-age.js';
import { type Command, defineCommand } from '../src/toolkit/command.js';
import { required } from '../src/toolkit/options.js';
import { startingAgeReply } from '../src/views/rolls.js';

export const startingage: Command = defineCommand({
  name: 'startingage',
  description: "Roll a new character's age, with its category and score changes",
  access: 'anywhere',
  example: 'race:half-elf class:fighter/mage',
  options: {
    race: required(raceOption('The race, such as human, dwarf or half-elf')),
    class: classOption('The class, or several such as fighter/mage (2e needs none)'),
    rules: rulesOption("The ruleset (default: the campaign's, else Tao of D&D)"),
    ...ROLL_OPTIONS,
  },
  run: (args, context) =>
    rollUntracked('startingAge', args, context, ({ roller, ruleset, calendar }) => {
      const race = ruleset.raceNames.get(args.race);
      const classes = parseClasses(ruleset, args.class);
      const rolled = rollStartingAge(roller, ruleset, race, classes);
      const category = categoryAt(ruleset, race.livesAs, rolled.age);
      const adjustments = adjustmentsAt(ruleset, race.livesAs, rolled.age);
      return {
        reply: startingAgeReply({ calendar, ruleset }, race, classes, rolled, category, adjustments),
        result: { age: rolled.age, category, adjustments },
      };
    }),
});
