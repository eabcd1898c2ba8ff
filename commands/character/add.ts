import { announceFor } from '../../src/app/announce.js';
import { ensureMayAdd } from '../../src/app/authority.js';
import { CHARACTER_OPTIONS, readCharacterFields, readDayOfYear } from '../../src/app/character-fields.js';
import type { Command } from '../../src/app/command.js';
import { defineCommand } from '../../src/app/command.js';
import type { Context } from '../../src/app/context.js';
import { diceOption, SCORE_OPTIONS } from '../../src/app/game-options.js';
import type { Arguments, RawOptions } from '../../src/app/options.js';
import { flag, forGm, readOptions, required } from '../../src/app/options.js';
import type { Answer } from '../../src/app/outcome.js';
import { clockMeant, partyOption, WHICH_PARTY } from '../../src/app/party-option.js';
import { addCharacter } from '../../src/campaign/add.js';
import { isGm } from '../../src/campaign/campaign.js';
import type { AgeRange } from '../../src/rules/age-range.js';
import { exactly } from '../../src/rules/age-range.js';
import { raceAndClassLabel } from '../../src/rules/ruleset.js';

const OPTIONS = {
  name: required(CHARACTER_OPTIONS.name),
  race: required(CHARACTER_OPTIONS.race),
  class: CHARACTER_OPTIONS.class,
  age: CHARACTER_OPTIONS.age,
  birthday: CHARACTER_OPTIONS.birthday,
  ...SCORE_OPTIONS,
  kind: CHARACTER_OPTIONS.kind,
  tags: CHARACTER_OPTIONS.tags,
  livesas: CHARACTER_OPTIONS.livesas,
  party: partyOption(WHICH_PARTY),
  adjusted: flag('The scores already include the age changes (default: true if the age is given)'),
  dice: forGm(
    diceOption('Faces for the starting age, the birthday, a rolled Constitution and any lines, in that order'),
  ),
  player: CHARACTER_OPTIONS.player,
  hidden: CHARACTER_OPTIONS.hidden,
  deathage: CHARACTER_OPTIONS.deathage,
  deathday: CHARACTER_OPTIONS.deathday,
} as const;

function addOne(context: Context, args: Arguments<typeof OPTIONS>, age: AgeRange | undefined): Promise<Answer> {
  return context.change((campaign) => {
    const { caller } = context;
    ensureMayAdd(campaign, caller);
    const { name, kind, adjusted, hidden = false } = args;
    const {
      race = campaign.ruleset.raceNames.get(args.race),
      classes = [],
      ...fields
    } = readCharacterFields(campaign, args);
    const player = args.player ?? (isGm(campaign, caller.user) ? null : caller.user);
    const party = clockMeant(campaign, caller, args.party).id;
    const fate = { age: args.deathage, day: readDayOfYear(campaign, 'deathday', args.deathday) };
    const change = addCharacter(
      campaign,
      { ...fields, name, kind, race, classes, age, adjusted, hidden, player, party, fate },
      args.dice,
    );
    return announceFor(context, change, `${name}: ${raceAndClassLabel(race, classes)}`);
  });
}

/** A form's age may be a range, which the option's cannot. */
export function addFromForm(context: Context, raw: RawOptions, age: AgeRange | undefined): Promise<Answer> {
  return addOne(context, readOptions(OPTIONS, raw), age);
}

export const add: Command = defineCommand({
  name: 'character add',
  description: 'Add a character: rolls the age and birthday, and seals a fate or sets up the checks',
  access: 'member',
  example: 'name:Aldric race:human class:fighter con:14',
  options: OPTIONS,
  run: (args, context) => addOne(context, args, args.age === undefined ? undefined : exactly(args.age)),
});
