import type { Campaign } from '../../src/campaign/campaign.js';
import { findCharacter } from '../../src/campaign/find-characters.js';
import { fatedDay } from '../../src/campaign/mortality/fate.js';
import { characterOption } from '../../src/options/characters.js';
import type { SecretReply } from '../../src/reply.js';
import { hasSealedFate } from '../../src/rules/way-of-dying.js';
import { type Button, buttonKind, defineButton } from '../../src/toolkit/button.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import type { Context } from '../../src/toolkit/context.js';
import { toCaller } from '../../src/toolkit/outcome.js';
import { answerWithPage, PAGE_STATE, pageOfList } from '../../src/toolkit/pages.js';
import { fateBlocks, fateJson, fateLine, fatesReply } from '../../src/views/fates.js';

const PAGE = buttonKind('fates', PAGE_STATE);

/** Soonest first, then those whose day never comes, and last the dead. */
function fatesPage(context: Context, campaign: Campaign, page: number): SecretReply {
  const last = Number.MAX_SAFE_INTEGER;
  const soonest = campaign.characters
    .filter(hasSealedFate)
    .map((character) => ({ character, day: fatedDay(campaign, character) ?? (character.death ? last : last - 1) }))
    .sort((a, b) => a.day - b.day);
  return pageOfList(
    context,
    soonest,
    page,
    (place) => PAGE.id(campaign, place),
    (some) =>
      fatesReply(
        campaign,
        some.map(({ character }) => fateLine(campaign, character)),
      ),
  );
}

const turn: Button = defineButton(PAGE, 'gm', async (place, context) =>
  answerWithPage(context, place, fatesPage(context, await context.campaign(), place.page)),
);

export const show: Command = defineCommand({
  name: 'fate show',
  description: 'See the sealed fates in private, soonest first',
  access: 'gm',
  options: { character: characterOption('Just this character, with the dice') },
  buttons: [turn],
  run: async (args, context) => {
    const campaign = await context.campaign();
    const one = args.character === undefined ? undefined : findCharacter(campaign, context.caller.user, args.character);
    const fated = (one ? [one] : campaign.characters).filter(hasSealedFate);
    const reply = one
      ? fatesReply(
          campaign,
          fated.map((each) => fateBlocks(campaign, each)),
          one.party,
        )
      : fatesPage(context, campaign, 0);
    return { messages: [toCaller(reply)], result: { fates: fated.map((each) => fateJson(campaign, each)) } };
  },
});
