import type { Campaign } from '../campaign/campaign.js';
import { findClock } from '../campaign/time/clocks.js';
import { withNewParty } from '../campaign/time/parties.js';
import { compact, FieldRefusal, groupBy, isAccepted, Refusal } from '../common/index.js';
import { lookupKey } from '../input/normalise.js';
import type { Cells } from './columns.js';
import type { RosterEntry } from './entries.js';
import type { RowErrors } from './row-errors.js';

/**
 * Adds the parties that rows name and the campaign lacks. Every party is public, so one that only hidden characters
 * name is not added. Their rows are returned in `partyBecomesTag`, and get the party's name as a tag instead.
 */
export function addMissingParties(
  before: Campaign,
  entries: readonly RosterEntry[],
  errors: RowErrors,
): { campaign: Campaign; partyBecomesTag: Set<RosterEntry> } {
  let campaign = before;
  const partyBecomesTag = new Set<RosterEntry>();
  const named = entries.filter(({ cells }) => cells.party !== undefined);
  for (const members of groupBy(named, ({ cells }) => lookupKey(cells.party ?? '')).values()) {
    if (isAccepted(() => findClock(before, members[0]?.cells.party ?? ''))) continue;
    const name = members.find(({ hidden }) => !hidden)?.cells.party;
    try {
      if (name === undefined) for (const member of members) partyBecomesTag.add(member);
      else [campaign] = withNewParty(campaign, { name, today: campaign.today, channel: null, claim: 0 });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const cause = error instanceof FieldRefusal ? error.problem : error.message;
      const refusal = new FieldRefusal('party', `${cause} Or keep that column as tags, with columns:.`);
      for (const member of members) errors.add(member, refusal);
    }
  }
  return { campaign, partyBecomesTag };
}

export function withPartyAsTag({ cells: { party, ...cells }, old }: RosterEntry): Cells {
  return { ...cells, tags: compact([cells.tags ?? old?.tags.join(', '), party]).join(', ') };
}
