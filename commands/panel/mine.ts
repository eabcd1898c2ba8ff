import { z } from 'zod';
import { withCheckButtons } from '../../src/announce/buttons.js';
import { joinButton, MINE_BUTTON } from '../../src/announce/panel.js';
import { type Campaign, isGm } from '../../src/campaign/campaign.js';
import { livingFirst } from '../../src/campaign/cast.js';
import { isAgeing, type UserId } from '../../src/campaign/character.js';
import type { VisibleSheet } from '../../src/campaign/character-fields.js';
import { isCheckDue } from '../../src/campaign/mortality/fate-checks.js';
import { type TableView, tableView } from '../../src/campaign/table-view.js';
import { clocksOf } from '../../src/campaign/time/clocks.js';
import { pluralise, refuse, shortNameList } from '../../src/common/index.js';
import { formatFormula } from '../../src/dice/formula.js';
import { buttonHandleOf, resolvedCharacters, sheetWithHandle } from '../../src/options/characters.js';
import { type PublicReply, type ReplyButton, section, withBackticksAsCode, withButtons } from '../../src/reply.js';
import { ageChangingCauses, parseMagic } from '../../src/rules/magic.js';
import { type Button, buttonKind, defineButton, refuseStaleButton } from '../../src/toolkit/button.js';
import type { Context } from '../../src/toolkit/context.js';
import { toCaller } from '../../src/toolkit/outcome.js';
import { paginate, shortHash } from '../../src/toolkit/pages.js';
import { listReply } from '../../src/views/characters/list.js';
import { publicReply } from '../../src/views/replies.js';
import { partyDateLines } from '../../src/views/time/party-dates.js';
import { sheetReplyWithButtons } from './sheet.js';

/** A user's own characters. For a GM, that includes the visible ones that have no player, except NPCs. */
function sheetsOwnedBy(campaign: Campaign, user: UserId): VisibleSheet[] {
  const own = tableView(campaign).sheets.filter(
    ({ player, kind }) => player === user || (player === null && kind !== 'npc' && isGm(campaign, user)),
  );
  return livingFirst(own);
}

/** `ages` is a hash of the characters' magical years. Haste changes those, so a second tap is refused as stale. */
const HASTE_ALL_BUTTON = buttonKind('haste', { ages: z.string(), party: z.string() });
const MAX_HASTE_BUTTONS = 5;
const HASTE = 'haste';

function hashOfMagicYears(own: readonly VisibleSheet[]): string {
  return shortHash(own.map(({ magicYears }) => magicYears).join());
}

/** Makes a Haste button for each party that has some of these characters, because one casting affects one party. */
function hasteButtons(table: TableView, own: readonly VisibleSheet[]): ReplyButton[] {
  if (!ageChangingCauses(table.ruleset).some(({ name }) => name === HASTE)) return [];
  const clocks = clocksOf(table).filter(({ id }) => own.some((sheet) => sheet.party === id && isAgeing(sheet)));
  return clocks
    .slice(0, MAX_HASTE_BUTTONS)
    .map(({ id, name }) =>
      HASTE_ALL_BUTTON.button(
        table,
        { ages: hashOfMagicYears(own), party: id },
        clocks.length > 1 ? `Haste all in ${name}` : 'Haste them all',
      ),
    );
}

const hasteAllButton: Button = defineButton(HASTE_ALL_BUTTON, 'member', ({ ages, party }, campaign, context) => {
  const own = sheetsOwnedBy(campaign, context.caller.user);
  if (ages !== hashOfMagicYears(own)) refuseStaleButton('your characters have changed since. Open My characters again');
  const hasted = own.filter((sheet) => sheet.party === party && isAgeing(sheet));
  if (hasted.length === 0) refuse('None of your characters in that party can be hasted now.');
  const years = formatFormula(parseMagic(campaign.ruleset, undefined, HASTE).years);
  context.confirm({
    title: `Haste ${pluralise(hasted.length, 'character')}?`,
    text: `It ages ${shortNameList(hasted)} by ${years === '1' ? 'a year' : `${years} years`}.`,
    label: 'Haste them',
    stakes: hasted.map(({ id }) => id),
  });
  return context.run('character magic', { character: resolvedCharacters(...hasted), cause: HASTE });
});

const PICK_MENU = buttonKind('pick', {});

function ownCharactersPage(context: Context, campaign: Campaign, own: VisibleSheet[], page: number): PublicReply {
  const table = tableView(campaign);
  const due = own.filter((sheet) => isCheckDue(table, sheet));
  const ordered = [...due, ...own.filter((sheet) => !due.includes(sheet))];
  const render = (sheets: readonly VisibleSheet[]): PublicReply => {
    const list = listReply(table, sheets, own.length);
    const parties = table.parties.filter(({ id }) => sheets.some(({ party }) => party === id));
    const body = [...list.body, ...section('Their parties', partyDateLines(table, parties))];
    const options = sheets.map((sheet) => ({ value: buttonHandleOf(campaign, sheet), label: sheet.name }));
    const menu = { id: PICK_MENU.id(table, {}), placeholder: 'Open a sheet', options };
    return { ...list, title: 'My characters', body, menu };
  };
  const reply = paginate(context, ordered, page, (pageState) => MINE_BUTTON.id(table, pageState), render);
  const haste = hasteButtons(table, own);
  return withCheckButtons(campaign, due.slice(0, 5), withButtons(reply, ...haste));
}

function myCharactersReply(context: Context, campaign: Campaign, page: number): PublicReply {
  const own = sheetsOwnedBy(campaign, context.caller.user);
  const [first, second] = own;
  if (second) return ownCharactersPage(context, campaign, own, page);
  if (first) return sheetReplyWithButtons(campaign, first);
  const table = tableView(campaign);
  const hasUnlinked = table.sheets.some(({ player, playerLabel }) => player === null && playerLabel);
  const line = hasUnlinked
    ? withBackticksAsCode(
        'None is linked to you yet. If yours came in a roster, ask a GM for `/roster link`. Otherwise add one.',
      )
    : 'You have none here yet.';
  return withButtons(publicReply(table, 'My characters', [line]), joinButton(campaign));
}

export const myCharactersButtons: readonly Button[] = [
  // The panel's own button has page -1. It opens a new message, because the panel must not be replaced.
  defineButton(MINE_BUTTON, 'member', ({ page }, campaign, context) => {
    const reply = myCharactersReply(context, campaign, page);
    return { messages: [toCaller(reply)], replaces: page >= 0 };
  }),
  defineButton(PICK_MENU, 'member', (_state, campaign, _context, values) => {
    return { messages: [toCaller(sheetReplyWithButtons(campaign, sheetWithHandle(campaign, String(values?.choice))))] };
  }),
  hasteAllButton,
];
