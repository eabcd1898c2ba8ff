import { dayOfYearJson } from '../src/calendar/format.js';
import { raceOption, rulesOption } from '../src/options/rules.js';
import { ROLL_OPTIONS, rollUntracked } from '../src/options/untracked-roll.js';
import { rollDayOfYear, rollDeathAge } from '../src/rules/death-age.js';
import { type Command, defineCommand } from '../src/toolkit/command.js';
import { required } from '../src/toolkit/options.js';
import { deathAgeReply } from '../src/views/rolls.js';

export const deathage: Command = defineCommand({
  name: 'deathage',
  description: 'Roll the age and the day at which old age takes a character',
  access: 'anywhere',
  example: 'race:gray elf',
  options: {
    race: required(raceOption('The race, such as human, gray elf or kender')),
    rules: rulesOption("The ruleset (default: the campaign's, else MyWorld)", 'deathAge'),
    ...ROLL_OPTIONS,
  },
  run: (args, context) =>
    rollUntracked('deathAge', args, context, ({ roller, ruleset, calendar }) => {
      const race = ruleset.raceNames.get(args.race);
      const death = rollDeathAge(roller, ruleset, race.livesAs);
      const day = rollDayOfYear(roller, calendar);
      return {
        reply: deathAgeReply({ calendar, ruleset }, race, death, day),
        result: { age: death.age, day: dayOfYearJson(calendar, day.day), race: race.name },
      };
    }),
});
