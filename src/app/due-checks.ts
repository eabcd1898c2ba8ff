import type { World } from '../campaign/campaign.js';
import { isDue, type PublicSheet } from '../campaign/character.js';
import type { PublicReply, ReplyButton } from '../views/reply.js';
import { buttonId } from './define.js';

export const CHECK_BUTTON = 'check';

/** Adds a button for each check that is due, and pings the players who are to roll. */
export function withCheckButtons(world: World, sheets: readonly PublicSheet[], reply: PublicReply): PublicReply {
  const due = sheets.filter((sheet) => isDue(sheet, world.today));
  const buttons = due.map(
    ({ id, name }): ReplyButton => ({
      id: buttonId(CHECK_BUTTON, world, id, world.today),
      label: `Roll for ${name}`,
      style: 'primary',
      command: `/fatecheck character:${name}`,
    }),
  );
  return {
    ...reply,
    buttons: [...buttons, ...(reply.buttons ?? [])],
    ping: [...new Set(due.flatMap(({ player }) => player ?? []))],
  };
}
