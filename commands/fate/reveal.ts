import { announceCharacterChange } from '../../src/announce/announce.js';
import type { Campaign } from '../../src/campaign/campaign.js';
import type { Character } from '../../src/campaign/character.js';
import { findCharacter } from '../../src/campaign/characters/find.js';
import { todayOf } from '../../src/campaign/lifetime.js';
import { type FatePart, revealedFateEvent, revealFate } from '../../src/campaign/mortality/death-age.js';
import { isFateUnrevealed, sealedFateOf } from '../../src/campaign/mortality/fate.js';
import { isFateHiddenFromGm } from '../../src/campaign/permissions.js';
import { sealOfSheet, sheetOf } from '../../src/campaign/table-view.js';
import { ONE_CHARACTER } from '../../src/options/characters.js';
import { type Block, bold, type Reply } from '../../src/reply.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import type { Context } from '../../src/toolkit/context.js';
import { choice, user } from '../../src/toolkit/options.js';
import { type Answer, toCaller, toUsers } from '../../src/toolkit/outcome.js';
import { sentenceOf } from '../../src/views/news/sentences.js';
import { secretReply } from '../../src/views/replies.js';

function revealFateToOneUser(
  context: Context,
  campaign: Campaign,
  character: Character,
  to: string,
  part?: FatePart,
): Answer {
  const { name } = character;
  const { user } = context.caller;
  const sentence = sentenceOf(campaign, { ...revealedFateEvent(character, part), day: todayOf(campaign, character) });
  const body = [[bold(name), ` ${sentence}.`], { note: 'The table is told nothing.' }];
  const replyWith = (blocks: Block[]): Reply => secretReply(campaign, 'A fate foretold', blocks, character.party);
  const copy = replyWith([['From ', { user }, ' to ', { user: to }, ', by DM:'], ...body]);
  const otherGms = campaign.gms.filter((gm) => gm !== user && !isFateHiddenFromGm(campaign, gm, character));
  return {
    messages: [toCaller(copy), { to: 'gms', users: otherGms, reply: copy }, toUsers([to], replyWith(body))],
    result: { name, seal: sealOfSheet(sheetOf(character)) },
  };
}

export const reveal: Command = defineCommand({
  name: 'fate reveal',
  description: 'Reveal a fate to the table. Or tell just one player, or just the age or the day',
  access: 'gm',
  example: 'character:Aldric part:day',
  options: {
    character: ONE_CHARACTER,
    to: user('Tell just this user, by DM'),
    part: choice('Tell just this part', [
      ['age', 'The age'],
      ['day', 'The day'],
    ]),
  },
  change: ({ to, part, ...args }, campaign, context) => {
    const character = findCharacter(campaign, context.caller.user, args.character);
    const { name, hidden } = character;
    const { opening } = sealedFateOf(character).fate;
    if (to !== undefined) return revealFateToOneUser(context, campaign, character, to, part);
    if (!hidden && isFateUnrevealed(character)) {
      const text = `The whole table will see ${part ? `the ${part}` : 'the age, the day and the dice'}. You cannot take that knowledge back.`;
      const title = `Reveal the ${part ? `fated ${part}` : 'fate'} of ${name}?`;
      context.confirm({ title, text, label: 'Reveal it', subject: opening });
    }
    const heading = `${part ? 'A glimpse of the' : 'The'} fate of ${name}`;
    const answer = announceCharacterChange(context, revealFate(campaign, character, part), heading);
    return part ? answer : { ...answer, result: { ...answer.result, opening } };
  },
});
