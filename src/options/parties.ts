import type { Campaign, Clock, Party, World } from '../campaign/campaign.js';
import { ALL_CLOCKS, clockOf, clocksOf, findClock, MAIN_CLOCK } from '../campaign/time/clocks.js';
import { namesOf } from '../common/index.js';
import { suggest } from '../input/name-lookup.js';
import { lookupKey } from '../input/normalise.js';
import { freeText, type Option } from '../toolkit/options.js';
import type { Caller } from '../toolkit/request.js';

/** An option that names a party. With `orAll`, it also suggests All, for every clock at once. */
export function partyOption(description: string, orAll: boolean = false): Option<string> {
  return freeText(description, {
    suggest: async (typed, context) => {
      const names = namesOf(clocksOf(await context.campaign()));
      return suggest(typed, orAll ? [...names, 'All'] : names);
    },
  });
}

export const PARTY_OR_ALL = partyOption("The party, or all (default: this channel's, else the main clock)", true);
export const ONE_PARTY = partyOption("The party (default: this channel's, else the main clock)");

export function isInChannelOf(campaign: Campaign, caller: Caller): boolean {
  return (
    (campaign.channel !== null && [caller.channel, caller.parent].includes(campaign.channel)) ||
    partyOfChannel(campaign, caller) !== undefined
  );
}

export function partyOfChannel({ parties }: World, { channel, parent }: Caller): Party | undefined {
  const playingIn = (place: string | null): Party | undefined =>
    parties.find((party) => place !== null && party.channel === place);
  return playingIn(channel) ?? playingIn(parent);
}

export function chosenClock(world: World, caller: Caller, typed?: string): Clock {
  return typed === undefined ? (partyOfChannel(world, caller) ?? clockOf(world, MAIN_CLOCK)) : findClock(world, typed);
}

export function meansAllClocks(typed: string | undefined): boolean {
  return typed !== undefined && lookupKey(typed) === ALL_CLOCKS;
}

export function chosenClocks(world: World, caller: Caller, typed?: string): Clock[] {
  return meansAllClocks(typed) ? clocksOf(world) : [chosenClock(world, caller, typed)];
}
