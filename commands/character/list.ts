import { z } from 'zod';
import type { Button } from '../../src/app/button.js';
import { buttonKind, defineButton } from '../../src/app/button.js';
import type { CastFilter } from '../../src/app/cast-filter.js';
import { FILTER_OPTIONS, FILTER_STATE, filterOf, passes } from '../../src/app/cast-filter.js';
import type { Command } from '../../src/app/command.js';
import { defineCommand } from '../../src/app/command.js';
import type { Context } from '../../src/app/context.js';
import { dateOption } from '../../src/app/game-options.js';
import { choice, user } from '../../src/app/options.js';
import { here, toCaller } from '../../src/app/outcome.js';
import { PAGE_STATE, paged, turned } from '../../src/app/pages.js';
import { inTerminal } from '../../src/app/request.js';
import type { Day } from '../../src/calendar/calendar.js';
import { parseSpan } from '../../src/calendar/parse-date.js';
import { ageOf, birthDayOf } from '../../src/campaign/age.js';
import type { Campaign, World } from '../../src/campaign/campaign.js';
import type { DayRange } from '../../src/campaign/lives.js';
import { lastAliveIn } from '../../src/campaign/lives.js';
import { inNameOrder } from '../../src/campaign/names.js';
import type { Sheet, TableView } from '../../src/campaign/table-view.js';
import { hiddenSheets, tableView } from '../../src/campaign/table-view.js';
import { readField } from '../../src/refusal.js';
import type { PublicReply, SecretReply } from '../../src/reply.js';
import { ageIn, hiddenListReply, listReply, sheetJson } from '../../src/views/sheet.js';

const STATE = {
  ...PAGE_STATE,
  hidden: z.stringbool(),
  sort: z.string(),
  ...FILTER_STATE,
  on: z.coerce.number(),
  days: z.coerce.number(),
};
const PAGE = buttonKind('list', STATE);

/** With `days`, it is of those who were alive in that many days from `on`. */
type Query = CastFilter & { readonly sort: string; readonly on: Day; readonly days: number };

function periodOf({ on, days }: Query): DayRange | undefined {
  return days > 0 ? { first: on, last: on + days - 1 } : undefined;
}

/** The youngest comes first by age, and the earliest by birth. */
function selected<Whose extends Sheet>(world: World, sheets: readonly Whose[], query: Query): Whose[] {
  const then = periodOf(query);
  const found = sheets.filter(
    (sheet) => passes(query, sheet) && (!then || lastAliveIn(world, sheet, then) !== undefined),
  );
  if (query.sort === 'name') return inNameOrder(found);
  const rank = (sheet: Sheet): number =>
    query.sort === 'born'
      ? birthDayOf(world.calendar, sheet)
      : then
        ? ageIn(world, sheet, then)
        : (sheet.death ?? ageOf(world, sheet)).age;
  return query.sort ? found.sort((a, b) => rank(a) - rank(b)) : found;
}

function visiblePage(context: Context, table: TableView, query: Query, page: number): PublicReply {
  const all = selected(table, table.sheets, query);
  return paged(
    context,
    all,
    page,
    (place) => PAGE.id(table, { ...query, ...place, hidden: false }),
    (sheets) => listReply(table, sheets, all.length, periodOf(query)),
  );
}

function hiddenPage(context: Context, campaign: Campaign, query: Query, page: number): SecretReply {
  const all = selected(campaign, hiddenSheets(campaign, context.caller.user), query);
  return paged(
    context,
    all,
    page,
    (place) => PAGE.id(campaign, { ...query, ...place, hidden: true }),
    (sheets) => hiddenListReply(campaign, sheets, all.length, periodOf(query)),
  );
}

const turn: Button = defineButton(PAGE, 'member', async (state, context) => {
  const campaign = await context.campaign();
  const { hidden, page } = state;
  return turned(
    context,
    state,
    hidden ? hiddenPage(context, campaign, state, page) : visiblePage(context, tableView(campaign), state, page),
  );
});

export const list: Command = defineCommand({
  name: 'character list',
  description: "List the campaign's characters, or some of them",
  access: 'member',
  example: 'kind:npc sort:age',
  options: {
    ...FILTER_OPTIONS,
    player: user("Just this player's"),
    status: choice('Just the living, or the dead', [
      ['alive', 'Alive'],
      ['dead', 'Dead'],
    ]),
    on: dateOption('Just those alive on this date, or at any time in this year'),
    sort: choice('The order (default: by name)', [
      ['name', 'By name'],
      ['age', 'Youngest first'],
      ['born', 'First born first'],
    ]),
  },
  buttons: [turn],
  run: async ({ sort = '', ...args }, context) => {
    const campaign = await context.campaign();
    const table = tableView(campaign);
    const then = readField('on', args.on, (typed) => parseSpan(campaign.calendar, typed, campaign.today));
    const query = {
      ...filterOf(campaign, context.caller, args),
      sort,
      on: then?.first ?? 0,
      days: then ? then.last - then.first + 1 : 0,
    };
    const json = (sheet: Sheet): object => ({
      ...sheetJson(campaign, sheet, context.caller.user),
      ...(then && { age: ageIn(campaign, sheet, then) }),
    });
    const all = selected(campaign, [...table.sheets, ...hiddenSheets(campaign, context.caller.user)], query);
    const forGm = all.some(({ hidden }) => hidden) ? [toCaller(hiddenPage(context, campaign, query, 0))] : [];
    return {
      messages: [here(visiblePage(context, table, query, 0)), ...forGm],
      result: inTerminal(context.caller) ? { characters: all.map(json) } : undefined,
    };
  },
});
