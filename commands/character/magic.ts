import { announceFor } from '../../src/announce/announce.js';
import { isGm } from '../../src/campaign/campaign.js';
import { findCharacters } from '../../src/campaign/find-characters.js';
import { AGEING } from '../../src/campaign/groups.js';
import { applyMagic } from '../../src/campaign/magic.js';
import { newsOpeningSeals } from '../../src/campaign/mortality/fate.js';
import { ensureMayChange } from '../../src/campaign/permissions.js';
import { capitalised, clipped, listed } from '../../src/format.js';
import { suggest, withTypedFirst } from '../../src/input/name-lookup.js';
import { characterOption, SEVERAL_CHARACTERS } from '../../src/options/characters.js';
import { diceOption } from '../../src/options/rules.js';
import { notes } from '../../src/reply.js';
import { CAUSE_YEARS, parseMagic, yearsOfCause } from '../../src/rules/magic.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { forGm, freeText, integer, required, text } from '../../src/toolkit/options.js';

export const magic: Command = defineCommand({
  name: 'character magic',
  description: 'Age a character by magic, or make them younger',
  access: 'member',
  example: 'character:Aldric cause:touch of a ghost',
  options: {
    character: required(characterOption(SEVERAL_CHARACTERS, 'several')),
    years: text("Such as 3, -5 or 2d6 (default: the cause's own figure)"),
    cause: freeText('Such as haste, wish or potion of longevity', {
      longest: 100,
      suggest: (typed) => withTypedFirst(typed, suggest(typed, Object.keys(CAUSE_YEARS))),
    }),
    days: integer('Days older, or younger if negative', -100_000, 100_000),
    dice: forGm(diceOption('Faces for the years, any lines, and last any system shock')),
  },
  run: (args, context) =>
    context.change((campaign) => {
      const { user } = context.caller;
      const characters = findCharacters(campaign, user, args.character, AGEING);

      for (const character of characters) ensureMayChange(campaign, user, character, true);
      const spell = { ...parseMagic(args.years ?? (args.days ? '0' : undefined), args.cause), days: args.days };
      const change = applyMagic(campaign, characters, spell, isGm(campaign, user), args.dice);
      const names = newsOpeningSeals(campaign, change.news).map(({ name }) => name);
      if (names.length > 0) {
        const text = `${clipped(listed(names), 500)} will die of it, and the table will see the sealed fate. An undo cannot make them forget it.`;
        context.confirm(campaign, {
          title: 'Age them past bearing?',
          text,
          label: 'Go ahead',
          stakes: names,
          skippedInScripts: true,
        });
      }
      const leftOut = args.days && args.years === undefined ? yearsOfCause(spell.cause) : undefined;
      const remarks = notes(
        leftOut &&
          `Only the days count. The cause's own years (${leftOut}) were not added, since days: was given without years:.`,
      );
      return announceFor(context, change, capitalised(spell.cause), remarks);
    }),
});
