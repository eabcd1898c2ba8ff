import { announceCharacterChange } from '../../src/announce/announce.js';
import { visibleUnlessAllHidden } from '../../src/campaign/cast.js';
import { removeCharacters } from '../../src/campaign/characters/edit.js';
import { findCharacters } from '../../src/campaign/characters/find.js';
import { sheetOf } from '../../src/campaign/table-view.js';
import { refuse, shortNameList } from '../../src/common/index.js';
import { SEVERAL_CHARACTERS } from '../../src/options/characters.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { user } from '../../src/toolkit/options.js';
import { sheetJson } from '../../src/views/characters/sheet.js';

export const remove: Command = defineCommand({
  name: 'character remove',
  description: "Take characters, or all of one player's, out of the campaign",
  access: 'gm',
  example: 'character:Aldric',
  options: {
    character: SEVERAL_CHARACTERS,
    player: user('Or a player, to remove all of theirs'),
  },
  change: ({ character: typed, player }, campaign, context) => {
    if ((typed === undefined) === (player === undefined)) refuse('Give either character: or player:.');
    const leaving = typed
      ? findCharacters(campaign, context.caller.user, typed)
      : campaign.characters.filter((each) => each.player === player);
    const sheets = leaving.map((character) => sheetJson(campaign, sheetOf(character), context.caller.user));
    if (leaving.length === 0) refuse('That user has no characters here.');
    const title = typed ? shortNameList(visibleUnlessAllHidden(leaving), 3) : "A player's characters leave";
    const answer = announceCharacterChange(context, removeCharacters(campaign, leaving), title);
    return { ...answer, result: typed && sheets.length === 1 ? sheets[0] : { characters: sheets } };
  },
});
