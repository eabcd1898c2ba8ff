import { withCheckButtons } from '../../src/announce/due-checks.js';
import { joinButton, MINE_BUTTON } from '../../src/announce/panel.js';
import type { VisibleSheet } from '../../src/campaign/body.js';
import type { Campaign } from '../../src/campaign/campaign.js';
import { isDue } from '../../src/campaign/mortality/fate-checks.js';
import { tableView } from '../../src/campaign/table-view.js';
import { handleOf, sheetWithHandle } from '../../src/options/character-handle.js';
import { code, type PublicReply, section, withButtons } from '../../src/reply.js';
import { type Button, buttonKind, defineButton } from '../../src/toolkit/button.js';
import type { Context } from '../../src/toolkit/context.js';
import { toCaller } from '../../src/toolkit/outcome.js';
import { paginate } from '../../src/toolkit/pages.js';
import { listReply } from '../../src/views/cast-list.js';
import { publicReply } from '../../src/views/frames.js';
import { whereaboutsLines } from '../../src/views/whereabouts.js';
import { hasteAllButton, hasteButtons } from './haste.js';
import { ownedBy } from './owned.js';
import { ownSheet } from './sheet.js';

const PICK_MENU = buttonKind('pick', {});

function listOfOwn(context: Context, campaign: Campaign, own: readonly VisibleSheet[], page: number): PublicReply {
  const table = tableView(campaign);
  const due = own.filter((sheet) => isDue(table, sheet));
  const ordered = [...due, ...own.filter((sheet) => !due.includes(sheet))];
  const reply = paginate(
    context,
    ordered,
    page,
    (place) => MINE_BUTTON.id(table, place),
    (sheets) => {
      const list = listReply(table, sheets, own.length);
      const parties = table.parties.filter(({ id }) => sheets.some(({ party }) => party === id));
      return {
        ...list,
        title: 'My characters',
        body: [...list.body, ...section('Their parties', whereaboutsLines(table, parties))],
        menu: {
          id: PICK_MENU.id(table, {}),
          placeholder: 'Open a sheet',
          options: sheets.map((sheet) => ({ value: handleOf(campaign, sheet), label: sheet.name })),
        },
      };
    },
  );
  const haste = hasteButtons(table, own);
  return withCheckButtons(campaign, due.slice(0, 5), withButtons(reply, ...haste));
}

function myCharactersReply(context: Context, campaign: Campaign, page: number): PublicReply {
  const own = ownedBy(campaign, context.caller.user);
  const [first, second] = own;
  if (second) return listOfOwn(context, campaign, own, page);
  if (first) return ownSheet(campaign, first);
  const table = tableView(campaign);
  const hasUnlinked = table.sheets.some(({ player, playerLabel }) => player === null && playerLabel);
  const line = hasUnlinked
    ? [
        'None is linked to you yet. If yours came in a roster, ask a GM for ',
        code('/roster link'),
        '. Otherwise add one.',
      ]
    : 'You have none here yet.';
  return withButtons(publicReply(table, 'My characters', [line]), joinButton(campaign));
}

export const mineButtons: readonly Button[] = [
  // The panel's own button has page -1. It opens a new message, because the panel must not be replaced.
  defineButton(MINE_BUTTON, 'member', async ({ page }, context) => {
    const campaign = await context.campaign();
    const reply = myCharactersReply(context, campaign, page);
    return { messages: [toCaller(reply)], replaces: page >= 0 };
  }),
  defineButton(PICK_MENU, 'member', async (_state, context, values) => {
    const campaign = await context.campaign();
    return { messages: [toCaller(ownSheet(campaign, sheetWithHandle(campaign, String(values?.choice))))] };
  }),
  hasteAllButton,
];
