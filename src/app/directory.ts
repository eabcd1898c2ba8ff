import type { Campaign } from '../campaign/campaign.js';
import { clipped, listed } from '../format.js';
import { keyOf, quoted, validateName } from '../input/normalise.js';
import { LIMITS } from '../limits.js';
import { refuse, refuseField } from '../refusal.js';
import { loadGms } from '../store/campaigns.js';
import type { Database } from '../store/database.js';
import {
  campaignInChannel,
  campaignsInServer,
  campaignsOfUser,
  chosenCampaign,
  type Listing,
  latestChoiceIn,
  nextClaim,
} from '../store/listings.js';
import { type Caller, inTerminal } from './request.js';

/** What a command may know of campaigns that it has not been given: their names and places. */
export interface Directory {
  /** The campaigns that the caller could mean. */
  candidates(): Listing[];
  /** The campaigns among those in which the caller is a GM or a player. */
  joined(): number[];
  /** The campaign of the channel where the caller is. */
  ofChannel(): number | undefined;
  isNameTaken(server: string, name: string, except?: number): boolean;
  /** Whether a channel is free, or has a campaign that the caller is a GM of. */
  mayTake(server: string, channel: string): boolean;
  /** What makes a channel a campaign's own. It refuses if the caller may not take it. */
  claim(server: string, channel: string): Pick<Campaign, 'channel' | 'claim'>;
  /** Refuses unless the caller may start a campaign where they are. Returns the server. */
  ensureMayStart(): string;
}

function campaignOfChannel(db: Database, { server, channel, parent }: Caller): number | undefined {
  const inChannel = (id: string | null): number | undefined =>
    server && id ? campaignInChannel(db, server, id) : undefined;
  return inChannel(channel) ?? inChannel(parent);
}

/** The campaigns that the caller could mean. Namesakes from different servers are told apart by number. */
function candidatesFor(db: Database, { user, server }: Caller): Listing[] {
  const all = server === null ? campaignsOfUser(db, user) : campaignsInServer(db, server);
  const keys = all.map(({ name }) => keyOf(name));
  return all.map((listing, index) => {
    const shared = keys.some((key, other) => other !== index && key === keys[index]);
    return shared ? { ...listing, name: `${listing.name} #${listing.id}` } : listing;
  });
}

/** The channel's campaign, else the caller's choice, else the only one that they could mean. */
export function locateCampaign(db: Database, caller: Caller): number | undefined {
  const found = campaignOfChannel(db, caller) ?? chosenCampaign(db, caller.user, caller.server);
  if (found !== undefined) return found;
  // The terminal has no channel to share a campaign by, so a user who has picked none follows the latest pick.
  const shared = caller.server !== null && inTerminal(caller) ? latestChoiceIn(db, caller.server) : undefined;
  if (shared !== undefined) return shared;
  const candidates = candidatesFor(db, caller);
  return candidates.length === 1 ? candidates[0]?.id : undefined;
}

export function refuseUnlocated(db: Database, caller: Caller): never {
  const names = candidatesFor(db, caller).map(({ name }) => name);
  if (names.length > 1) refuse(`Which campaign: ${clipped(listed(names, 'or'), 1500)}? Choose one with /campaign use.`);
  return refuse(
    caller.server === null
      ? 'You are in no campaign yet. Start one in a server with /campaign start, or pick one there with /campaign use.'
      : 'There is no campaign here yet. Start one with /campaign start.',
  );
}

function isNameTaken(db: Database, server: string, name: string, except?: number): boolean {
  return campaignsInServer(db, server).some((other) => other.id !== except && keyOf(other.name) === keyOf(name));
}

export function ensureNameFree(
  db: Database,
  { id, server, name }: { id?: number; server: string; name: string },
): void {
  if (isNameTaken(db, server, validateName(name), id)) {
    refuseField('name', `There is already a campaign called ${quoted(name)} here. Choose another name.`);
  }
}

export function directoryOf(db: Database, caller: Caller): Directory {
  const mayTake = (server: string, channel: string): boolean => {
    const holder = campaignInChannel(db, server, channel);
    return holder === undefined || loadGms(db, holder).includes(caller.user);
  };
  const ensureMayTake = (server: string, channel: string | null): void => {
    if (channel !== null && !mayTake(server, channel)) {
      refuse('That channel already has a campaign, and only its GM can put another there. Use a different channel.');
    }
  };
  return {
    candidates: () => candidatesFor(db, caller),
    joined: () =>
      campaignsOfUser(db, caller.user).flatMap(({ id, server }) => (server === (caller.server ?? server) ? [id] : [])),
    ofChannel: () => campaignOfChannel(db, caller),
    isNameTaken: (server, name, except) => isNameTaken(db, server, name, except),
    mayTake,
    claim: (server, channel) => {
      ensureMayTake(server, channel);
      return { channel, claim: nextClaim(db, server) };
    },
    ensureMayStart: () => {
      const { server, channel, parent } = caller;
      if (server === null)
        refuse('A campaign belongs to a channel, so do this in your server. The rest works from a DM.');
      for (const each of [channel, parent]) ensureMayTake(server, each);
      if (campaignsInServer(db, server).length >= LIMITS.campaignsPerServer) {
        refuse(`A server holds at most ${LIMITS.campaignsPerServer} campaigns. Make room with /campaign delete.`);
      }
      return server;
    },
  };
}
