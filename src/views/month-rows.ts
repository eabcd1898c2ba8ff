import { type Calendar, monthAt } from '../calendar/calendar.js';
import { formatDayOfYear } from '../calendar/format.js';
import { columnCount } from '../calendar/pages.js';
import { daysInWeek } from '../calendar/weekdays.js';
import type { MonthDay } from './month-days.js';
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
