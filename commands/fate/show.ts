import type { Campaign } from '../../src/campaign/campaign.js';
import type { Character } from '../../src/campaign/character.js';
import { findCharacter } from '../../src/campaign/characters/find.js';
import { pendingInHouses } from '../../src/campaign/houses/pending-events.js';
import { fatedDay } from '../../src/campaign/mortality/fate.js';
import { isFateHiddenFromGm } from '../../src/campaign/permissions.js';
import { characterOption } from '../../src/options/characters.js';
import type { SecretBlocks } from '../../src/reply.js';
import { hasSealedFate } from '../../src/rules/way-of-dying.js';
import { buttonKind } from '../../src/toolkit/button.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import type { Context } from '../../src/toolkit/context.js';
import { toCaller } from '../../src/toolkit/outcome.js';
import { PAGE_STATE, pagedList } from '../../src/toolkit/pages.js';
import { fateBlocks, fateJson, fateLine, fatesReply } from '../../src/views/characters/fates.js';
import { pendingLine } from '../../src/views/characters/houses.js';

const PAGE_BUTTON = buttonKind('fates', PAGE_STATE);

/** A GM who plays a character sees its fate only by naming it. */
function charactersWithViewableFates({ caller }: Context, campaign: Campaign): Character[] {
  return campaign.characters.filter((each) => !isFateHiddenFromGm(campaign, caller.user, each));
}

/** Lists fates and houses' pending events, soonest first. Fates with no date come next, and then the dead. */
const pages = pagedList<object, { line(): SecretBlocks }>(PAGE_BUTTON, 'gm', (_query, campaign, context) => {
  const last = Number.MAX_SAFE_INTEGER;
  const fates = charactersWithViewableFates(context, campaign)
    .filter(hasSealedFate)
    .map((character) => ({
      day: fatedDay(campaign, character) ?? (character.death ? last : last - 1),
      line: () => fateLine(campaign, character),
    }));
  const pending = pendingInHouses(campaign).map((each) => ({ day: each.day, line: () => pendingLine(campaign, each) }));
  const items = [...fates, ...pending].sort((a, b) => a.day - b.day);
  return {
    items,
    render: (some) =>
      fatesReply(
        campaign,
        some.map(({ line }) => line()),
      ),
  };
});

export const show: Command = defineCommand({
  name: 'fate show',
  description: 'See the sealed fates, and what is coming for each house, in private',
  access: 'gm',
  options: { character: characterOption('Just this character, with the dice') },
  buttons: [pages.button],
  show: (args, campaign, context) => {
    const one = args.character === undefined ? undefined : findCharacter(campaign, context.caller.user, args.character);
    const fated = (one ? [one] : charactersWithViewableFates(context, campaign)).filter(hasSealedFate);
    const result = { fates: fated.map((each) => fateJson(campaign, each)) };
    if (!one) return { messages: pages.open(context, campaign, {}), result };
    const pending = one.house ? pendingInHouses(campaign).filter(({ character }) => character.id === one.id) : [];
    const blocks = [
      ...fated.map((each) => fateBlocks(campaign, each)),
      ...pending.map((each) => pendingLine(campaign, each)),
    ];
    return { messages: [toCaller(fatesReply(campaign, blocks, one.party))], result };
  },
});
