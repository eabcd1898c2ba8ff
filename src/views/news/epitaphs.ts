import type { Day } from '../../calendar/calendar.js';
import { formatCalendarDate, formatDate } from '../../calendar/format.js';
import { byKind, type Death } from '../../campaign/character.js';
import type { VisibleSheet } from '../../campaign/character-fields.js';
import { lastAliveIn } from '../../campaign/characters/milestones.js';
import type { News, PublicEvent } from '../../campaign/events.js';
import { childrenOf, relativesOf } from '../../campaign/family/links.js';
import { birthDateOf, byBirth } from '../../campaign/lifetime.js';
import type { TableView } from '../../campaign/table-view.js';
import { formatNumber, someNames } from '../../format.js';
import { compact } from '../../records.js';
import { BLANK, type Block, bold, type Line } from '../../reply.js';
import { isDeath } from './events.js';

const MAX_EPITAPHS = 5;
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
    const names = someNames(living.sort(byBirth(table.calendar)), MAX_SURVIVORS);
    return living.length > 0 ? `${living.length > 1 ? many : one} ${names}` : [];
  });
  return groups.length > 0 ? `Survived by ${groups.slice(0, 2).join('; ')}.` : undefined;
}

/** Gives the name, dates and age of each character who dies. Players' characters come first, with survivors. */
export function epitaphs(table: TableView, news: readonly News<PublicEvent>[]): Block[] {
  const { calendar } = table;
  const ids = new Set(news.filter(isDeath).map(({ id }) => id));
  if (ids.size === 0) return [];
  const dead = table.sheets.filter(({ id, death }) => death && ids.has(id)).sort(byKind);
  const lines = dead.slice(0, MAX_EPITAPHS).flatMap((sheet) => {
    const { day, age } = sheet.death as Death;
    const dates = `${formatCalendarDate(calendar, birthDateOf(sheet))} – ${formatDate(calendar, day)}`;
    const epitaph: Line = ['† ', bold(sheet.name), `, ${dates}, aged ${formatNumber(age)}`];
    return [epitaph, sheet.kind !== 'npc' && survivorsLine(table, sheet, day)];
  });
  const more = dead.length - MAX_EPITAPHS;
  return compact([...lines, more > 0 && `† And ${formatNumber(more)} more`, BLANK]);
}
