import { announceCharacterChange } from '../../src/announce/announce.js';
import { isGm } from '../../src/campaign/campaign.js';
import { addCharacter } from '../../src/campaign/characters/add.js';
import {
  CHARACTER_OPTIONS,
  readCharacterFields,
  readDayOfYear,
  SCORE_OPTIONS,
} from '../../src/options/character-fields.js';
import { ensureMayAddCharacter } from '../../src/options/characters.js';
import { chosenClock, ONE_PARTY } from '../../src/options/parties.js';
import { diceOption } from '../../src/options/rules.js';
import { notes } from '../../src/reply.js';
import { type AgeRange, exactAge } from '../../src/rules/age-range.js';
import { raceAndClassLabel } from '../../src/rules/ruleset.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { flag, forGm, type Option, required } from '../../src/toolkit/options.js';

/** In the command, a user types the age as a number. The join form runs the same command with a range of ages. */
const ageOption: Option<number | AgeRange> = CHARACTER_OPTIONS.age;

const OPTIONS = {
  name: required(CHARACTER_OPTIONS.name),
  race: required(CHARACTER_OPTIONS.race),
  class: CHARACTER_OPTIONS.class,
  age: ageOption,
  birthday: CHARACTER_OPTIONS.birthday,
  ...SCORE_OPTIONS,
  kind: CHARACTER_OPTIONS.kind,
  tags: CHARACTER_OPTIONS.tags,
  livesas: CHARACTER_OPTIONS.livesas,
  party: ONE_PARTY,
  adjusted: flag('The scores already include the age changes (default: true if the age is given)'),
  dice: forGm(
    diceOption('Your own dice for the starting age, the birthday, Constitution and check dates, in that order'),
  ),
  player: CHARACTER_OPTIONS.player,
  hidden: CHARACTER_OPTIONS.hidden,
  deathage: CHARACTER_OPTIONS.deathage,
  deathday: CHARACTER_OPTIONS.deathday,
} as const;

export const add: Command = defineCommand({
  name: 'character add',
  description: 'Add a character to the campaign. The bot rolls the age and birthday if you leave them out',
  access: 'member',
  example: 'name:Aldric race:human class:fighter con:14',
  options: OPTIONS,
  change: (args, campaign, context) => {
    const { caller } = context;
    ensureMayAddCharacter(campaign, caller);
    const { name, kind, adjusted, hidden = false } = args;
    const age = typeof args.age === 'number' ? exactAge(args.age) : args.age;
    const fields = readCharacterFields(campaign, args);
    const { race = campaign.ruleset.raceNames.get(args.race), classes = [] } = fields;
    const player = args.player ?? (isGm(campaign, caller.user) ? null : caller.user);
    const party = chosenClock(campaign, caller, args.party).id;
    const fate = { age: args.deathage, day: readDayOfYear(campaign, 'deathday', args.deathday) };
    const character = { ...fields, name, kind, race, classes, age, adjusted, hidden, player, party, fate };
    const change = addCharacter(campaign, character, args.dice);
    const remarks = notes(race.livesAs.note, race.livesAs.ageless && 'The ageless never die of old age.');
    return announceCharacterChange(context, change, `${name}: ${raceAndClassLabel(race, classes)}`, remarks);
  },
});
