import type { Campaign } from '../campaign/campaign.js';
import type { CampaignListing } from '../store/listings.js';

/** What a command may know of campaigns that it has not been given: their names and places. */
export interface Directory {
  /** The campaigns that the caller could mean. */
  candidates(): CampaignListing[];
  /** The campaigns among those in which the caller is a GM or a player. */
  joinedByCaller(): number[];
  /** The campaigns that have the caller's id, though they may no longer play there. */
  storingCaller(): CampaignListing[];
  /** The campaign of the channel where the caller is. */
  ofChannel(): number | undefined;
  isNameTaken(server: string, name: string, except?: number): boolean;
  /** Whether a channel is free, or has a campaign that the caller is a GM of. */
  mayTake(server: string, channel: string): boolean;
  /**
   * The fields that make a channel a campaign's or a party's own. It refuses if the caller may not take the channel, and
   * asks if another of their campaigns has it.
   */
  claimChannel(campaign: Pick<Campaign, 'id'>, channel: string): Pick<Campaign, 'channel' | 'claim'>;
  /** Where a campaign started by the caller would be. It refuses if they may not start one. */
  placeForNewCampaign(): Promise<Pick<Campaign, 'server' | 'channel'>>;
}
