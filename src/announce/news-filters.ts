import type { Campaign } from '../campaign/campaign.js';
import { characterById } from '../campaign/cast.js';
import { isHouseDice } from '../campaign/event-types.js';
import type { Action, LifeEvent, News, PublicEvent } from '../campaign/events.js';
import { isCreatedByHouse } from '../campaign/houses/newcomers.js';
import { isDeath, isProofOfDeath } from '../views/news/events.js';

/** Every new character gets these events. For one whom a house creates, only the wedding or the birth is announced. */
const JOINING_EVENTS: readonly LifeEvent['type'][] = ['joined', 'scored', 'sealed', 'fated', 'married'];

/** Leaves a house's dice out of the news. If the campaign is too full for a birth, that is said once. */
export function withoutHouseDice(news: readonly News[]): readonly News[] {
  const joinDays = new Map(news.filter(({ event }) => event.type === 'drawn').map(({ id, event }) => [id, event.day]));
  const campaignFull = news.find(({ event }) => event.type === 'forgone' && event.why === 'limit');
  return news.filter((item) => {
    const { id, event } = item;
    if (isHouseDice(event)) return item === campaignFull;
    return !(joinDays.get(id) === event.day && JOINING_EVENTS.includes(event.type));
  });
}

/** Shortens each NPC's death to one line. Its dice and its seal can be found on their sheet and in their history. */
export function withShortNpcDeaths(campaign: Campaign, news: readonly News[]): News[] {
  return news.flatMap((item) => {
    const character = characterById(campaign, item.id);
    if (character?.kind !== 'npc') return item;
    if (isProofOfDeath(item)) return [];
    return isDeath(item) ? { ...item, isOfNewcomer: isCreatedByHouse(campaign, character) } : item;
  });
}

/** A marriage is recorded on both spouses, so this drops one of the two. It also drops what a birth's title says. */
export function withoutRepeats({ type }: Action, news: readonly News<PublicEvent>[]): News<PublicEvent>[] {
  const couples = new Set<string>();
  return news.filter(({ name, event }) => {
    if (event.type === 'joined') return type !== 'birth' || event.age > 0 || event.working.length > 0;
    if (event.type !== 'linked') return true;
    couples.add(`${name}\n${event.name}`);
    return type !== 'birth' && !couples.has(`${event.name}\n${name}`);
  });
}
