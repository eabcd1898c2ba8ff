import { type Campaign, isGm } from '../campaign/campaign.js';
import type { UserId } from '../campaign/character.js';
import { tableView } from '../campaign/table-view.js';
import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';
import type { Caller } from '../toolkit/request.js';
import { partyHere } from './parties.js';

function countPlayedBy(campaign: Campaign, user: UserId): number {
  return tableView(campaign).sheets.filter(({ player }) => player === user).length;
}

/** On Discord, a newcomer starts in one of the campaign's own channels, so that nobody posts where they cannot go. */
export function ensureHasJoined(campaign: Campaign, caller: Caller): void {
  const { user, channel, parent } = caller;
  if (caller.frontEnd.isTrusted || isGm(campaign, user) || [channel, parent].includes(campaign.channel)) return;
  if (!partyHere(campaign, caller) && countPlayedBy(campaign, user) === 0) {
    refuse(
      `Add your first character in the channel where ${campaign.name} is played. After that, you can do this from anywhere.`,
    );
  }
}

export function ensureMayAdd(campaign: Campaign, caller: Caller): void {
  if (caller.frontEnd.isTrusted || isGm(campaign, caller.user)) return;
  ensureHasJoined(campaign, caller);
  if (countPlayedBy(campaign, caller.user) >= LIMITS.charactersPerPlayer)
    refuse(
      `A player may have ${LIMITS.charactersPerPlayer} characters in a campaign. A GM can add more for you, or remove some.`,
    );
}
