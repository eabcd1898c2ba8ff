import type { Campaign } from '../campaign/campaign.js';
import { characterById } from '../campaign/cast.js';
import { isHouseDice } from '../campaign/event-types.js';
import type { LifeEvent, News } from '../campaign/events.js';
import { isBroughtByHouse } from '../campaign/houses/newcomers.js';
import { isDeath } from '../views/events.js';

/** What a history records of anyone who enters play. Of a house's newcomer, the wedding or the birth is news enough. */
const OF_ENTRY: readonly LifeEvent['type'][] = ['joined', 'scored', 'sealed', 'fated', 'married'];

/** The news without a house's dice, which stay in the histories. That a house lacks room is told once. */
export function withoutHouseDice(news: readonly News[]): readonly News[] {
  const entries = new Map(news.filter(({ event }) => event.type === 'drawn').map(({ id, event }) => [id, event.day]));
  const lackOfRoom = news.find(({ event }) => event.type === 'forgone' && event.why === 'limit');
  return news.filter((item) => {
    const { id, event } = item;
    if (isHouseDice(event)) return item === lackOfRoom;
    return !(entries.get(id) === event.day && OF_ENTRY.includes(event.type));
  });
}

/** As time passes an NPC's death is one line. Its dice and its seal are on their sheet and in their history. */
export function withShortNpcDeaths(campaign: Campaign, news: readonly News[]): News[] {
  return news.flatMap((told) => {
    const { id, event } = told;
    const character = characterById(campaign, id);
    if (character?.kind !== 'npc') return told;
    const item = isDeath(told) ? { ...told, isOfNewcomer: isBroughtByHouse(campaign, character) } : told;
    if (event.type === 'diedOfAge') return { ...item, event: { ...event, lineIfRaised: undefined } };
    const isProof =
      event.type === 'opened' || event.type === 'altered' || (event.type === 'checked' && !event.survived);
    return isProof ? [] : item;
  });
}
