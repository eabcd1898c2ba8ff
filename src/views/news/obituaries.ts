import type { Day } from '../../calendar/calendar.js';
import { formatCalendarDate, formatDate } from '../../calendar/format.js';
import { byKind, type Death, isNpc } from '../../campaign/character.js';
import type { VisibleSheet } from '../../campaign/character-fields.js';
import { lastAliveIn } from '../../campaign/characters/milestones.js';
import { type News, type PublicEvent, rollStepsOf } from '../../campaign/events.js';
import { childrenOf, relativesOf } from '../../campaign/family/links.js';
import { birthDateOf, byBirth } from '../../campaign/lifetime.js';
import type { TableView } from '../../campaign/table-view.js';
import { compact, formatNumber, groupBy, pluralise, shortNameList } from '../../common/index.js';
import { BLANK, type Block, bold, type Line } from '../../reply.js';
import { rollBlocks } from '../roll-steps.js';
import { isDeath, isProofOfDeath, newsItemBlocks } from './events.js';

const MAX_OBITUARIES = 5;
/** With more deaths than this, fates and failed checks go in the ordinary news, which can be shortened, instead. */
const MAX_OBITUARIES_WITH_FATES = 2;
const MAX_SURVIVORS = 3;

function survivorsLine(table: TableView, dead: VisibleSheet, day: Day): Line | undefined {
  const offspringOf = (parents: readonly VisibleSheet[]): VisibleSheet[] =>
    [...new Set(parents.flatMap((parent) => childrenOf(table.sheets, parent)))].filter((each) => each !== dead);
  const children = offspringOf([dead]);
  const parents = relativesOf(table.sheets, dead, 'parents');
  const kin = [
    ['spouse', 'spouses', relativesOf(table.sheets, dead, 'spouses')],
    ['child', 'children', children],
    ['grandchild', 'grandchildren', offspringOf(children)],
    ['parent', 'parents', parents],
    ['sibling', 'siblings', offspringOf(parents)],
  ] as const;
  const groups = kin.flatMap(([one, many, all]) => {
    const living = all.filter(
      (each) => lastAliveIn(table, each, { first: day, last: day }) !== undefined && each.death?.day !== day,
    );
    const names = shortNameList(living.sort(byBirth(table.calendar)), MAX_SURVIVORS);
    return living.length > 0 ? `their ${living.length > 1 ? many : one} ${names}` : [];
  });
  return groups.length > 0 ? `Survived by ${groups.slice(0, 2).join(', and ')}.` : undefined;
}

function obituary(table: TableView, sheet: VisibleSheet, news: readonly News<PublicEvent>[]): Block[] {
  const { calendar } = table;
  const { name, magicYears, kind } = sheet;
  const { day, age, cause, ofAge } = sheet.death as Death;
  const dates = `${formatCalendarDate(calendar, birthDateOf(sheet))} – ${formatDate(calendar, day)}`;
  const how = ofAge ? `of old age at ${formatNumber(age)}` : `at ${formatNumber(age)}${cause && ` (${cause})`}`;
  const magic = ` Magic had ${magicYears > 0 ? 'added' : 'taken off'} ${pluralise(Math.abs(magicYears), 'year')}.`;
  return compact([
    ['† ', bold(name), `, ${dates}`],
    `Died ${how}.${magicYears === 0 ? '' : magic}`,
    ...news.filter(isDeath).flatMap(({ event }) => rollBlocks(table, rollStepsOf(event))),
    ...news.filter((item) => !isDeath(item)).flatMap((item) => newsItemBlocks(table, item)),
    kind !== 'npc' && survivorsLine(table, sheet, day),
    BLANK,
  ]);
}

/** Writes an obituary for the first few characters who die in this news, and returns the news that is left. */
export function obituaries(
  table: TableView,
  news: readonly News<PublicEvent>[],
  includeNpcs: boolean,
): { dead: VisibleSheet[]; blocks: Block[]; told: News[]; rest: News<PublicEvent>[] } {
  const ids = new Set(news.filter(isDeath).map(({ id }) => id));
  // Reading `table.sheets` builds every sheet, which is slow for a large cast, so we read it only if someone died.
  const sheets = ids.size > 0 ? table.sheets : [];
  const dead = sheets
    .filter((sheet) => sheet.death && ids.has(sheet.id) && (includeNpcs || !isNpc(sheet)))
    .sort(byKind);
  const withObituary = dead.slice(0, MAX_OBITUARIES);
  const isTold = (item: News): boolean =>
    isDeath(item) || (dead.length <= MAX_OBITUARIES_WITH_FATES && isProofOfDeath(item));
  const told = news.filter((item) => isTold(item) && withObituary.some(({ id }) => id === item.id));
  const newsOf = groupBy(told, ({ id }) => id);
  const blocks = withObituary.flatMap((sheet) => obituary(table, sheet, newsOf.get(sheet.id) ?? []));
  return { dead, blocks, told, rest: news.filter((item) => !told.includes(item)) };
}
