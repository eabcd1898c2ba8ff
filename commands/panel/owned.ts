import type { VisibleSheet } from '../../src/campaign/body.js';
import { type Campaign, isGm } from '../../src/campaign/campaign.js';
import { livingFirst } from '../../src/campaign/cast.js';
import type { UserId } from '../../src/campaign/character.js';
import { tableView } from '../../src/campaign/table-view.js';

/**
 * The characters that count as a user's own. For a GM, that includes the visible ones that have no player, except NPCs.
 */
export function ownedBy(campaign: Campaign, user: UserId): VisibleSheet[] {
  const own = tableView(campaign).sheets.filter(
    ({ player, kind }) => player === user || (player === null && kind !== 'npc' && isGm(campaign, user)),
  );
  return livingFirst(own);
}
