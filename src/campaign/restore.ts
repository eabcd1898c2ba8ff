import type { Campaign, Party } from './campaign.js';
import type { Action } from './events.js';

/** Says which names and channels other campaigns in the server are using. */
interface NameAndChannelLookup {
  isNameTaken(server: string, name: string, except?: number): boolean;
  mayTake(server: string, channel: string): boolean;
}

/** The campaign after an undo, with a sentence for each thing that could not be restored. */
interface RestoredCampaign {
  readonly campaign: Campaign;
  readonly obstacles: readonly string[];
}

/** Restores an earlier campaign, except for GMs who have left and for names or channels that are now taken. */
export function restoreCampaignForUndo(
  now: Campaign,
  earlier: Campaign,
  action: Action,
  others: NameAndChannelLookup,
): RestoredCampaign {
  const { id, server, name, channel, claim, gms } = now;
  let campaign = earlier;
  const obstacles: string[] = [];

  if (earlier.name !== name && others.isNameTaken(server, earlier.name, id)) {
    campaign = { ...campaign, name };
    obstacles.push(`The name stays ${name}, because another campaign is now called ${earlier.name}.`);
  }
  if (earlier.channel !== channel && earlier.channel !== null && !others.mayTake(server, earlier.channel)) {
    campaign = { ...campaign, channel, claim };
    obstacles.push('The channel stays as it is, because another campaign now has the old one.');
  }
  const hasLostChannel = (party: Party): boolean =>
    party.channel !== null &&
    !now.parties.some((other) => other.channel === party.channel) &&
    !others.mayTake(server, party.channel);
  if (earlier.parties.some(hasLostChannel)) {
    const parties = earlier.parties.map((party) => (hasLostChannel(party) ? { ...party, channel: null } : party));
    campaign = { ...campaign, parties };
    obstacles.push('A party is left without its channel, because another campaign now has it.');
  }
  const isChangeOfGms = action.type === 'appointGm' || action.type === 'removeGm';
  if (earlier.gms.length === 0 || (isChangeOfGms && earlier.gms.join() === gms.join())) {
    campaign = { ...campaign, gms };
    obstacles.push('The GMs stay as they are, because one whom it concerned has left the campaign.');
  }
  return { campaign, obstacles };
}
