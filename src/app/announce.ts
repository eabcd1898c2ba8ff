import { type Campaign, type Change, type Entry, type Happening, isGm, isShown } from '../campaign/campaign.js';
import { type Character, type PublicSheet, sheetOf } from '../campaign/character.js';
import type { Throw } from '../dice/roller.js';
import { datedBlocks, happeningsReply, secretReply } from '../views/entries.js';
import type { PublicReply } from '../views/reply.js';
import { sheetJson } from '../views/sheet.js';
import type { Context } from './context.js';
import { withCheckButtons } from './due-checks.js';
import { type Changed, here, type Message, toCaller, toTable, toUsers } from './outcome.js';

export function diceIn(entries: readonly Entry[]): Throw[] {
  return entries.flatMap(({ working = [] }) => working.flatMap(({ dice }) => dice ?? []));
}

export function visibleSheets({ characters }: Campaign): PublicSheet[] {
  return characters.filter(({ hidden }) => !hidden).map(sheetOf);
}

/** A reply about one character is public, unless the character is hidden. */
export function about({ hidden }: Character, reply: PublicReply): Message {
  return hidden ? toCaller({ ...reply, tone: 'secret' }) : here(reply);
}

/** What the table may not know goes to the GMs by DM, and to a GM who is the caller in private. */
export function toGms({ caller }: Context, campaign: Campaign, happenings: readonly Happening[]): Message[] {
  if (happenings.length === 0) return [];
  const reply = secretReply(campaign, 'For GMs only', datedBlocks(campaign.calendar, happenings));
  if (!isGm(campaign, caller.user)) return [toUsers(campaign.gms, reply, true)];
  // A private reply in a server does not last, so the caller gets a fate by DM as well.
  const keep = caller.server !== null && happenings.some(({ entry }) => entry.kind === 'fate');
  return [
    toCaller(reply),
    toUsers(
      campaign.gms.filter((gm) => keep || gm !== caller.user),
      reply,
    ),
  ];
}

/** Tells each audience its share of a change. `render` is given only what its own audience may see. */
export function announce(
  context: Context,
  change: Change,
  render: (told: readonly Happening[]) => PublicReply,
): Changed {
  const { campaign, happenings, secret } = change;
  const isTold = ({ entry }: Happening): boolean => isShown(entry, secret);
  const told = happenings.filter(isTold);
  const reply = render(told);
  return {
    change,
    messages: [
      secret ? toCaller({ ...reply, tone: 'secret' }) : toTable(campaign, reply),
      ...toGms(
        context,
        campaign,
        happenings.filter((happening) => !isTold(happening)),
      ),
    ],
    dice: diceIn(told.map(({ entry }) => entry)),
  };
}

/** Announces a change to some characters, and calls any check that it has made due. */
export function announceFor(context: Context, change: Change, ids: readonly string[], title: string): Changed {
  const { campaign } = change;
  const sheets = campaign.characters.filter(({ id }) => ids.includes(id)).map(sheetOf);
  const visible = sheets.filter(({ hidden }) => !hidden);
  const all = sheets.map((sheet) => sheetJson(campaign, sheet));
  return {
    ...announce(context, change, (told) => withCheckButtons(campaign, visible, happeningsReply(campaign, title, told))),
    result: all.length === 1 ? all[0] : { characters: all },
  };
}
