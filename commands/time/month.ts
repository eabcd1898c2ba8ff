import { z } from 'zod';
import { firstOccurrence } from '../../src/calendar/arithmetic.js';
import { type Calendar, type Day, dateOf, monthAt } from '../../src/calendar/calendar.js';
import { findPageByTitle, nameOfPage, pageContaining } from '../../src/calendar/month-pages.js';
import { isDate, parseFutureDay } from '../../src/calendar/named-days.js';
import { parseDayRange } from '../../src/calendar/partial-dates.js';
import { type TableView, tableView } from '../../src/campaign/table-view.js';
import { LIMITS, readField, requireWorker, truncate, unlessRefused } from '../../src/common/index.js';
import { lookupKey } from '../../src/input/normalise.js';
import { futureDayOption } from '../../src/options/dates.js';
import { chosenClock, ONE_PARTY } from '../../src/options/parties.js';
import type { PublicReply, ReplyButton } from '../../src/reply.js';
import { type Button, buttonKind, defineButton } from '../../src/toolkit/button.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import type { Context } from '../../src/toolkit/context.js';
import { toThisChannel } from '../../src/toolkit/outcome.js';
import { answerWithPage, PAGE_STATE, shortHash } from '../../src/toolkit/pages.js';
import { monthReply } from '../../src/views/pictures/month.js';

/** `page` is any day of the month to turn to. */
const PAGE_BUTTON = buttonKind('month', { ...PAGE_STATE, clock: z.string() });

/** Parses the month to show, and returns a day in it. It may be typed as a date, a month, a year or a named day. */
function parseMonthToShow(calendar: Calendar, typed: string, today: Day): Day {
  const { year } = calendar.yearOn(today);
  const month = calendar.months.findIndex(({ name, aliases }) =>
    [name, ...aliases].map(lookupKey).includes(lookupKey(typed)),
  );
  if (month >= 0) {
    const next = firstOccurrence(calendar, { month, day: monthAt(calendar, month).firstDay }, today);
    return dateOf(calendar, today).month === month ? today : (next ?? calendar.year(year).start);
  }
  const { first, last } = pageContaining(calendar, today);
  if (/^(today|now|this month)$/i.test(typed)) return today;
  if (/^next( month)?$/i.test(typed)) return last + 1;
  if (/^(last|previous)( month)?$/i.test(typed)) return first - 1;
  const titled = findPageByTitle(calendar, typed, today);
  if (titled) return titled.first;
  const range = unlessRefused(() => parseDayRange(calendar, typed, today));
  if (range && !/\d(st|nd|rd|th)$/i.test(typed)) return range.first;
  return parseFutureDay(calendar, typed, isDate(calendar, typed) ? first - 1 : today);
}

async function monthWithButtons({ caller }: Context, table: TableView, day: Day): Promise<PublicReply> {
  const { calendar, clock } = table;
  const page = pageContaining(calendar, day);
  const adjacentDays = [page.first - 1, page.last + 1].filter(
    (each) => Math.abs(calendar.yearOn(each).year) < LIMITS.year,
  );
  const buttons = adjacentDays.map((other): ReplyButton => {
    const name = truncate(nameOfPage(calendar, pageContaining(calendar, other)), 30);
    const state = { owner: shortHash(caller.user), page: other, clock: clock.id };
    return PAGE_BUTTON.button(table, state, other < day ? `← ${name}` : `${name} →`);
  });
  requireWorker();
  return { ...(await monthReply(table, page)), buttons };
}

const pageButton: Button = defineButton(PAGE_BUTTON, 'member', async (pressed, campaign, context) =>
  answerWithPage(context, pressed, await monthWithButtons(context, tableView(campaign, pressed.clock), pressed.page)),
);

export const month: Command = defineCommand({
  name: 'time month',
  description: 'Show a month, with its moons, holidays, birthdays, checks and reminders',
  access: 'member',
  options: {
    date: futureDayOption('A month, such as March or March 1651, or a date in it (default: this one)'),
    party: ONE_PARTY,
  },
  buttons: [pageButton],
  show: async ({ date, party }, campaign, context) => {
    const table = tableView(campaign, chosenClock(campaign, context.caller, party).id);
    const { today } = table.clock;
    const day = readField('date', date, (typed) => parseMonthToShow(campaign.calendar, typed, today)) ?? today;
    return { messages: [toThisChannel(await monthWithButtons(context, table, day))] };
  },
});
