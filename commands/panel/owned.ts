import { type Campaign, isGm } from '../../src/campaign/campaign.js';
import { livingFirst } from '../../src/campaign/cast.js';
import type { UserId } from '../../src/campaign/character.js';
import { tableView, type VisibleSheet } from '../../src/campaign/table-view.js';

/** The characters that count as a user's own. A GM's are the visible ones with no player, but for NPCs. */
export function ownedBy(campaign: Campaign, user: UserId): VisibleSheet[] {
  const own = tableView(campaign).sheets.filter(
    ({ player, kind }) => player === user || (player === null && kind !== 'npc' && isGm(campaign, user)),
  );
  return livingFirst(own);
}
