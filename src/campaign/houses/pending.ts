import type { Day } from '../../calendar/calendar.js';
import type { PendingEventKind } from '../../rules/houses.js';
import type { Campaign } from '../campaign.js';
import { ChangeBuilder } from '../change.js';
import type { Character } from '../character.js';
import { pendingOf, reviewPending } from './prospects.js';
import { heirSpouseOf, membersAtHome, takesPart } from './standing.js';
/** A wedding, a birth or a death that a house's dice have rolled for a future day. */
export interface HouseEvent {
  readonly character: Character;
  readonly of: PendingEventKind;
  readonly day: Day;
}

/** Lists the houses' future events, soonest first, as the next advance would find them. */
export function pendingInHouses(campaign: Campaign): HouseEvent[] {
  const builder = new ChangeBuilder(campaign);
  const members = membersAtHome(builder).filter(({ character }) => takesPart(builder, character));
  return members
    .flatMap((draft): HouseEvent[] => {
      reviewPending(draft);
      const { character } = draft;
      const prospects = pendingOf(character);
      const isInTime = (day: Day): boolean =>
        builder.onDay(character.party, day, () => heirSpouseOf(draft) !== undefined);
      return (['match', 'child', 'peril'] as const).flatMap((of) => {
        const day = prospects[of];
        return typeof day === 'number' && (of !== 'child' || isInTime(day)) ? { character, of, day } : [];
      });
    })
    .sort((a, b) => a.day - b.day);
}
