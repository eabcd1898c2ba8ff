import { announceCharacters } from '../../src/announce/announce.js';
import { changeCharacters } from '../../src/campaign/change.js';
import { reincarnateAs } from '../../src/campaign/death.js';
import { newsOpeningSeals } from '../../src/campaign/mortality/fate.js';
import { sealOn, sheetOf } from '../../src/campaign/table-view.js';
import { LIMITS } from '../../src/limits.js';
import { CHARACTER_OPTIONS, readCharacterFields } from '../../src/options/character-fields.js';
import { changeCharacter, characterOption } from '../../src/options/characters.js';
import { raceOption } from '../../src/options/rules.js';
import { compact } from '../../src/records.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { integer, required } from '../../src/toolkit/options.js';
import { barredReturnWarning } from './barred-return.js';

export const reincarnate: Command = defineCommand({
  name: 'character reincarnate',
  description: 'Give a dead character a new body, with a new fate',
  access: 'gm',
  example: 'character:Aldric race:gnome',
  options: {
    character: required(characterOption('The character')),
    race: required(raceOption("The new body's race")),
    age: integer("The new body's age (default: its first Mature year)", 0, LIMITS.age),
    livesas: CHARACTER_OPTIONS.livesas,
  },
  run: (args, context) =>
    changeCharacter(context, args.character, (campaign, character) => {
      const { race = campaign.ruleset.raceNames.get(args.race) } = readCharacterFields(campaign, args);
      const change = changeCharacters(campaign, [character], 'reincarnate', (draft) =>
        reincarnateAs(draft, race, args.age),
      );
      const text = compact([
        barredReturnWarning(campaign, character, 'reincarnation'),
        newsOpeningSeals(campaign, change.news).length > 0 &&
          "The table will see the old body's sealed fate. An undo cannot make them forget it.",
      ]).join(' ');
      if (text) {
        context.confirm({
          title: `Reincarnate ${character.name}?`,
          text,
          label: 'Reincarnate',
          subject: sealOn(sheetOf(character)),
        });
      }
      return announceCharacters(context, change, `${character.name} is reborn`);
    }),
});
