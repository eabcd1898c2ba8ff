import { displayYearOn } from '../../calendar/format.js';
import type { World } from '../../campaign/campaign.js';
import type { ReminderFiring } from '../../campaign/change.js';
import { byKind, KINDS } from '../../campaign/character.js';
import type { Sheet } from '../../campaign/character-fields.js';
import { isSecretFact } from '../../campaign/event-types.js';
import type { News, PublicEvent } from '../../campaign/events.js';
import { groupByHouse } from '../../campaign/houses/members.js';
import { firstNameOf } from '../../campaign/houses/names.js';
import { pendingCheck } from '../../campaign/mortality/fate-checks.js';
import type { TableView } from '../../campaign/table-view.js';
import type { PublicReminderFiring } from '../../campaign/time/reminders.js';
import { formatNumber, groupBy, shortNameList } from '../../common/index.js';
import { BLANK, type Block, factLines, type Line, labelled, notes, section } from '../../reply.js';
import { ageChangesScores } from '../../rules/categories.js';
import { CATEGORY_KEYS } from '../../rules/ruleset.js';
import { fitsOnPhone, linesOnPhone } from '../plain-text.js';
import { datedNewsBlocks, isDeath, layOutNews } from './events.js';

// Sums up the news of a long advance, keeping what the players care about most. The full news is attached as a file.

/** Houses are shortened to leave up to this many lines, in total, for the players' characters and their families. */
const MIN_LINES_FOR_PLAYERS = 16;
const MAX_NAMES_PER_LINE = 6;
const MAX_HOUSES_NAMED = 40;
const MAX_NEW_CATEGORY_LINES = 8;
const MAX_NAMES_PER_CATEGORY = 30;
const FULL_HISTORY_HINT = '/time history lists every birth, wedding and death. /character history shows the dice.';

/** The ids of some characters, and of their parents, spouses and children among `sheets`. */
function withCloseRelatives(sheets: readonly Sheet[], ids: ReadonlySet<string>): Set<string> {
  const parents = new Set(sheets.filter(({ id }) => ids.has(id)).flatMap((each) => each.parents));
  const isNear = (each: Sheet): boolean =>
    parents.has(each.id) || [each.id, ...each.parents, ...each.spouses].some((id) => ids.has(id));
  return new Set(sheets.filter(isNear).map(({ id }) => id));
}

function withoutDice(item: News): News {
  return 'working' in item.event ? { ...item, event: { ...item.event, working: [] } } : item;
}

