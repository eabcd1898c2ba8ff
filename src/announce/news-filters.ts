import type { Campaign } from '../campaign/campaign.js';
import { characterById } from '../campaign/cast.js';
import { isHouseDice } from '../campaign/event-types.js';
import type { Action, LifeEvent, News, PublicEvent } from '../campaign/events.js';
import { isCreatedByHouse } from '../campaign/houses/newcomers.js';
import { isDeath, isProofOfDeath } from '../views/news/events.js';

/** Every new character gets these events. If a house created them, we announce only their wedding or birth instead. */
const JOINING_EVENTS: readonly LifeEvent['type'][] = ['joined', 'scored', 'sealed', 'fated', 'married'];

/** Drops the rolls that houses make for weddings and births. It keeps one notice that the campaign is full, if any. */
export function withoutHouseDice(news: readonly News[]): readonly News[] {
  const joinDays = new Map(news.filter(({ event }) => event.type === 'drawn').map(({ id, event }) => [id, event.day]));
  const campaignFull = news.find(({ event }) => event.type === 'forgone' && event.why === 'limit');
  return news.filter((item) => {
    const { id, event } = item;
    if (isHouseDice(event)) return item === campaignFull;
    return !(joinDays.get(id) === event.day && JOINING_EVENTS.includes(event.type));
  });
}

/** Shortens each NPC's death to one line. The dice and the seal are still on the NPC's sheet and in their history. */
export function withShortNpcDeaths(campaign: Campaign, news: readonly News[]): News[] {
  return news.flatMap((item) => {
    const character = characterById(campaign, item.id);
    if (character?.kind !== 'npc') return item;
    if (isProofOfDeath(item)) return [];
    return isDeath(item) ? { ...item, isOfNewcomer: isCreatedByHouse(campaign, character) } : item;
  });
}

/** Drops one of the two events of each marriage. After /family birth, it also drops what the reply's title says. */
export function withoutRepeats({ type }: Action, news: readonly News<PublicEvent>[]): News<PublicEvent>[] {
  const couples = new Set<string>();
  return news.filter(({ name, event }) => {
    if (event.type === 'joined') return type !== 'birth' || event.age > 0 || event.working.length > 0;
    if (event.type !== 'linked') return true;
    couples.add(`${name}\n${event.name}`);
    return type !== 'birth' && !couples.has(`${event.name}\n${name}`);
  });
}
