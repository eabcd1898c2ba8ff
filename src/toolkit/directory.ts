import type { Campaign } from '../campaign/campaign.js';
import type { CampaignListing } from '../store/listings.js';

/** Lets a command look up the names and channels of campaigns without loading them. */
export interface Directory {
  /** Lists the campaigns that the caller could mean: the server's, or in a DM their own. */
  candidates(): CampaignListing[];
  /** Lists the ids of the candidates in which the caller is a GM or a player. */
  joinedByCaller(): number[];
  /** Lists the campaigns that may hold the caller's user id, even if they no longer play there. */
  withCallerData(): CampaignListing[];
  /** Returns the id of the campaign in the caller's channel. */
  campaignInThisChannel(): number | undefined;
  isNameTaken(server: string, name: string, except?: number): boolean;
  /** Whether a channel is free, or has a campaign that the caller is a GM of. */
  mayTake(server: string, channel: string): boolean;
  /**
   * Returns the fields that assign a channel to a campaign or party. It refuses if the caller may not take the channel,
   * and asks for confirmation if another of their campaigns has it.
   */
  claimChannel(campaign: Pick<Campaign, 'id'>, channel: string): Pick<Campaign, 'channel' | 'claim'>;
  /** Returns where the caller's new campaign would be. It refuses if they may not start one. */
  locationForNewCampaign(): Promise<Pick<Campaign, 'server' | 'channel'>>;
}
