import { z } from 'zod';
import type { VisibleSheet } from '../../src/campaign/body.js';
import { isAgeing } from '../../src/campaign/character.js';
import { clocksOf } from '../../src/campaign/clocks.js';
import type { TableView } from '../../src/campaign/table-view.js';
import { formatFormula } from '../../src/dice/formula.js';
import { counted, someNames } from '../../src/format.js';
import { chosenCharacters } from '../../src/options/characters.js';
import { refuse } from '../../src/refusal.js';
import type { ReplyButton } from '../../src/reply.js';
import { ageChangingCauses, parseMagic } from '../../src/rules/magic.js';
import { type Button, buttonKind, defineButton, refuseStaleButton } from '../../src/toolkit/button.js';
import { shortHash } from '../../src/toolkit/pages.js';
import { ownedBy } from './owned.js';

/** `ages` changes with each haste, so that a double tap counts only once. */
const HASTE_ALL = buttonKind('haste', { ages: z.string(), party: z.string() });
const MAX_BUTTONS = 5;
const HASTE = 'haste';

function hashOfMagic(own: readonly VisibleSheet[]): string {
  return shortHash(own.map(({ magicYears }) => magicYears).join());
}

/** A Haste button for each party that has some of these characters, since a spell falls on one party. */
export function hasteButtons(table: TableView, own: readonly VisibleSheet[]): ReplyButton[] {
  if (!ageChangingCauses(table.ruleset).some(({ name }) => name === HASTE)) return [];
  const clocks = clocksOf(table).filter(({ id }) => own.some((sheet) => sheet.party === id && isAgeing(sheet)));
  return clocks.slice(0, MAX_BUTTONS).map(({ id, name }) => ({
    id: HASTE_ALL.id(table, { ages: hashOfMagic(own), party: id }),
    label: clocks.length > 1 ? `Haste all in ${name}` : 'Haste them all',
    style: 'plain',
  }));
}

export const hasteAllButton: Button = defineButton(HASTE_ALL, 'member', async ({ ages, party }, context) => {
  const campaign = await context.campaign();
  const own = ownedBy(campaign, context.caller.user);
  if (ages !== hashOfMagic(own)) refuseStaleButton('your characters have changed since. Open My characters again');
  const hasted = own.filter((sheet) => sheet.party === party && isAgeing(sheet));
  if (hasted.length === 0) refuse('None of your characters in that party can be hasted now.');
  const years = formatFormula(parseMagic(campaign.ruleset, undefined, HASTE).years);
  context.confirm({
    title: `Haste ${counted(hasted.length, 'character')}?`,
    text: `It ages ${someNames(hasted)} by ${years === '1' ? 'a year' : `${years} years`}.`,
    label: 'Haste them',
    stakes: hasted.map(({ id }) => id),
  });
  return context.run('character magic', { character: chosenCharacters(...hasted), cause: HASTE });
});
