import { z } from 'zod';
import type { Button } from '../../src/app/button.js';
import { buttonKind, defineButton } from '../../src/app/button.js';
import type { CastFilter } from '../../src/app/cast-filter.js';
import { FILTER_OPTIONS, FILTER_STATE, filterOf, passes } from '../../src/app/cast-filter.js';
import type { Command } from '../../src/app/command.js';
import { defineCommand } from '../../src/app/command.js';
import type { Context } from '../../src/app/context.js';
import { choice, user } from '../../src/app/options.js';
import { here, toCaller } from '../../src/app/outcome.js';
import { PAGE_STATE, paged, turned } from '../../src/app/pages.js';
import { inTerminal } from '../../src/app/request.js';
import { ageOf, birthDayOf } from '../../src/campaign/age.js';
import type { Campaign, World } from '../../src/campaign/campaign.js';
import { inNameOrder, knownTo } from '../../src/campaign/names.js';
import type { Sheet, TableView } from '../../src/campaign/table-view.js';
import { sheetOf, tableView } from '../../src/campaign/table-view.js';
import type { PublicReply, SecretReply } from '../../src/reply.js';
import { hiddenListReply, listReply, sheetJson } from '../../src/views/sheet.js';

const STATE = { ...PAGE_STATE, hidden: z.stringbool(), sort: z.string(), ...FILTER_STATE };
const PAGE = buttonKind('list', STATE);

type Query = CastFilter & { readonly sort: string };

/** The youngest comes first by age, and the earliest by birth. */
function selected<Whose extends Sheet>(world: World, sheets: readonly Whose[], query: Query): Whose[] {
  const found = sheets.filter((sheet) => passes(query, sheet));
  if (query.sort === 'name') return inNameOrder(found);
  const rank = (sheet: Sheet): number =>
    query.sort === 'born' ? birthDayOf(world.calendar, sheet) : (sheet.death ?? ageOf(world, sheet)).age;
  return query.sort ? found.sort((a, b) => rank(a) - rank(b)) : found;
}

function hiddenSheets(context: Context, campaign: Campaign): Sheet[] {
  return knownTo(campaign, context.caller.user)
    .filter(({ hidden }) => hidden)
    .map(sheetOf);
}

function visiblePage(context: Context, table: TableView, query: Query, page: number): PublicReply {
  const all = selected(table, table.sheets, query);
  return paged(
    context,
    all,
    page,
    (place) => PAGE.id(table, { ...query, ...place, hidden: false }),
    (sheets) => listReply(table, sheets, all.length),
  );
}

function hiddenPage(context: Context, campaign: Campaign, query: Query, page: number): SecretReply {
  const all = selected(campaign, hiddenSheets(context, campaign), query);
  return paged(
    context,
    all,
    page,
    (place) => PAGE.id(campaign, { ...query, ...place, hidden: true }),
    (sheets) => hiddenListReply(campaign, sheets, all.length),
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
    const query = { ...filterOf(args), sort };
    const all = selected(campaign, [...table.sheets, ...hiddenSheets(context, campaign)], query);
    const forGm = all.some(({ hidden }) => hidden) ? [toCaller(hiddenPage(context, campaign, query, 0))] : [];
    return {
      messages: [here(visiblePage(context, table, query, 0)), ...forGm],
      result: inTerminal(context.caller) ? { characters: all.map((sheet) => sheetJson(campaign, sheet)) } : undefined,
    };
  },
});
