import { announceCharacters } from '../../src/announce/announce.js';
import { changeCharacters } from '../../src/campaign/change.js';
import { raiseFromDead } from '../../src/campaign/death.js';
import { changeCharacter, characterOption } from '../../src/options/characters.js';
import { diceOption } from '../../src/options/rules.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { flag, required } from '../../src/toolkit/options.js';
import { barredReturnWarning } from './barred-return.js';

export const raise: Command = defineCommand({
  name: 'character raise',
  description: 'Raise a character from the dead',
  access: 'gm',
  example: 'character:Aldric',
  options: {
    character: required(characterOption('The character')),
    force: flag('Raise them though the raising roll fails, or has failed'),
    dice: diceOption('Faces for any raising roll, and then any line'),
  },
  run: ({ character: who, force = false, dice }, context) =>
    changeCharacter(context, who, (campaign, character) => {
      const change = changeCharacters(campaign, [character], 'raise', (draft) => raiseFromDead(draft, force), dice);
      const text = barredReturnWarning(campaign, character, 'raising');
      if (text) context.confirm({ title: `Raise ${character.name} anyway?`, text, label: 'Raise them' });
      const isRaised = change.news.some(({ event }) => event.type === 'raised');
      const isOverruled = change.news.some(({ event }) => event.type === 'survival' && event.survived === false);
      const outcome = isRaised
        ? `lives again${isOverruled ? ', for the GM overrules the roll' : ''}`
        : 'does not return';
      return announceCharacters(context, change, `${character.name} ${outcome}`);
    }),
});
