import { z } from 'zod';
import type { Day, DayRange } from '../../src/calendar/calendar.js';
import { parseDayRange } from '../../src/calendar/partial-dates.js';
import type { Campaign, World } from '../../src/campaign/campaign.js';
import { inNameOrder, livingFirst } from '../../src/campaign/cast.js';
import type { UserId } from '../../src/campaign/character.js';
import type { Sheet } from '../../src/campaign/character-fields.js';
import { lastAliveIn } from '../../src/campaign/characters/milestones.js';
import { ageOf, birthDayOf } from '../../src/campaign/lifetime.js';
import { isVisible, secretSheets, tableView } from '../../src/campaign/table-view.js';
import { MAIN_CLOCK } from '../../src/campaign/time/clocks.js';
import { readField } from '../../src/common/index.js';
import {
  type CastFilter,
  FILTER_OPTIONS,
  FILTER_STATE,
  filterOf,
  matchesFilter,
  PLAYER_FILTER,
} from '../../src/options/cast-filter.js';
import { dateOption } from '../../src/options/dates.js';
import { buttonKind } from '../../src/toolkit/button.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { choice } from '../../src/toolkit/options.js';
import { PAGE_STATE, pagedList } from '../../src/toolkit/pages.js';
import { ageInPeriod, hiddenListReply, listReply } from '../../src/views/characters/list.js';
import { sheetJson } from '../../src/views/characters/sheet.js';

const BUTTON_STATE = {
  ...PAGE_STATE,
  hidden: z.stringbool(),
  sort: z.string(),
  ...FILTER_STATE,
  on: z.coerce.number(),
  days: z.coerce.number(),
};
const PAGE_BUTTON = buttonKind('list', BUTTON_STATE);

/** A list's options. It shows those who were alive in the `days` days from `on`, or everyone if `days` is 0. */
type Query = CastFilter & { readonly sort: string; readonly on: Day; readonly days: number };

function periodOf({ on, days }: Query): DayRange | undefined {
  return days > 0 ? { first: on, last: on + days - 1 } : undefined;
}

function filterAndSort<AnySheet extends Sheet>(world: World, sheets: readonly AnySheet[], query: Query): AnySheet[] {
  const period = periodOf(query);
  const found = sheets.filter(
    (sheet) => matchesFilter(query, sheet) && (!period || lastAliveIn(world, sheet, period) !== undefined),
  );
  if (query.sort === 'name') return inNameOrder(found);
  const rank = (sheet: Sheet): number => {
    if (query.sort === 'born') return birthDayOf(world.calendar, sheet);
    if (period) return ageInPeriod(world, sheet, period);
    return (sheet.death ?? ageOf(world, sheet)).age;
  };
  return query.sort ? found.sort((a, b) => rank(a) - rank(b)) : found;
}

function sheetsInListOrder<AnySheet extends Sheet>(
  world: World,
  sheets: readonly AnySheet[],
  query: Query,
): AnySheet[] {
  const found = filterAndSort(world, sheets, query);
  return query.sort || periodOf(query) ? found : livingFirst(found);
}

function hiddenSheets(campaign: Campaign, user: UserId): Sheet[] {
  return secretSheets(campaign, user).filter(({ hidden }) => hidden);
}

const pages = pagedList<Query & { hidden: boolean }, Sheet>(PAGE_BUTTON, 'member', (query, campaign, { caller }) => {
  const period = periodOf(query);
  if (query.hidden) {
    const items = sheetsInListOrder(campaign, hiddenSheets(campaign, caller.user), query);
    return { items, render: (some) => hiddenListReply(campaign, some, items.length, period) };
  }
  const table = tableView(campaign, query.party || MAIN_CLOCK);
  const items = sheetsInListOrder(table, table.sheets, query);
  return { items, render: (some) => listReply(table, some.filter(isVisible), items.length, period) };
});

export const list: Command = defineCommand({
  name: 'character list',
  description: "List the campaign's characters, or some of them",
  access: 'member',
  example: 'kind:npc sort:age',
  options: {
    ...FILTER_OPTIONS,
    player: PLAYER_FILTER,
    status: choice('Just the living, or the dead', [
      ['alive', 'Alive'],
      ['dead', 'Dead'],
    ]),
    on: dateOption('Just those alive on this date, or at any time in this year'),
    sort: choice('The order (default: the living by name, then the dead)', [
      ['name', 'By name'],
      ['age', 'Youngest first'],
      ['born', 'First born first'],
    ]),
  },
  buttons: [pages.button],
  show: ({ sort = '', ...args }, campaign, context) => {
    const period = readField('on', args.on, (typed) => parseDayRange(campaign.calendar, typed, campaign.today));
    const periodFields = period ? { on: period.first, days: period.last - period.first + 1 } : { on: 0, days: 0 };
    const query = { ...filterOf(campaign, context.caller, args), sort, ...periodFields };
    const messages = pages.open(context, campaign, { ...query, hidden: false }, { ...query, hidden: true });
    if (!context.caller.frontEnd.wantsJson) return { messages };
    const { user } = context.caller;
    const all = filterAndSort(campaign, [...tableView(campaign).sheets, ...hiddenSheets(campaign, user)], query);
    const characters = all.map((sheet) => {
      const json = sheetJson(campaign, sheet, user);
      return period ? { ...json, age: ageInPeriod(campaign, sheet, period) } : json;
    });
    return { messages, result: { characters } };
  },
});