/** Picks the news that deserves a line of its own, the most important first. */
function mostImportantNews(sheets: readonly Sheet[], news: readonly News[]): News[] {
  const inNews = new Set(news.map(({ id }) => id));
  const played = sheets.filter(({ id, kind, death }) => kind !== 'npc' && (!death || inNews.has(id)));
  const players = new Set(played.map(({ id }) => id));
  const near = withCloseRelatives(sheets, players);
  const kin = withCloseRelatives(sheets, near);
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

/** Lays out an advance's news. The first few changes of age category get a line each, and the rest are grouped. */
export function briefNews(
  table: TableView,
  news: readonly News<PublicEvent>[],
  fired: readonly PublicReminderFiring[],
): Block[] {
  const { ruleset, sheets } = table;
  const aged = news.filter(({ event }) => event.type === 'aged' && !event.isChild);
  if (aged.length <= MAX_NEW_CATEGORY_LINES) return datedNewsBlocks(table, news, fired);
  const ranks = new Map(sheets.map(({ id, kind }) => [id, KINDS.indexOf(kind)]));
  const rest = new Set(
    aged.sort((a, b) => (ranks.get(a.id) ?? 0) - (ranks.get(b.id) ?? 0)).slice(MAX_NEW_CATEGORY_LINES),
  );
  const shared = CATEGORY_KEYS.map((key) => {
    const grown = [...rest].filter(({ event }) => event.type === 'aged' && event.to === key);
    return [`Also now ${ruleset.categories[key].name}`, shortNameList(grown, MAX_NAMES_PER_CATEGORY)] as const;
  });
  const kept = news.filter((item) => !rest.has(item));
  const note = ageChangesScores(ruleset) && '/character history shows how their scores changed.';
  return [...datedNewsBlocks(table, kept, fired), ...factLines(shared), ...notes(note)];
}

function checksSurvivedIn({ event }: News): number {
  if (event.type === 'survivedMore') return event.count;
  return event.type === 'checked' && event.survived ? 1 : 0;
}

function namesLine(label: string, names: readonly string[], max: number = MAX_NAMES_PER_LINE): Line[] {
  return factLines([[label, names.length > 0 && `${shortNameList(names, max)}.`]]);
}

function checksLines(sheets: readonly Sheet[], news: readonly News[]): Line[] {
  const survived = new Map<string, number>();
  for (const item of news) survived.set(item.id, (survived.get(item.id) ?? 0) + checksSurvivedIn(item));
  const survivors = sheets.filter(({ id, kind }) => kind !== 'npc' && survived.get(id));
  const counts = survivors.map(({ id, name }) => `${name} (${formatNumber(survived.get(id) ?? 0)})`);
  return namesLine('Fate checks survived', counts);
}

/** Names the dead who got no line of their own, except those whom a house created, who are counted in its summary. */
function alsoDiedLines(sheets: readonly Sheet[], untold: readonly News[]): Line[] {
  const ids = new Set(untold.filter((item) => isDeath(item) && !item.isOfNewcomer).map(({ id }) => id));
  const dead = sheets.filter(({ id }) => ids.has(id)).sort(byKind);
  const named = dead.map(({ name, death }) => `${name} at ${formatNumber(death?.age ?? 0)}`);
  return namesLine('Also died', named);
}

interface HouseSummary {
  readonly name: string;
  readonly counts: Line;
  readonly wedding: readonly Line[];
  readonly brief: string;
}

function summariseHouse({ calendar }: World, members: readonly Sheet[], news: readonly News[]): HouseSummary {
  const name = members[0]?.house?.name ?? '';
  const living = members.filter(({ death }) => !death);
  const hasEnded = !living.some(({ house }) => house?.isOfBlood);
  const [born, died] = [news.filter(({ event }) => event.type === 'born'), news.filter(isDeath)];
  const state = hasEnded ? 'ended' : `${formatNumber(living.length)} living`;
  const weddings = news
    .toSorted((a, b) => a.event.day - b.event.day)
    .flatMap(({ name: who, event }) => {
      if (event.type !== 'married') return [];
      return `${who} married ${firstNameOf(event) ?? event.name} in ${displayYearOn(calendar, event.day)}.`;
    });
  return {
    name,
    counts: labelled(name, `${formatNumber(born.length)} born, ${formatNumber(died.length)} died, ${state}`),
    wedding: weddings.slice(-1),
    brief: `${name} ${hasEnded ? '(ended)' : formatNumber(living.length)}`,
  };
}

/** The houses that have news, in ever shorter forms: two lines each, one line each, and all in one line. */
function houseSummaries(world: World, sheets: readonly Sheet[], news: readonly News[]): Block[][] {
  const newsOf = groupBy(news, ({ id }) => id);
  const newsAbout = (members: readonly Sheet[]): News[] => members.flatMap(({ id }) => newsOf.get(id) ?? []);
  const houses = [...groupByHouse(sheets).values()]
    .filter((members) => newsAbout(members).length > 0)
    .map((members) => summariseHouse(world, members, newsAbout(members)))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  const briefs = houses.map(({ brief }) => brief);
  return [
    houses.flatMap(({ counts, wedding }) => [counts, ...wedding]),
    houses.map(({ counts }) => counts),
    namesLine('Living members', briefs, MAX_HOUSES_NAMED),
  ].map((lines) => section('The houses', lines));
}

/**
 * Fits the news into about `lines` lines on a phone: the players' characters and their families, then the houses, then
 * everyone else. Every reminder is kept. It mentions only the characters in `news`, so public news gives a public
 * digest.
 */
export function digestOf(
  world: World,
  sheets: readonly Sheet[],
  news: readonly News[],
  fired: readonly ReminderFiring[],
  lines: number,
  alreadyTold: readonly News[] = [],
): Block[] {
  const summaries = houseSummaries(world, sheets, news);
  const headlines = mostImportantNews(sheets, news).filter((item) => !alreadyTold.includes(item));
  const leadOf = (count: number): Block[] =>
    layOutNews(world, headlines.slice(0, count).map(withoutDice), fired, { alwaysDated: true });
  const restOf = (count: number): Block[] => {
    const told = new Set([...alreadyTold, ...headlines.slice(0, count)]);
    const untold = news.filter((item) => !told.has(item));
    return [...alsoDiedLines(sheets, untold), { note: FULL_HISTORY_HINT }];
  };
  const checks = checksLines(sheets, news);
  const spareLines = lines - linesOnPhone([...checks, ...restOf(0)]);
  const wanted = Math.min(MIN_LINES_FOR_PLAYERS, linesOnPhone(leadOf(MIN_LINES_FOR_PLAYERS)));
  const houses = summaries.find((blocks) => fitsOnPhone(blocks, spareLines - wanted)) ?? summaries.at(-1) ?? [];
  const linesForLead = spareLines - linesOnPhone(houses);
  let count = 0;
  while (count < headlines.length && fitsOnPhone(leadOf(count + 1), linesForLead)) count++;
  return [...leadOf(count), ...checks, ...houses, BLANK, ...restOf(count)];
}
