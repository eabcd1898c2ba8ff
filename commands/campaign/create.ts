import type { Context } from '../../src/app/context.js';
import { campaignOfChannel } from '../../src/app/locate.js';
import type { Campaign, Unplaced } from '../../src/campaign/campaign.js';
import { keyOf, quoted, validateName } from '../../src/input/normalise.js';
import { LIMITS } from '../../src/limits.js';
import { refuse } from '../../src/refusal.js';
import { createCampaign, loadGms } from '../../src/store/campaigns.js';
import { campaignsInServer, chooseCampaign, nextClaim } from '../../src/store/directory.js';

export function checkMayTakeChannel({ db, caller }: Context, holder: number | undefined): void {
  if (holder !== undefined && !loadGms(db, holder).includes(caller.user)) {
    refuse('That channel already has a campaign, and only its GM can put another there. Use a different channel.');
  }
}

/** Returns the server. It is checked before a file is downloaded, and again when the campaign is made. */
export function checkMayFound(context: Context): string {
  const { db, caller } = context;
  if (caller.server === null)
    refuse('A campaign belongs to a channel, so do this in your server. The rest works from a DM.');
  checkMayTakeChannel(context, campaignOfChannel(db, caller));
  if (caller.parent) checkMayTakeChannel(context, campaignOfChannel(db, { ...caller, channel: caller.parent }));
  if (campaignsInServer(db, caller.server).length >= LIMITS.campaignsPerServer) {
    refuse(`A server holds at most ${LIMITS.campaignsPerServer} campaigns. Make room with /campaign delete.`);
  }
  return caller.server;
}

export function isNameTaken({ db }: Context, server: string, name: string, except?: number): boolean {
  return campaignsInServer(db, server).some((other) => other.id !== except && keyOf(other.name) === keyOf(name));
}

export function checkCampaignName(context: Context, server: string, name: string, except?: number): void {
  if (isNameTaken(context, server, validateName(name), except)) {
    refuse(`There is already a campaign called ${quoted(name)} here. Choose another name.`);
  }
}

/** Gives a campaign the caller's channel, and the caller as its first GM. Call it inside a write. */
export function foundCampaign(context: Context, unplaced: Unplaced): Campaign {
  const { db, caller } = context;
  const server = checkMayFound(context);
  checkCampaignName(context, server, unplaced.name);
  const channel = caller.parent ?? caller.channel;
  const campaign = createCampaign(db, {
    ...unplaced,
    server,
    channel,
    claim: nextClaim(db, server),
    gms: [caller.user],
  });
  // With no channel to find it by, the new campaign has to be the one in use.
  if (channel === null) chooseCampaign(db, caller.user, campaign);
  return campaign;
}
