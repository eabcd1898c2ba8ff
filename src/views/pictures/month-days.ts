import { type Calendar, type CalendarDate, type Day, type DayRange, dateOf, monthAt } from '../../calendar/calendar.js';
import { formatDayOfYear } from '../../calendar/format.js';
import { holidaysBetween } from '../../calendar/holidays.js';
import { columnCount } from '../../calendar/month-pages.js';
import { moonsOf, phaseOn } from '../../calendar/moons.js';
import { firedCountAfter, occurrencesUpTo } from '../../calendar/repeats.js';
import { daysInWeek, weekdayIndex } from '../../calendar/weekdays.js';
import type { World } from '../../campaign/campaign.js';
import { byKind, isAgeing } from '../../campaign/character.js';
import type { VisibleSheet } from '../../campaign/character-fields.js';
import { ageOn, birthdayAt } from '../../campaign/lifetime.js';
import { pendingCheck } from '../../campaign/mortality/fate-checks.js';
import { remindersOnClock, type TableView } from '../../campaign/table-view.js';
import { namesOf } from '../../common/index.js';
import { membersOf } from '../news/advance.js';

export interface MonthDay {
  readonly day: Day;
  readonly date: CalendarDate;
  /** The weekday, from 0. It is null if this day has no weekday, and undefined if the weekdays are not known. */
  readonly placeInWeek: number | null | undefined;
  readonly isToday: boolean;
  readonly moons: readonly { readonly name: string; readonly phase: 'full' | 'new' }[];
  /** The names of the day's holidays. A festival is not listed, because the date already names it. */
  readonly holidays: readonly string[];
  readonly birthdays: readonly { readonly name: string; readonly age: number }[];
  readonly checks: readonly { readonly name: string }[];
  readonly reminders: readonly string[];
}

function birthdaysIn(
  { calendar }: World,
  sheet: VisibleSheet,
  { first, last }: DayRange,
): { name: string; age: number; day: Day }[] {
  const [before, after] = [first - 1, last].map((day) => ageOn(calendar, sheet, day).age) as [number, number];
  const ages = Array.from({ length: after - before }, (_, index) => before + index + 1).filter((age) => age > 0);
  return ages.map((age) => ({ name: sheet.name, age, day: birthdayAt(calendar, sheet, age) }));
}

/** Lists the days of a month with their events. It shows birthdays after a fated death, so as not to reveal it. */
export function daysOfPage(table: TableView, page: DayRange): MonthDay[] {
  const { calendar, clock } = table;
  const { first, last } = page;
  const members = membersOf(table).filter(isAgeing).sort(byKind);
  const birthdays = members.flatMap((sheet) => birthdaysIn(table, sheet, page));
  const checks = members.map((sheet) => ({ name: sheet.name, day: pendingCheck(sheet)?.due }));
  const reminders = remindersOnClock(table).map((each) => ({
    text: each.text,
    days: occurrencesUpTo(calendar, { ...each, fired: firedCountAfter(calendar, each, first - 1) }, last),
  }));
  const holidays = holidaysBetween(calendar, first, last);

  return Array.from({ length: last - first + 1 }, (_, index): MonthDay => {
    const day = first + index;
    const date = dateOf(calendar, day);
    const month = monthAt(calendar, date.month).name;
    return {
      day,
      date,
      placeInWeek: weekdayIndex(calendar, day),
      isToday: day === clock.today,
      moons: moonsOf(calendar).flatMap((moon) => {
        const phase = phaseOn(moon, day);
        return phase === 'full' || phase === 'new' ? { name: moon.name, phase } : [];
      }),
      holidays: namesOf(holidays.filter((each) => each.first <= day && day <= each.last && each.name !== month)),
      birthdays: birthdays.filter((each) => each.day === day),
      checks: checks.filter((each) => each.day === day),
      reminders: reminders.filter(({ days }) => days.includes(day)).map(({ text }) => text),
    };
  });
}

/** One day in a month's grid. `column` and `width` count columns. */
export interface MonthCell extends MonthDay {
  readonly label: string;
  readonly column: number;
  readonly width: number;
  readonly isFestival: boolean;
}

export interface MonthRow {
  readonly heading?: string;
  readonly cells: MonthCell[];
}

/** The days in rows of a week. A festival of one day that has no weekday gets a row to itself. */
export function rowsOf(calendar: Calendar, days: readonly MonthDay[]): MonthRow[] {
  const columns = columnCount(calendar);
  const hasWeekdays = daysInWeek(calendar) === columns;
  const isAlone = ({ date, placeInWeek }: MonthDay): boolean => {
    const { festival, firstDay, lastDay } = monthAt(calendar, date.month);
    return festival ? firstDay === lastDay && typeof placeInWeek !== 'number' : placeInWeek === null;
  };
  const months = new Set(days.filter((day) => !isAlone(day)).map(({ date }) => date.month));
  const rows: MonthRow[] = [];
  let month: number | undefined;
  for (const day of days) {
    const { name, festival } = monthAt(calendar, day.date.month);
    if (isAlone(day)) {
      rows.push({
        cells: [{ ...day, label: formatDayOfYear(calendar, day.date), column: 0, width: columns, isFestival: true }],
      });
      continue;
    }
    const before = rows.at(-1)?.cells.at(-1);
    const isNewMonth = day.date.month !== month;
    const next = before && !isNewMonth ? (before.column + before.width) % columns : 0;
    const column = (hasWeekdays ? day.placeInWeek : undefined) ?? next;
    const heading = day.placeInWeek === null ? `${name}, outside the week` : name;
    if (isNewMonth) rows.push({ heading: months.size > 1 ? heading : undefined, cells: [] });
    else if (before && column < before.column + before.width) rows.push({ cells: [] });
    rows.at(-1)?.cells.push({ ...day, label: String(day.date.day), column, width: 1, isFestival: festival });
    month = day.date.month;
  }
  return rows;
}
