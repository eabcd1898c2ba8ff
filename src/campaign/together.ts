import { type Advance, catchUp, charactersBlocking } from './advance.js';
import type { Campaign } from './campaign.js';
import { type Change, ChangeBuilder } from './change.js';
import { MAIN_CLOCK, withEntry } from './clocks.js';

/**
 * Turns `together` on or off. Turning it on stops the parties' own running clocks, since they then follow the main
 * clock.
 */
export function settingsWithTogether(campaign: Campaign, together: boolean): Pick<Campaign, 'together' | 'running'> {
  const { running } = campaign;
  return { together, running: together ? withEntry({}, MAIN_CLOCK, running[MAIN_CLOCK]) : running };
}

export function isLeftBehind(campaign: Campaign, clock: string): boolean {
  const party = campaign.parties.find(({ id }) => id === clock);
  return party !== undefined && party.today < campaign.today && charactersBlocking(campaign, clock).length === 0;
}

/** Advances the parties that a change has left behind the main clock, unless the GM put them there on purpose. */
export function catchUpAfter(before: Campaign, { campaign, action }: Change): Advance | undefined {
  if (!campaign.together || action.type === 'back' || action.type === 'addParty') return undefined;
  const freed = campaign.parties.filter(({ id }) => isLeftBehind(campaign, id) && !isLeftBehind(before, id));
  const builder = new ChangeBuilder(campaign);
  const moves = catchUp(builder, freed, 'catchingUp');
  return moves.length > 0 ? { ...builder.finish(action, false), moves } : undefined;
}

export function withCatchUp(change: Change, { campaign, news, fired, moves }: Advance): Change {
  const concerned = new Set(change.news.map(({ id }) => id));
  const caughtUp = campaign.characters
    .filter(({ id, party }) => !concerned.has(id) && moves.some(({ clock }) => clock === party))
    .map(({ id }) => id);
  return { ...change, campaign, news: [...change.news, ...news], fired: [...change.fired, ...fired], caughtUp };
}
