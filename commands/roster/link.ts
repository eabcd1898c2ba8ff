import { announce, announceCharacterChange } from '../../src/announce/announce.js';
import type { Campaign } from '../../src/campaign/campaign.js';
import { characterById } from '../../src/campaign/cast.js';
import { ChangeBuilder } from '../../src/campaign/change.js';
import type { Character } from '../../src/campaign/character.js';
import { applyEdits } from '../../src/campaign/characters/edit.js';
import { isPublicNews } from '../../src/campaign/event-types.js';
import { sheetOf } from '../../src/campaign/table-view.js';
import { someNames } from '../../src/format.js';
import { refuseUnknown, suggest } from '../../src/input/name-lookup.js';
import { lookupKey } from '../../src/input/normalise.js';
import { refuse } from '../../src/refusal.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { freeText, required, user } from '../../src/toolkit/options.js';
import { sheetJson } from '../../src/views/characters/sheet.js';
import { publicReply } from '../../src/views/frames.js';

function playerLabelsIn({ characters }: Campaign): string[] {
  return [...new Set(characters.flatMap(({ playerLabel }) => playerLabel ?? []))].sort();
}

export const link: Command = defineCommand({
  name: 'roster link',
  description: 'Give a user every character whose roster row named that player',
  access: 'gm',
  example: 'name:Sam user:@Sam',
  options: {
    name: required(
      freeText('The player, as the roster wrote it', {
        suggest: async (typed, context) => suggest(typed, playerLabelsIn(await context.campaign())),
      }),
    ),
    user: required(user('Who that is')),
  },
  change: ({ name, user: player }, campaign, context) => {
    const theirs = campaign.characters.filter(
      ({ playerLabel }) => playerLabel && lookupKey(playerLabel) === lookupKey(name),
    );
    if (theirs.length === 0) refuseUnknown('player in the roster', name, playerLabelsIn(campaign));
    const builder = new ChangeBuilder(campaign);
    // Keep each character's kind, because the player that a roster lists for an NPC is usually the GM.
    for (const character of theirs) applyEdits(builder.draft(character), { player, kind: character.kind });
    if (builder.news.length === 0) refuse('That user has those characters already.');
    const change = builder.finish({ type: 'link' }, !builder.news.some(isPublicNews));
    if (change.secret) return announceCharacterChange(context, change, 'Linked');
    const answer = announce(context, change, (table, news) =>
      publicReply(table, 'Linked', [[{ user: player }, ` now plays ${someNames(news)}.`]]),
    );
    const linked = theirs.map(({ id }) => characterById(change.campaign, id) as Character);
    const characters = linked.map((each) => sheetJson(change.campaign, sheetOf(each), context.caller.user));
    return { ...answer, result: { characters } };
  },
});
