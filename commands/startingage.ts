import { classOption, raceOption, rulesOption } from '../src/options/rules.js';
import { ROLL_OPTIONS, rollUntracked } from '../src/options/untracked-roll.js';
import { notes } from '../src/reply.js';
import { categoryNameAt, scoreAdjustmentsAt } from '../src/rules/categories.js';
import { parseClasses } from '../src/rules/class-names.js';
import type { NamedRace, Ruleset } from '../src/rules/ruleset.js';
import { builtInRuleset } from '../src/rules/rulesets/index.js';
import { rollStartingAge } from '../src/rules/starting-age.js';
import { type Command, defineCommand } from '../src/toolkit/command.js';
import { required } from '../src/toolkit/options.js';
import { startingAgeReply } from '../src/views/rolls.js';

/** Explains why an elf starts at 16. Unlike /deathage, /startingage defaults to rules where all races age as humans. */
function noteOnHumanLifespan({ id }: Ruleset, { name }: NamedRace): string | false {
  const hasOwnSpan = name !== 'Human' && builtInRuleset('1e').raceNames.find(name) !== undefined;
  return (
    id === 'tao' &&
    hasOwnSpan &&
    "Under Smolensk's rules, elves and every other race live as long as humans. For the race's own ages, add rules:1e."
  );
}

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
      const category = categoryNameAt(ruleset, race.livesAs, rolled.age);
      const adjustments = scoreAdjustmentsAt(ruleset, race.livesAs, rolled.age);
      const reply = startingAgeReply({ calendar, ruleset }, race, classes, rolled, category, adjustments);
      const remarks = args.rules === undefined ? notes(noteOnHumanLifespan(ruleset, race)) : [];
      return {
        reply: { ...reply, body: [...reply.body, ...remarks] },
        result: { age: rolled.age, category, adjustments },
      };
    }),
});
