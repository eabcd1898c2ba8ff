import { type Calendar, type DayRange, monthAt } from '../../calendar/calendar.js';
import { formatDayOfYear } from '../../calendar/format.js';
import { columnCount, titleOfPage } from '../../calendar/month-pages.js';
import { moonsOf } from '../../calendar/moons.js';
import { weekdayOf } from '../../calendar/weekdays.js';
import type { TableView } from '../../campaign/table-view.js';
import { compact, formatNumber, namesOf, pluralise, shortNameList } from '../../common/index.js';
import { BLANK, type Line, labelled, notes, type PublicReply } from '../../reply.js';
import { withPartyName } from '../news/advance.js';
import { chartFile, publicReply } from '../replies.js';
import { daysOfPage, type MonthDay, rowsOf } from './month-days.js';

const MAX_NAMES_PER_DAY = 4;

function nameOfDay(calendar: Calendar, { day, date }: MonthDay): string {
  return compact([weekdayOf(calendar, day), formatDayOfYear(calendar, date)]).join(', ');
}

function dayLine(calendar: Calendar, day: MonthDay): Line[] {
  const { date, isToday, moons, holidays, birthdays, checks, reminders } = day;
  const { festival, firstDay, lastDay, name: month } = monthAt(calendar, date.month);
  const hasSeveralMoons = moonsOf(calendar).length > 1;
  const turning = birthdays.map(({ name, age }) => `${name} turns ${formatNumber(age)}`);
  const facts = compact([
    isToday && 'today',
    festival && date.day === firstDay && (lastDay > firstDay ? `${month} begins` : 'a festival'),
    day.placeInWeek === null && 'outside the week',
    ...moons.map(({ name, phase }) => (hasSeveralMoons ? `${name} is ${phase}` : `${phase} moon`)),
    holidays.length > 0 && shortNameList(holidays, MAX_NAMES_PER_DAY),
    birthdays.length > 0 && shortNameList(turning, MAX_NAMES_PER_DAY),
    checks.length > 0 && `fate check for ${shortNameList(checks, MAX_NAMES_PER_DAY)}`,
    reminders.length > 0 && `reminder: ${shortNameList(reminders, MAX_NAMES_PER_DAY)}`,
  ]);
  return facts.length > 0 ? [labelled(nameOfDay(calendar, day), facts.join('; '))] : [];
}

/** Shows a month as text and as a picture. The text says everything that the picture does. */
export async function monthReply(table: TableView, page: DayRange): Promise<PublicReply> {
  const { calendar } = table;
  const days = daysOfPage(table, page);
  const [first, last] = [days[0], days.at(-1)] as [MonthDay, MonthDay];
  const title = titleOfPage(calendar, page);
  const weekdays = days.some(({ day }) => weekdayOf(calendar, day)) ? (calendar.definition.week?.names ?? []) : [];
  const span = `${pluralise(days.length, 'day')}, from ${nameOfDay(calendar, first)} to ${nameOfDay(calendar, last)}.`;
  const body = [
    span,
    ...notes(weekdays.length > 0 && `The week: ${weekdays.join(', ')}.`),
    BLANK,
    ...days.flatMap((day) => dayLine(calendar, day)),
  ];
  const { drawMonth } = await import('./month-png.js');
  const bytes = await drawMonth({
    title,
    columns: columnCount(calendar),
    weekdays: weekdays.length === columnCount(calendar) ? weekdays : [],
    moons: namesOf(moonsOf(calendar)),
    rows: rowsOf(calendar, days),
  });
  const chart = chartFile('month', bytes, `${title}, as a grid of days. ${span}`);
  return { ...publicReply(table, withPartyName(table, title), body), chart };
}
