import { type Campaign, isGm } from '../campaign/campaign.js';
import { refuse } from '../refusal.js';
import type { Access } from './command.js';
import type { Caller, CommandRequest } from './request.js';

/** What a command or a button asks of its caller. */
export interface Demands {
  readonly access: Access;
  /** The options given that only a GM may give. */
  readonly gmOptions?: readonly string[];
}

export function refuseGmOption(name: string): never {
  return refuse(`Only a GM can give ${name}: for a tracked character. Leave it out.`);
}

export function authorise(campaign: Campaign, caller: Caller, { access, gmOptions = [] }: Demands): void {
  if (isGm(campaign, caller.user)) return;
  if (access === 'gm') refuse(`Only a GM of ${campaign.name} can do that.`);
  if (access === 'gmOrManager' && !(caller.managesServer && caller.server === campaign.server)) {
    refuse(`Only a GM of ${campaign.name}, or someone with Manage Server, can do that.`);
  }
  if (gmOptions[0]) refuseGmOption(gmOptions[0]);
}

/** A change made in a DM is posted in the campaign's channel, which must be closed to a player who was thrown out. */
export async function ensureStillInServer({ caller, hasLeft }: CommandRequest, campaign: Campaign): Promise<void> {
  if (caller.server === null && !isGm(campaign, caller.user) && (await hasLeft(campaign.server, caller.user))) {
    refuse(`You are no longer in the server of ${campaign.name}. /campaign leave still works.`);
  }
}
