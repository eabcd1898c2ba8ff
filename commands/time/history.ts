import { z } from 'zod';
import type { Button } from '../../src/app/button.js';
import { buttonKind, defineButton } from '../../src/app/button.js';
import type { CastFilter } from '../../src/app/cast-filter.js';
import { FILTER_OPTIONS, filterOf, passes } from '../../src/app/cast-filter.js';
import type { Command } from '../../src/app/command.js';
import { defineCommand } from '../../src/app/command.js';
import type { Context } from '../../src/app/context.js';
import { dateOption } from '../../src/app/game-options.js';
import { here, toCaller } from '../../src/app/outcome.js';
import { PAGE_STATE, paged, turned } from '../../src/app/pages.js';
import { dateJson } from '../../src/calendar/format.js';
import { parseSpan } from '../../src/calendar/parse-date.js';
import type { Campaign, World } from '../../src/campaign/campaign.js';
import type { DayRange, Milestone } from '../../src/campaign/lives.js';
import { milestonesOf } from '../../src/campaign/lives.js';
import { knownTo } from '../../src/campaign/names.js';
import type { Sheet, TableView } from '../../src/campaign/table-view.js';
import { hiddenSheets, sheetOf, tableView } from '../../src/campaign/table-view.js';
import { readField, refuse } from '../../src/refusal.js';
import type { PublicReply, SecretReply } from '../../src/reply.js';
import { publicReply, secretReply } from '../../src/views/frames.js';
import { milestoneLines } from '../../src/views/lives.js';

const PAGE = buttonKind('annals', {
  ...PAGE_STATE,
  hidden: z.stringbool(),
  tag: z.string(),
  first: z.coerce.number(),
  last: z.coerce.number(),
});

/** Further than any date. */
const FAR = 9e9;

type Query = DayRange & Pick<CastFilter, 'tag'>;

function milestonesIn<Whose extends Sheet>(
  { calendar }: World,
  sheets: readonly Whose[],
  { tag, first, last }: Query,
): Milestone<Whose>[] {
  return sheets
    .filter((sheet) => passes({ tag }, sheet))
    .flatMap((sheet) => milestonesOf(calendar, sheet))
    .filter(({ day }) => day >= first && day <= last)
    .sort((a, b) => a.day - b.day);
}

function visiblePage(context: Context, table: TableView, query: Query, page: number): PublicReply {
  return paged(
    context,
    milestonesIn(table, table.sheets, query),
    page,
    (place) => PAGE.id(table, { ...query, ...place, hidden: false }),
    (some) =>
      publicReply(
        table,
        `The history of ${table.name}`,
        some.length > 0 ? milestoneLines(table, some) : ['Nothing of note is known to have happened then.'],
      ),
  );
}

function hiddenPage(context: Context, campaign: Campaign, query: Query, page: number): SecretReply {
  const all = milestonesIn(campaign, hiddenSheets(campaign, context.caller.user), query);
  return paged(
    context,
    all,
    page,
    (place) => PAGE.id(campaign, { ...query, ...place, hidden: true }),
    (some) => secretReply(campaign, 'The hidden history', milestoneLines(campaign, some)),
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

export const history: Command = defineCommand({
  name: 'time history',
  description: 'List births, deaths and other events of note, in date order',
  access: 'member',
  example: 'from:1600',
  options: {
    from: dateOption('From this date or year'),
    to: dateOption('Up to this date, or the end of this year'),
    tag: FILTER_OPTIONS.tag,
  },
  buttons: [turn],
  run: async (args, context) => {
    const campaign = await context.campaign();
    const { calendar, today } = campaign;
    const span = (field: 'from' | 'to'): DayRange | undefined =>
      readField(field, args[field], (typed) => parseSpan(calendar, typed, today));
    const query = {
      tag: filterOf(campaign, context.caller, args).tag,
      first: span('from')?.first ?? -FAR,
      last: span('to')?.last ?? FAR,
    };
    if (query.first > query.last) refuse('from: is after to:. Swap them.');
    const all = milestonesIn(campaign, knownTo(campaign, context.caller.user).map(sheetOf), query);
    const forGm = all.some(({ sheet }) => sheet.hidden) ? [toCaller(hiddenPage(context, campaign, query, 0))] : [];
    return {
      messages: [here(visiblePage(context, tableView(campaign), query, 0)), ...forGm],
      result: {
        events: all.map(({ day, sheet, type }) => ({ date: dateJson(calendar, day), name: sheet.name, type })),
      },
    };
  },
});
