import { announceFor } from '../../src/app/announce.js';
import { type Command, defineCommand } from '../../src/app/define.js';
import {
  characterOption,
  classOption,
  dateOption,
  raceOption,
  SCORE_OPTIONS,
  scoresFrom,
} from '../../src/app/game-options.js';
import { flag, forGm, integer, required, text, user } from '../../src/app/options.js';
import { parseBirthday } from '../../src/calendar/parse-date.js';
import { editCharacter } from '../../src/campaign/edit.js';
import { checkPlays, findCharacter } from '../../src/campaign/roster.js';
import { LIMITS } from '../../src/limits.js';
import { parseClasses } from '../../src/rules/starting-age.js';

export const edit: Command = defineCommand({
  name: 'character edit',
  description: "Change your character's name or present scores; a GM can change the rest",
  access: 'table',
  example: 'character:Aldric con:13',
  options: {
    character: required(characterOption('The character', 'own')),
    name: text('The new name'),
    ...SCORE_OPTIONS,
    player: forGm(user('Who plays the character')),
    race: forGm(raceOption('The new race, which gets a new fate')),
    class: forGm(classOption('The class, or several such as fighter/mage')),
    age: forGm(integer('The present age, corrected', 0, LIMITS.age)),
    birthday: forGm(dateOption('The birthday, such as 11 March')),
    hidden: forGm(flag('Whether the character exists only for GMs')),
    potions: forGm(integer('The potions of longevity drunk so far', 0, 1000)),
  },
  run: (args, context) =>
    context.change((campaign) => {
      const { calendar, ruleset } = campaign;
      const character = findCharacter(campaign, context.caller.user, args.character);
      checkPlays(campaign, context.caller.user, character);
      const change = editCharacter(campaign, character, {
        name: args.name,
        player: args.player,
        age: args.age,
        hidden: args.hidden,
        potions: args.potions,
        scores: scoresFrom(args),
        race: args.race === undefined ? undefined : ruleset.raceNames.get(args.race),
        classes: args.class === undefined ? undefined : parseClasses(ruleset, args.class),
        birthday: args.birthday === undefined ? undefined : parseBirthday(calendar, args.birthday),
      });
      const title = args.hidden && !character.hidden ? character.name : (args.name ?? character.name);
      return { ...announceFor(context, change, [character.id], title), discreet: character.hidden || args.hidden };
    }),
});
