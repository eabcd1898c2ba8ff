import { announceFor } from '../../src/announce/announce.js';
import { removeCharacters } from '../../src/campaign/edit.js';
import { findCharacter } from '../../src/campaign/find-characters.js';
import { sheetOf } from '../../src/campaign/table-view.js';
import { characterOption } from '../../src/options/characters.js';
import { refuse } from '../../src/refusal.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { user } from '../../src/toolkit/options.js';
import { sheetJson } from '../../src/views/sheet-json.js';

export const remove: Command = defineCommand({
  name: 'character remove',
  description: "Take a character, or all of one player's, out of the campaign",
  access: 'gm',
  example: 'character:Aldric',
  options: { character: characterOption('The character'), player: user('Or a player, to remove all of theirs') },
  run: ({ character: typed, player }, context) =>
    context.change((campaign) => {
      if ((typed === undefined) === (player === undefined)) refuse('Give either character: or player:.');
      const leaving = typed
        ? [findCharacter(campaign, context.caller.user, typed)]
        : campaign.characters.filter((each) => each.player === player);
      const sheets = leaving.map((character) => sheetJson(campaign, sheetOf(character), context.caller.user));
      const first = leaving[0] ?? refuse('That user has no characters here.');
      const answer = announceFor(
        context,
        removeCharacters(campaign, leaving),
        typed ? first.name : "A player's characters leave",
      );
      return { ...answer, result: typed ? sheets[0] : { characters: sheets } };
    }),
});
