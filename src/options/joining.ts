import { type Campaign, isGm } from '../campaign/campaign.js';
import { ensurePlays } from '../campaign/cast.js';
import type { Character, UserId } from '../campaign/character.js';
import { isDue } from '../campaign/mortality/fate-checks.js';
import { tableView } from '../campaign/table-view.js';
import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';
import type { Access } from '../toolkit/command.js';
import type { Caller, CommandRequest } from '../toolkit/request.js';
import { partyHere } from './parties.js';

/** What a command or a button asks of its caller. */
export interface Demands {
  readonly access: Access;
  /** The options given that only a GM may give. */
  readonly gmOptions?: readonly string[];
}

export function refuseGmOption(name: string): never {
  return refuse(`Only a GM can give ${name}: here. Leave it out.`);
}

/** The one check before a campaign is handed to a command, a button or a suggestion. */
export async function authorise(
  { caller, hasLeft }: CommandRequest,
  campaign: Campaign,
  { access, gmOptions = [] }: Demands,
): Promise<void> {
  // Whoever types in the server is in it. A DM proves nothing, and the user may have been banned a moment ago.
  if (caller.server === null && access !== 'anyoneStored' && (await hasLeft(campaign.server, caller.user))) {
    refuse("You are no longer in that campaign's server. Only /campaign leave still works.");
  }
  if (isGm(campaign, caller.user)) return;
  if (access === 'gm') refuse(`Only a GM of ${campaign.name} can do that.`);
  if (access === 'gmOrManager' && !(caller.managesServer && caller.server === campaign.server)) {
    refuse(`Only a GM of ${campaign.name}, or someone with Manage Server, can do that.`);
  }
  if (gmOptions[0]) refuseGmOption(gmOptions[0]);
}

/** A player may not tilt a check that is due, nor use magic or edit scores in a locked campaign. */
export function ensureMayChange(campaign: Campaign, user: UserId, character: Character, affectsDice: boolean): void {
  ensurePlays(campaign, user, character);
  if (isGm(campaign, user)) return;
  if (isDue(campaign, character))
    refuse(`${character.name} has a fate check due. Until it is rolled, only a GM can change them.`);
  if (affectsDice && campaign.locked) refuse(`${campaign.name} is locked, so only a GM can use magic or edit scores.`);
}

function playedBy(campaign: Campaign, user: UserId): number {
  return tableView(campaign).sheets.filter(({ player }) => player === user).length;
}

/** On Discord, a newcomer starts in one of the campaign's own channels, so that nobody posts where they cannot go. */
export function ensureHasJoined(campaign: Campaign, caller: Caller): void {
  const { user, channel, parent } = caller;
  if (caller.frontEnd.isTrusted || isGm(campaign, user) || [channel, parent].includes(campaign.channel)) return;
  if (!partyHere(campaign, caller) && playedBy(campaign, user) === 0) {
    refuse(
      `Add your first character in the channel where ${campaign.name} is played. After that, you can do this from anywhere.`,
    );
  }
}

export function ensureMayAdd(campaign: Campaign, caller: Caller): void {
  if (caller.frontEnd.isTrusted || isGm(campaign, caller.user)) return;
  ensureHasJoined(campaign, caller);
  if (playedBy(campaign, caller.user) >= LIMITS.charactersPerPlayer)
    refuse(
      `A player may have ${LIMITS.charactersPerPlayer} characters in a campaign. A GM can add more for you, or remove some.`,
    );
}
