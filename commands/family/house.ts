import type { Campaign, World } from '../../src/campaign/campaign.js';
import { characterById, charactersIn, visibleUnlessAllHidden } from '../../src/campaign/cast.js';
import type { Sheet } from '../../src/campaign/character-fields.js';
import { findCharacters } from '../../src/campaign/characters/find.js';
import { type HouseChange, setUpHouses } from '../../src/campaign/houses/found.js';
import { MAX_HOUSE_NAME_LENGTH } from '../../src/campaign/houses/names.js';
import { gmSheetOf, sheetOf, tableView } from '../../src/campaign/table-view.js';
import { sharedClockOrMain } from '../../src/campaign/time/clocks.js';
import { compact, pluralise, shortNameList } from '../../src/common/index.js';
import { characterOption } from '../../src/options/characters.js';
import { BLANK, type Block, notes, type SecretReply } from '../../src/reply.js';
import type { Peril } from '../../src/rules/houses.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { choice, flag, freeText, required } from '../../src/toolkit/options.js';
import { toCaller, toTable } from '../../src/toolkit/outcome.js';
import { houseSummary } from '../../src/views/characters/houses.js';
import { charactersJson } from '../../src/views/characters/sheet.js';
import { publicReply, secretReply } from '../../src/views/replies.js';

const MAX_HOUSES_DESCRIBED = 6;

const HOUSE_EXPLANATION =
  "As time passes, the NPCs of this family will marry, have children and die by themselves. That never happens to a player's character.";

function describeHouses(
  world: World,
  sheets: readonly Sheet[],
  before: Campaign,
  named: readonly string[],
): { title: string; body: Block[] } {
  const members = sheets.filter(({ id }) => named.includes(id));
  const nameOf = ({ id, house }: Sheet): string => (house ?? characterById(before, id)?.house)?.name ?? '';
  const names = members.map(nameOf);
  const title = members.length > 1 ? pluralise(members.length, 'house') : `House ${shortNameList(names)}`;
  if (members.every(({ house }) => !house)) {
    const founders = sheets.filter(({ id }) =>
      named.some((each) => characterById(before, each)?.house?.founder === id),
    );
    const restartHint = founders.length > 0 && `To start it again, use /family house on ${shortNameList(founders, 3)}.`;
    const stopped = `The bot no longer rolls weddings, births or early deaths for ${shortNameList(names)}. Its people stay in the campaign.`;
    return { title, body: [stopped, ...notes(restartHint)] };
  }
  const isFew = members.length <= MAX_HOUSES_DESCRIBED;
  const houses = isFew
    ? members.flatMap((each) => houseSummary(world, sheets, each, 8))
    : [`${shortNameList(names, 40)}.`];
  return { title, body: [...houses, BLANK, HOUSE_EXPLANATION] };
}

/** Tells the GM about hidden members, and about the characters who could not found a house. */
function gmOnlyHouseReply(
  before: Campaign,
  { campaign, named, news, unableToFound }: HouseChange,
): SecretReply | undefined {
  const hidden = campaign.characters.filter((each) => each.hidden && news.some(({ id }) => id === each.id));
  const hiddenNamed = hidden.map(({ id }) => id).filter((id) => named.includes(id));
  const body = compact<Block>([
    ...(hiddenNamed.length > 0
      ? describeHouses(campaign, campaign.characters.map(gmSheetOf), before, hiddenNamed).body
      : []),
    hidden.length > 0 &&
      `This also applies to ${shortNameList(hidden)}. Hidden members marry and have children separately from visible ones.`,
    unableToFound.length > 0 &&
      `No house was founded for ${shortNameList(unableToFound)}, because it needs a living NPC as its founder or their descendant.`,
  ]);
  return body.length > 0 ? secretReply(campaign, 'For GMs only', body) : undefined;
}

export const house: Command = defineCommand({
  name: 'family house',
  description: 'Found a house: a family whose NPCs marry, have children and die by themselves',
  access: 'gm',
  example: 'character:Osric',
  options: {
    character: required(
      characterOption('The founder, a group of founders, or any member of a house to change', 'several'),
    ),
    name: freeText("The house's name (default: the founder's last name)", { maxLength: MAX_HOUSE_NAME_LENGTH }),
    peril: choice<Peril>('How many die before old age (default: mild)', [
      ['none', 'None'],
      ['mild', 'Mild'],
      ['historical', 'Historical'],
    ]),
    off: flag('Stop rolling for the house, but keep its people'),
  },
  change: ({ character, ...settings }, before, context) => {
    const { user } = context.caller;
    const characters = findCharacters(before, user, character);
    const change = setUpHouses(before, characters, {
      ...settings,
      name: settings.name?.replace(/^(the )?house (of )?/i, ''),
    });
    const { campaign, named } = change;
    const table = tableView(campaign, sharedClockOrMain(visibleUnlessAllHidden(characters)));
    const { title, body } = describeHouses(table, table.sheets, before, named);
    const forGm = gmOnlyHouseReply(before, change);
    const sheets = charactersIn(campaign, characters).map(sheetOf);
    return {
      write: change,
      messages: compact([
        !change.secret && toTable(table, publicReply(table, title, body, 'life')),
        forGm && toCaller(forGm),
      ]),
      result: charactersJson(campaign, sheets, user),
    };
  },
});
