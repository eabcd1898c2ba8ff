import { type Campaign, isGm } from '../../src/campaign/campaign.js';
import type { UserId } from '../../src/campaign/character.js';
import { tableView, type VisibleSheet } from '../../src/campaign/table-view.js';

/** A GM's own are the visible characters with no player, but for NPCs. */
export function ownedBy(campaign: Campaign, user: UserId): VisibleSheet[] {
  return tableView(campaign).sheets.filter(
    ({ player, kind }) => player === user || (player === null && kind !== 'npc' && isGm(campaign, user)),
  );
}
