import type { Day } from '../../calendar/calendar.js';
import type { Prospect } from '../../rules/houses.js';
import type { Campaign } from '../campaign.js';
import { ChangeBuilder } from '../change.js';
import type { Character } from '../character.js';
import { prospectsOf, reviewProspects } from './prospects.js';
import { hearthmateOf, membersAtHome, takesPart } from './standing.js';
/** A wedding, a birth or a death that a house's dice have rolled for a future day. */
export interface Pending {
  readonly character: Character;
  readonly of: Prospect;
  readonly day: Day;
}

/** Lists the houses' future events, soonest first, as the next advance would find them. */
export function pendingInHouses(campaign: Campaign): Pending[] {
  const builder = new ChangeBuilder(campaign);
  const members = membersAtHome(builder).filter(({ character }) => takesPart(builder, character));
  return members
    .flatMap((draft): Pending[] => {
      reviewProspects(draft);
      const { character } = draft;
      const prospects = prospectsOf(character);
      const isInTime = (day: Day): boolean =>
        builder.onDay(character.party, day, () => hearthmateOf(draft) !== undefined);
      return (['match', 'child', 'peril'] as const).flatMap((of) => {
        const day = prospects[of];
        return typeof day === 'number' && (of !== 'child' || isInTime(day)) ? { character, of, day } : [];
      });
    })
    .sort((a, b) => a.day - b.day);
}
