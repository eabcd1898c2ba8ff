import type { UserId } from '../campaign/character.js';
import { formatList, groupBy, LIMITS, namesOf, refuse, refuseField, truncate } from '../common/index.js';
import { lookupKey, quoted, validateName } from '../input/normalise.js';
import { loadGms, loadWorld } from '../store/campaigns.js';
import type { Database } from '../store/database.js';
import {
  type CampaignListing,
  campaignInChannel,
  campaignsInServer,
  campaignsOfUser,
  campaignsStoringUser,
  chosenCampaign,
  countCampaignsFoundedBy,
  latestChoiceIn,
  nextChannelClaim,
} from '../store/listings.js';
import type { CampaignDirectory } from '../toolkit/context.js';
import type { Question } from '../toolkit/outcome.js';
import type { Caller, CommandRequest } from '../toolkit/request.js';

function campaignOfChannel(db: Database, { server, channel, parent }: Caller): number | undefined {
  return campaignInChannel(db, server, channel) ?? campaignInChannel(db, server, parent);
}

/** Appends the id to the names of campaigns that share a name, which can happen across servers. */
function numberDuplicateNames(listings: readonly CampaignListing[]): CampaignListing[] {
  const byName = groupBy(listings, ({ name }) => lookupKey(name));
  const isUnique = ({ name }: CampaignListing): boolean => byName.get(lookupKey(name))?.length === 1;
  return listings.map((each) => (isUnique(each) ? each : { ...each, name: `${each.name} #${each.id}` }));
}

function candidatesFor(db: Database, { user, server }: Caller): CampaignListing[] {
  return server === null ? campaignsOfUser(db, user) : campaignsInServer(db, server);
}

/** Finds the campaign that the caller means: the channel's, or else their choice, or else the only candidate. */
export function locateCampaign(db: Database, caller: Caller): number | undefined {
  const found = campaignOfChannel(db, caller) ?? chosenCampaign(db, caller.user, caller.server);
  if (found !== undefined) return found;
  // The terminal has no channels, so a user who has not chosen a campaign gets the one that anyone chose last.
  const shared = caller.server !== null && !caller.frontEnd.hasChannels ? latestChoiceIn(db, caller.server) : undefined;
  if (shared !== undefined) return shared;
  const candidates = candidatesFor(db, caller);
  return candidates.length === 1 ? candidates[0]?.id : undefined;
}

export function refuseNoCampaign(db: Database, caller: Caller): never {
  const names = namesOf(numberDuplicateNames(candidatesFor(db, caller)));
  if (names.length > 1)
    refuse(`Which campaign: ${truncate(formatList(names, 'or'), 1500)}? Choose one with /campaign use.`);
  return refuse(
    caller.server === null
      ? 'You are in no campaign yet. Start one in a server with /campaign start, or pick one there with /campaign use.'
      : 'There is no campaign here yet. Start one with /campaign start.',
  );
}

function isNameTaken(db: Database, server: string, name: string, except?: number): boolean {
  return campaignsInServer(db, server).some(
    (other) => other.id !== except && lookupKey(other.name) === lookupKey(name),
  );
}

export function ensureNameFree(db: Database, server: string, name: string, except?: number): void {
  if (isNameTaken(db, server, validateName(name), except)) {
    refuseField('name', `There is already a campaign called ${quoted(name)} here. Choose another name.`);
  }
}

function mayTakeOverChannel(db: Database, user: UserId, server: string, channel: string | null): boolean {
  const occupant = campaignInChannel(db, server, channel);
  return occupant === undefined || loadGms(db, occupant).includes(user);
}

/** Refuses if any of the channels has a campaign that the user is not a GM of. For a thread, pass its parent too. */
function ensureMayTakeOverChannels(db: Database, user: UserId, server: string, channels: (string | null)[]): void {
  if (!channels.every((channel) => mayTakeOverChannel(db, user, server, channel)))
    refuse('That channel already has a campaign, and only its GM can put another there. Use a different channel.');
}

/** Refuses a caller who may not start a campaign here, and returns the id of the server. */
export function ensureMayStart(db: Database, caller: Caller): string {
  const { user, server } = caller;
  if (server === null) refuse('A campaign belongs to a channel, so do this in your server. The rest works from a DM.');
  ensureMayTakeOverChannels(db, user, server, [caller.channel, caller.parent]);
  if (campaignsInServer(db, server).length >= LIMITS.campaignsPerServer) {
    refuse(`A server holds at most ${LIMITS.campaignsPerServer} campaigns. Make room with /campaign delete.`);
  }
  const isExempt = caller.managesServer || caller.frontEnd.isTrusted;
  if (!isExempt && countCampaignsFoundedBy(db, server, user) >= LIMITS.campaignsPerFounder) {
    refuse(
      `Without Manage Server, you may start ${LIMITS.campaignsPerFounder} campaigns in a server. Make room with /campaign delete.`,
    );
  }
  return server;
}

export function createDirectory(
  db: Database,
  { caller, channels, isForum }: CommandRequest,
  confirm: (question: Question) => void,
): CampaignDirectory {
  const { user, server } = caller;
  const confirmTakeover = (channel: string | null, claimant?: number): void => {
    const occupant = campaignInChannel(db, server, channel);
    const { name } = (occupant !== undefined && occupant !== claimant && loadWorld(db, occupant)) || {};
    if (name === undefined) return;
    confirm({
      title: `Take the channel from ${name}?`,
      text: `${name} is played in that channel. It is kept, but commands typed there will use the new campaign. Its news is still posted there until you give it another channel, with /campaign edit or /party edit. To keep both in play, use another channel.`,
      label: 'Take it over',
      stakes: occupant,
    });
  };
  const isHere = (listing: CampaignListing): boolean => listing.server === (server ?? listing.server);
  return {
    candidates: () => numberDuplicateNames(candidatesFor(db, caller)),
    joinedByCaller: () =>
      campaignsOfUser(db, user)
        .filter(isHere)
        .map(({ id }) => id),
    withCallerData: () =>
      numberDuplicateNames(server === null ? campaignsStoringUser(db, user) : campaignsInServer(db, server)),
    campaignInThisChannel: () => campaignOfChannel(db, caller),
    isNameTaken: (where, name, except) => isNameTaken(db, where, name, except),
    mayTake: (where, channel) => mayTakeOverChannel(db, user, where, channel),
    claimChannel: ({ id }, channel) => {
      if (server === null || !caller.frontEnd.hasChannels)
        refuse("A channel can be chosen only in the campaign's Discord server.");
      const { parent = null, callerMayPost = true, botMissingPermissions: missing = [] } = channels?.[channel] ?? {};
      if (!callerMayPost)
        refuseField('channel', 'You may not write in that channel, so the bot will not post there for you.');
      if (missing.length > 0) refuseField('channel', `The bot cannot post there. It needs ${formatList(missing)}.`);
      ensureMayTakeOverChannels(db, user, server, [channel, parent]);
      confirmTakeover(channel, id);
      return { channel, claim: nextChannelClaim(db, server) };
    },
    locationForNewCampaign: async () => {
      const place = {
        server: ensureMayStart(db, caller),
        // A campaign started in a thread uses the parent channel, unless that is a forum, which takes no messages.
        channel: caller.parent === null || (await isForum(caller.parent)) ? caller.channel : caller.parent,
      };
      confirmTakeover(place.channel);
      return place;
    },
  };
}
