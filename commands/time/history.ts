import { z } from 'zod';
import type { DayRange } from '../../src/calendar/calendar.js';
import { dateJson } from '../../src/calendar/format.js';
import { isGm, type World } from '../../src/campaign/campaign.js';
import type { Sheet } from '../../src/campaign/character-fields.js';
import { type Milestone, milestonesOf } from '../../src/campaign/characters/milestones.js';
import { gmSheetOf, secretSheets, type TableView, tableView } from '../../src/campaign/table-view.js';
import { type CastFilter, FILTER_OPTIONS, filterOf, matchesFilter } from '../../src/options/cast-filter.js';
import { PERIOD_OPTIONS, periodOf } from '../../src/options/dates.js';
import type { Line } from '../../src/reply.js';
import { buttonKind } from '../../src/toolkit/button.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { PAGE_STATE, pagedList } from '../../src/toolkit/pages.js';
import { milestoneLines, withWeddingsOnce } from '../../src/views/news/history.js';
import { publicReply, secretReply } from '../../src/views/replies.js';

const PAGE_BUTTON = buttonKind('annals', {
  ...PAGE_STATE,
  hidden: z.stringbool(),
  tag: z.string(),
  first: z.coerce.number(),
  last: z.coerce.number(),
});

/** A day number beyond any date, which stands for an open end of the period. */
const OPEN_END = 9e9;

type Query = DayRange & Pick<CastFilter, 'tag'>;

function milestonesIn<AnySheet extends Sheet>(
  { calendar }: World,
  sheets: readonly AnySheet[],
  { tag, first, last }: Query,
): Milestone<AnySheet>[] {
  return sheets
    .filter((sheet) => matchesFilter({ tag }, sheet))
    .flatMap((sheet) => milestonesOf(calendar, sheet))
    .filter(({ day }) => day >= first && day <= last)
    .sort((a, b) => a.day - b.day);
}

function publicMilestones(table: TableView, query: Query): Milestone[] {
  return milestonesIn(table, table.sheets, query).filter(({ hidden }) => !hidden);
}

const pages = pagedList<Query & { hidden: boolean }, Milestone>(
  PAGE_BUTTON,
  'member',
  (query, campaign, { caller }) => {
    if (query.hidden) {
      const sheets = secretSheets(campaign, caller.user);
      const secrets = milestonesIn(campaign, sheets, query).filter(({ sheet, hidden }) => hidden || sheet.hidden);
      return {
        items: withWeddingsOnce(secrets),
        render: (some) => secretReply(campaign, 'The hidden history', milestoneLines(campaign, some, sheets)),
      };
    }
    const table = tableView(campaign);
    const linesOf = (some: readonly Milestone[]): Line[] =>
      some.length > 0 ? milestoneLines(table, some, table.sheets) : ['Nothing of note is known to have happened then.'];
    return {
      items: withWeddingsOnce(publicMilestones(table, query)),
      render: (some) => publicReply(table, `The history of ${table.name}`, linesOf(some)),
    };
  },
);

export const history: Command = defineCommand({
  name: 'time history',
  description: 'List births, weddings, deaths and other events of note, in date order',
  access: 'member',
  example: 'from:1600',
  options: { ...PERIOD_OPTIONS, tag: FILTER_OPTIONS.tag },
  buttons: [pages.button],
  show: (args, campaign, context) => {
    const { first = -OPEN_END, last = OPEN_END } = periodOf(campaign, args);
    const query = { tag: filterOf(campaign, context.caller, args).tag, first, last };
    const messages = pages.open(context, campaign, { ...query, hidden: false }, { ...query, hidden: true });
    if (!context.caller.frontEnd.wantsJson) return { messages };
    const { user } = context.caller;
    const all = isGm(campaign, user)
      ? milestonesIn(campaign, campaign.characters.map(gmSheetOf), query)
      : publicMilestones(tableView(campaign), query);
    const events = all.map(({ day, sheet, type }) => ({
      date: dateJson(campaign.calendar, day),
      name: sheet.name,
      type,
    }));
    return { messages, result: { events } };
  },
});
