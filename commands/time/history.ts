import { z } from 'zod';
import { dateJson } from '../../src/calendar/format.js';
import { isGm, type World } from '../../src/campaign/campaign.js';
import { type DayRange, type Milestone, milestonesOf } from '../../src/campaign/milestones.js';
import { type Sheet, type TableView, tableView, wholeSheetOf } from '../../src/campaign/table-view.js';
import { type CastFilter, FILTER_OPTIONS, filterOf, matchesFilter } from '../../src/options/cast-filter.js';
import { CAST_PAGE_STATE, castPages } from '../../src/options/cast-pages.js';
import { PERIOD_OPTIONS, periodOf } from '../../src/options/period.js';
import { buttonKind } from '../../src/toolkit/button.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { publicReply, secretReply } from '../../src/views/frames.js';
import { milestoneLines, withWeddingsOnce } from '../../src/views/milestones.js';

const PAGE = buttonKind('annals', {
  ...CAST_PAGE_STATE,
  tag: z.string(),
  first: z.coerce.number(),
  last: z.coerce.number(),
});

/** A day number beyond any date, which stands for an open end of the period. */
const FAR = 9e9;

type Query = DayRange & Pick<CastFilter, 'tag'>;

function milestonesIn<Whose extends Sheet>(
  { calendar }: World,
  sheets: readonly Whose[],
  { tag, first, last }: Query,
): Milestone<Whose>[] {
  return sheets
    .filter((sheet) => matchesFilter({ tag }, sheet))
    .flatMap((sheet) => milestonesOf(calendar, sheet))
    .filter(({ day }) => day >= first && day <= last)
    .sort((a, b) => a.day - b.day);
}

function publicMilestones(table: TableView, query: Query): Milestone[] {
  return milestonesIn(table, table.sheets, query).filter(({ hidden }) => !hidden);
}

function secretMilestones(world: World, sheets: readonly Sheet[], query: Query): Milestone[] {
  return milestonesIn(world, sheets, query).filter(({ sheet, hidden }) => hidden || sheet.hidden);
}

const pages = castPages<Query, Milestone, Milestone>(PAGE, {
  visible: (table, query) => ({
    items: withWeddingsOnce(publicMilestones(table, query)),
    render: (some) =>
      publicReply(
        table,
        `The history of ${table.name}`,
        some.length > 0
          ? milestoneLines(table, some, table.sheets)
          : ['Nothing of note is known to have happened then.'],
      ),
  }),
  hidden: (world, sheets, query) => ({
    items: withWeddingsOnce(secretMilestones(world, sheets, query)),
    render: (some) => secretReply(world, 'The hidden history', milestoneLines(world, some, sheets)),
  }),
});

export const history: Command = defineCommand({
  name: 'time history',
  description: 'List births, weddings, deaths and other events of note, in date order',
  access: 'member',
  example: 'from:1600',
  options: {
    ...PERIOD_OPTIONS,
    tag: FILTER_OPTIONS.tag,
  },
  buttons: [pages.turn],
  run: async (args, context) => {
    const campaign = await context.campaign();
    const { calendar } = campaign;
    const { first = -FAR, last = FAR } = periodOf(campaign, args);
    const query = { tag: filterOf(campaign, context.caller, args).tag, first, last };
    const messages = pages.first(context, campaign, query);
    if (!context.caller.frontEnd.wantsJson) return { messages };
    const { user } = context.caller;
    const all = isGm(campaign, user)
      ? milestonesIn(campaign, campaign.characters.map(wholeSheetOf), query)
      : publicMilestones(tableView(campaign), query);
    return {
      messages,
      result: {
        events: all.map(({ day, sheet, type }) => ({ date: dateJson(calendar, day), name: sheet.name, type })),
      },
    };
  },
});
