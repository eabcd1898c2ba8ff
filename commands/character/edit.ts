import { announceFor, changeCharacter } from '../../src/app/announce.js';
import { ensureMayChange } from '../../src/app/authority.js';
import { readCharacterFields } from '../../src/app/character-fields.js';
import { type Command, defineCommand } from '../../src/app/command.js';
import {
  characterOption,
  classOption,
  dateOption,
  raceOption,
  SCORE_OPTIONS,
  scoresFrom,
} from '../../src/app/game-options.js';
import { flag, forGm, freeText, integer, required, secret, user } from '../../src/app/options.js';
import { editCharacter } from '../../src/campaign/edit.js';
import { sealOn, sheetOf } from '../../src/campaign/table-view.js';
import { LIMITS } from '../../src/limits.js';

export const edit: Command = defineCommand({
  name: 'character edit',
  description: "Change your character's name or present scores; a GM can change the rest",
  access: 'member',
  example: 'character:Aldric con:13',
  options: {
    character: required(characterOption('The character', 'own')),
    name: freeText('The new name'),
    ...SCORE_OPTIONS,
    player: forGm(user('Who plays the character')),
    race: forGm(raceOption('The new race. Another lifespan has a fate of its own')),
    class: forGm(classOption('The class, or several such as fighter/mage')),
    age: forGm(integer('The present age, corrected', 0, LIMITS.age)),
    birthday: forGm(dateOption('The birthday, such as 11 March')),
    hidden: secret(forGm(flag('Whether the character exists only for GMs'))),
    potions: forGm(integer('The potions of longevity drunk so far', 0, 1000)),
  },
  run: (args, context) =>
    changeCharacter(context, args.character, (campaign, character) => {
      ensureMayChange(campaign, context.caller.user, character, Object.keys(scoresFrom(args)).length > 0);
      const { name, player, age, hidden, potions } = args;
      const change = editCharacter(campaign, character, {
        name,
        player,
        age,
        hidden,
        potions,
        ...readCharacterFields(campaign, args),
      });
      if (change.news.some(({ event }) => event.type === 'sealed')) {
        context.confirm(campaign, {
          title: `Replace the fate of ${character.name}?`,
          text: 'Another lifespan has a fate of its own, under another seal. The present fate is kept, and comes back with the old race.',
          label: 'Replace it',
          subject: sealOn(sheetOf(character)),
          discordOnly: true,
        });
      }
      return announceFor(context, change, hidden && !character.hidden ? character.name : (name ?? character.name));
    }),
});
