import { announceCharacterChange } from '../../src/announce/announce.js';
import { isGm } from '../../src/campaign/campaign.js';
import { findCharacters, ONLY_AGEING } from '../../src/campaign/characters/find.js';
import { applyMagic } from '../../src/campaign/characters/magic.js';
import { newsRevealingFates } from '../../src/campaign/mortality/fate.js';
import { ensureMayChange, ensureNotDodgingChecks, withoutOwnFates } from '../../src/campaign/permissions.js';
import { capitalised, formatList, namesOf, truncate } from '../../src/common/index.js';
import { suggest, withTypedFirst } from '../../src/input/name-lookup.js';
import { SEVERAL_CHARACTERS } from '../../src/options/characters.js';
import { diceOption, rulesetInUse } from '../../src/options/rules.js';
import { notes } from '../../src/reply.js';
import { ageChangingCauses, couldMakeYounger, parseMagic } from '../../src/rules/magic.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { forGm, freeText, integer, required, text } from '../../src/toolkit/options.js';

export const magic: Command = defineCommand({
  name: 'character magic',
  description: 'Age a character by magic, or make them younger',
  access: 'member',
  example: 'character:Aldric years:1d4x10 cause:a ghost',
  options: {
    character: required(SEVERAL_CHARACTERS),
    years: text('Such as 3, -5 or 2d6 (default: the usual years for the cause)'),
    cause: freeText('A spell, potion or monster. If the rules do not know it, give the years too', {
      maxLength: 100,
      suggest: (typed, context) =>
        withTypedFirst(typed, suggest(typed, namesOf(ageChangingCauses(rulesetInUse(context))))),
    }),
    days: integer('Days older, or younger if negative', -100_000, 100_000),
    dice: forGm(diceOption('Your own dice for the years, any check dates, and then any system shock')),
  },
  change: (args, campaign, context) => {
    const { user } = context.caller;
    const characters = findCharacters(campaign, user, args.character, ONLY_AGEING);

    for (const character of characters) ensureMayChange(campaign, user, character, true);
    const spell = parseMagic(campaign.ruleset, args.years, args.cause, args.days);
    if (couldMakeYounger(spell)) {
      for (const character of characters)
        ensureNotDodgingChecks(campaign, user, character, 'use magic that could make them younger');
    }
    const change = applyMagic(campaign, characters, spell, isGm(campaign, user), args.dice);
    const names = namesOf(withoutOwnFates(campaign, user, newsRevealingFates(campaign, change.news)));
    if (names.length > 0) {
      const text = `${truncate(formatList(names), 500)} will die of it, and the table will see the sealed fate. You cannot take that knowledge back.`;
      context.confirm({ title: 'Let this magic kill them?', text, label: 'Go ahead', stakes: names });
    }
    return announceCharacterChange(context, change, capitalised(spell.cause), notes(spell.known?.note));
  },
});
