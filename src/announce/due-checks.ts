import { z } from 'zod';
import type { VisibleSheet } from '../campaign/body.js';
import type { Campaign } from '../campaign/campaign.js';
import { todayOf } from '../campaign/lifetime.js';
import { isDue } from '../campaign/mortality/fate-checks.js';
import { handleOf } from '../options/character-handle.js';
import type { PublicReply, ReplyButton } from '../reply.js';
import { buttonKind } from '../toolkit/button.js';

export const CHECK_BUTTON = buttonKind('check', { handle: z.string(), day: z.coerce.number() });

export const AUTO_BUTTON = buttonKind('auto', { handle: z.string(), day: z.coerce.number() });

/** With more checks due than this, there is no room for a second button each. */
const MAX_WITH_AUTO = 10;

export function rollButtons(campaign: Campaign, due: readonly VisibleSheet[]): ReplyButton[] {
  return due.map(
    (sheet): ReplyButton => ({
      id: CHECK_BUTTON.id(campaign, { handle: handleOf(campaign, sheet), day: todayOf(campaign, sheet) }),
      label: `Roll for ${sheet.name}`,
      style: 'primary',
      command: `/fatecheck character:${sheet.name}`,
    }),
  );
}

export function withCheckButtons(campaign: Campaign, sheets: readonly VisibleSheet[], reply: PublicReply): PublicReply {
  const due = sheets.filter((sheet) => isDue(campaign, sheet));
  const autos = (due.length > MAX_WITH_AUTO ? [] : due).map(
    (sheet): ReplyButton => ({
      id: AUTO_BUTTON.id(campaign, { handle: handleOf(campaign, sheet), day: todayOf(campaign, sheet) }),
      label: `Put ${sheet.name} on auto`,
      style: 'plain',
      command: `/character edit character:${sheet.name} auto:true`,
    }),
  );
  return { ...reply, buttons: [...rollButtons(campaign, due), ...autos, ...(reply.buttons ?? [])] };
}

/** Adds a button for each check that is due, and pings the players who are to roll. */
export function withCheckPings(campaign: Campaign, sheets: readonly VisibleSheet[], reply: PublicReply): PublicReply {
  const due = sheets.filter((sheet) => isDue(campaign, sheet));
  return { ...withCheckButtons(campaign, due, reply), ping: [...new Set(due.flatMap(({ player }) => player ?? []))] };
}
