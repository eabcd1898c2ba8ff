import type { UserId } from '../campaign/character.js';
import { clipped, listed } from '../format.js';
import { keyOf } from '../input/normalise.js';
import { refuse } from '../refusal.js';
import type { Database } from '../store/database.js';
import {
  campaignInChannel,
  campaignsInServer,
  campaignsOfUser,
  chosenCampaign,
  type Listing,
  latestChoiceIn,
} from '../store/directory.js';

export interface Caller {
  readonly user: UserId;
  /** Null in a DM. The terminal is a server of its own. */
  readonly server: string | null;
  /** Null in the terminal. */
  readonly channel: string | null;
  /** For a thread, the channel that it is in. */
  readonly parent: string | null;
  readonly managesServer: boolean;
}

export function campaignOfChannel(db: Database, { server, channel, parent }: Caller): number | undefined {
  const inChannel = (id: string | null): number | undefined =>
    server && id ? campaignInChannel(db, server, id) : undefined;
  return inChannel(channel) ?? inChannel(parent);
}

/** The campaigns that the caller could mean. Namesakes from different servers are told apart by number. */
export function candidatesFor(db: Database, { user, server }: Caller): Listing[] {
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
  const shared = caller.server !== null && caller.channel === null ? latestChoiceIn(db, caller.server) : undefined;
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
