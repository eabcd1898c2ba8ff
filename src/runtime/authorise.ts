import { type Campaign, isGm } from '../campaign/campaign.js';
import { refuse } from '../common/index.js';
import { isInChannelOf } from '../options/parties.js';
import type { Access, Caller, CommandRequest } from '../toolkit/request.js';

/** Whether we need to check with Discord that the caller is still in the campaign's server. */
async function needsMemberCheck(request: CommandRequest, campaign: Campaign, access: Access): Promise<boolean> {
  const { caller, isBotGone } = request;
  // Someone who types in the server must be a member. Someone who types in a DM may have left or been banned.
  if (caller.server !== null || access === 'anyoneStored') return false;
  return !(access === 'mayDelete' && isGm(campaign, caller.user) && (await isBotGone(campaign.server)));
}

/** Whether the caller is a player or is typing in a campaign channel, which is our only proof that they can see it. */
function isParticipant(campaign: Campaign, caller: Caller): boolean {
  return (
    caller.frontEnd.isTrusted ||
    isInChannelOf(campaign, caller) ||
    campaign.characters.some(({ player, hidden }) => player === caller.user && !hidden)
  );
}

/** Refuses a caller who lacks access. It runs before any command, button or autocomplete is given a campaign. */
export async function authorise(request: CommandRequest, campaign: Campaign, access: Access): Promise<void> {
  const { caller, hasLeft } = request;
  if ((await needsMemberCheck(request, campaign, access)) && (await hasLeft(campaign.server, caller.user))) {
    refuse("You are no longer in that campaign's server. Only /campaign leave still works.");
  }
  if (isGm(campaign, caller.user)) return;
  if (access === 'gm') refuse(`Only a GM of ${campaign.name} can do that.`);
  const allowsManagers = access === 'gmOrManager' || access === 'mayDelete';
  if (allowsManagers && !(caller.managesServer && caller.server === campaign.server)) {
    refuse(`Only a GM of ${campaign.name} can do that. Once it has none, so can someone with Manage Server.`);
  }
  if (access !== 'anyoneStored' && !allowsManagers && !isParticipant(campaign, caller)) {
    refuse(
      `Type that in the channel where ${campaign.name} is played. Once you have a character there, it works from anywhere.`,
    );
  }
}
