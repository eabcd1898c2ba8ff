import { announceFor, changeCharacter } from '../../src/app/announce.js';
import { ensureMayChange } from '../../src/app/authority.js';
import { CHARACTER_OPTIONS, kindOption, readCharacterFields, tagOption } from '../../src/app/character-fields.js';
import { type Command, defineCommand } from '../../src/app/command.js';
import { characterOption, dateOption, raceOption, SCORE_OPTIONS, scoresFrom } from '../../src/app/game-options.js';
import { flag, forGm, freeText, integer, required, secret } from '../../src/app/options.js';
import { editCharacter } from '../../src/campaign/edit.js';
import { ensurePlays } from '../../src/campaign/names.js';
import { sealOn, sheetOf } from '../../src/campaign/table-view.js';
import { LIMITS } from '../../src/limits.js';

export const edit: Command = defineCommand({
  name: 'character edit',
  description: "Change your character's name, scores, kind, tags or auto; a GM can change the rest",
  access: 'member',
  example: 'character:Aldric con:13',
  options: {
    character: required(characterOption('The character', 'own')),
    name: freeText('The new name'),
    ...SCORE_OPTIONS,
    kind: kindOption('A player character, a henchman or an NPC'),
    tags: tagOption('The new tags, with commas; - clears them'),
    auto: flag('The bot rolls their checks, and the clock does not stop for them'),
    note: CHARACTER_OPTIONS.note,
    player: CHARACTER_OPTIONS.player,
    race: forGm(raceOption('The new race. Another lifespan has a fate of its own')),
    livesas: forGm(CHARACTER_OPTIONS.livesas),
    class: forGm(CHARACTER_OPTIONS.class),
    age: forGm(integer('The present age, corrected', 0, LIMITS.age)),
    birthday: forGm(dateOption('The birthday, such as 11 March')),
    hidden: secret(forGm(flag('Whether the character exists only for GMs'))),
    potions: CHARACTER_OPTIONS.potions,
  },
  run: (args, context) =>
    changeCharacter(context, args.character, (campaign, character) => {
      const { user } = context.caller;
      const { character: _typed, auto, ...others } = args;
      // Going on auto rolls a due check just as it stands, so a player may always do that.
      if (Object.values(others).every((value) => value === undefined)) ensurePlays(campaign, user, character);
      else ensureMayChange(campaign, user, character, Object.keys(scoresFrom(args)).length > 0);
      const { name, player, age, hidden, potions, kind } = args;
      const fields = readCharacterFields(campaign, args, character);
      const change = editCharacter(campaign, character, { name, player, age, hidden, potions, kind, auto, ...fields });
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
