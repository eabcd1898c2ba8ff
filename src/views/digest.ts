import type { World } from '../campaign/campaign.js';
import { byKind } from '../campaign/character.js';
import { isSecretFact } from '../campaign/event-types.js';
import type { News } from '../campaign/events.js';
import { pendingCheck } from '../campaign/mortality/fate-checks.js';
import type { Firing } from '../campaign/reminders.js';
import type { Sheet } from '../campaign/table-view.js';
import { formatNumber, someNames } from '../format.js';
import { BLANK, type Block, factLines, type Line } from '../reply.js';
import { isDeath, layOut } from './events.js';
import { houseSummaries } from './houses.js';
import { fitsOnPhone, linesOnPhone } from './phone.js';

// The news of a long advance, cut to what the players care about. The whole of it goes with the post as a file.

/** The lines that the players' characters and their kin may always have, however many houses there are. */
const LEAST_LINES_FOR_LEAD = 16;
const MOST_OTHERS_NAMED = 6;

/** The ids of some characters, and of their parents, spouses and children among `sheets`. */
function withNearKin(sheets: readonly Sheet[], ids: ReadonlySet<string>): Set<string> {
  const parents = new Set(sheets.filter(({ id }) => ids.has(id)).flatMap((each) => each.parents));
  const isNear = (each: Sheet): boolean =>
    parents.has(each.id) || [each.id, ...each.parents, ...each.spouses].some((id) => ids.has(id));
  return new Set(sheets.filter(isNear).map(({ id }) => id));
}

function withoutDice(item: News): News {
  return 'working' in item.event ? { ...item, event: { ...item.event, working: [] } } : item;
}

/** The news that may have a line of its own, the most pressing first. */
function headlinesIn(sheets: readonly Sheet[], news: readonly News[]): News[] {
  const inNews = new Set(news.map(({ id }) => id));
  const played = sheets.filter(({ id, kind, death }) => kind !== 'npc' && (!death || inNews.has(id)));
  const players = new Set(played.map(({ id }) => id));
  const near = withNearKin(sheets, players);
  const kin = withNearKin(sheets, near);
  const nextChecks = new Map(played.map((sheet) => [sheet.id, pendingCheck(sheet)?.due]));
  const isOfFamily = (item: News): boolean => isDeath(item) || ['born', 'married'].includes(item.event.type);
  const ranks: ((item: News) => boolean)[] = [
    (item) => isSecretFact(item.event) || (players.has(item.id) && isDeath(item)),
    ({ id, event }) => event.type === 'scheduled' && event.due === nextChecks.get(id),
    (item) => near.has(item.id) && isOfFamily(item),
    ({ id, event }) => players.has(id) && event.type === 'aged',
    (item) => kin.has(item.id) && isOfFamily(item),
  ];
  return [...new Set(ranks.flatMap((fits) => news.filter(fits)))];
}

function checksSurvivedIn({ event }: News): number {
  if (event.type === 'survivedMore') return event.count;
  return event.type === 'checked' && event.survived ? 1 : 0;
}

function checksLines(sheets: readonly Sheet[], news: readonly News[]): Line[] {
  const survived = new Map<string, number>();
  for (const item of news) survived.set(item.id, (survived.get(item.id) ?? 0) + checksSurvivedIn(item));
  const counts = sheets
    .filter(({ id, kind }) => kind !== 'npc' && survived.get(id))
    .map(({ id, name }) => ({ name: `${name} (${formatNumber(survived.get(id) ?? 0)})` }));
  return factLines([['Fate checks survived', counts.length > 0 && `${someNames(counts, MOST_OTHERS_NAMED)}.`]]);
}

/** The deaths that have no line of their own. Those whom a house's dice brought in are only counted with their house. */
function otherDeathsLines(sheets: readonly Sheet[], untold: readonly News[]): Line[] {
  const ids = new Set(untold.filter((item) => isDeath(item) && !item.isOfNewcomer).map(({ id }) => id));
  const dead = sheets.filter(({ id }) => ids.has(id)).sort(byKind);
  const named = dead.map(({ name, death }) => ({ name: `${name} at ${formatNumber(death?.age ?? 0)}` }));
  return factLines([['Also died', named.length > 0 && `${someNames(named, MOST_OTHERS_NAMED)}.`]]);
}

/**
 * The players' characters and their kin, then the houses, then everyone else, in about so many lines of a phone. Every
 * reminder is kept. It tells of nobody but those in `news`, so it is as public as that is.
 */
export function digestOf(
  world: World,
  sheets: readonly Sheet[],
  news: readonly News[],
  fired: readonly Firing[],
  lines: number,
): Block[] {
  const summaries = houseSummaries(world, sheets, news);
  const headlines = headlinesIn(sheets, news);
  const leadOf = (count: number): Block[] =>
    layOut(world, headlines.slice(0, count).map(withoutDice), fired, { alwaysDated: true });
  const restOf = (count: number): Block[] => {
    const told = new Set(headlines.slice(0, count));
    return [
      ...otherDeathsLines(
        sheets,
        news.filter((item) => !told.has(item)),
      ),
      { note: '/time history has each birth, wedding and death, and /character history every die.' },
    ];
  };
  const checks = checksLines(sheets, news);
  const room = lines - linesOnPhone([...checks, ...restOf(0)]);
  const wanted = Math.min(LEAST_LINES_FOR_LEAD, linesOnPhone(leadOf(LEAST_LINES_FOR_LEAD)));
  const houses = summaries.find((blocks) => fitsOnPhone(blocks, room - wanted)) ?? summaries.at(-1) ?? [];
  const roomForLead = room - linesOnPhone(houses);
  let count = 0;
  while (count < headlines.length && fitsOnPhone(leadOf(count + 1), roomForLead)) count++;
  return [...leadOf(count), ...checks, ...houses, BLANK, ...restOf(count)];
}
