import { announceCharacterChange } from '../../src/announce/announce.js';
import { ChangeBuilder } from '../../src/campaign/change.js';
import type { Relation } from '../../src/campaign/character.js';
import { type CharacterRefs, findCharacter, findCharacters } from '../../src/campaign/characters/find.js';
import { isPublicNews } from '../../src/campaign/event-types.js';
import { changeLink, isNewMarriage, recordWedding } from '../../src/campaign/family/links.js';
import { sheetOf } from '../../src/campaign/table-view.js';
import { refuse } from '../../src/common/index.js';
import { characterOption, ONE_CHARACTER } from '../../src/options/characters.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { flag } from '../../src/toolkit/options.js';
import { sheetJson } from '../../src/views/characters/sheet.js';

export const linkFamily: Command = defineCommand({
  name: 'family link',
  description: "Record a character's parents or a marriage, or take one away",
  access: 'gm',
  example: 'character:Aldric spouse:Wren',
  options: {
    character: ONE_CHARACTER,
    parents: characterOption('One parent, or two with a comma', 'several'),
    spouse: characterOption('A spouse, or several with commas', 'several'),
    remove: flag('Take these links away instead'),
  },
  change: (args, campaign, context) => {
    const { user } = context.caller;
    const character = findCharacter(campaign, user, args.character);
    if ((args.parents ?? args.spouse) === undefined) refuse('Give parents: or spouse:.');
    const builder = new ChangeBuilder(campaign);
    const draft = builder.draft(character);
    const linkAll = (relation: Relation, who: CharacterRefs | undefined): void => {
      if (who === undefined) return;
      for (const other of findCharacters(campaign, user, who)) {
        changeLink(builder, draft, relation, other, !args.remove);
        const isWedding = relation === 'spouses' && !args.remove && isNewMarriage(campaign, character, other);
        if (isWedding) recordWedding(draft, builder.draft(other));
      }
    };
    linkAll('parents', args.parents);
    linkAll('spouses', args.spouse);
    if (builder.news.length === 0) refuse(args.remove ? 'There is no such link.' : 'They are linked already.');
    const change = builder.finish({ type: 'family', name: character.name }, !builder.news.some(isPublicNews));
    return {
      ...announceCharacterChange(context, change, `The family of ${character.name}`),
      result: sheetJson(change.campaign, sheetOf(draft.character), user),
    };
  },
});
