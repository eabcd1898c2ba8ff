import { fold } from '../input/normalise.js';
import { LIMITS } from '../limits.js';
import { memoizeByObject } from '../memoize.js';
import { type Calendar, dayOf, hasDay, monthAt } from './calendar.js';
import { formatDate, formatDayOfYear, formatToday } from './format.js';
import type { TypedDate } from './parse-date.js';

const foldedNamesOf = memoizeByObject(({ months }: Calendar) => months.map(({ name }) => fold(name)));

/** The years that a number might stand for, in any era or in none. */
export function yearsWrittenAs(calendar: Calendar, number: number): number[] {
  const inEras = (calendar.definition.datedEras ?? []).flatMap(({ yearOne }) =>
    yearOne === undefined ? [] : yearOne + number - 1,
  );
  const absolute = [number, -number].map((written) => (written < 0 && !calendar.hasYearZero ? written + 1 : written));
  return [...new Set([...absolute, ...inEras])].filter((year) => Math.abs(year) <= LIMITS.year);
}

/** Each way to read a text as a number, the name of a month and another number. */
function* readingsOf(calendar: Calendar, text: string): Generator<TypedDate> {
  for (const [month, name] of foldedNamesOf(calendar).entries()) {
    const { firstDay, lastDay } = monthAt(calendar, month);
    for (let at = text.indexOf(name); at >= 0 && at < text.length; at = text.indexOf(name, at + 1)) {
      const day = firstDay === lastDay ? firstDay : Number(/(\d+) $/.exec(text.slice(0, at))?.[1]);
      if (!hasDay(calendar, { month, day })) continue;
      yield { month, day };
      const number = Number(/^ (-?\d+)/.exec(text.slice(at + name.length))?.[1]);
      for (const year of yearsWrittenAs(calendar, number)) yield { month, day, year };
    }
  }
}

/**
 * The date or the day of the year that the bot would show as just this text. An imported calendar may have any names, such
 * as a month called "12 Alder", and this reads back what the usual rules would stumble on.
 */
export function dateAsShown(calendar: Calendar, typed: string): TypedDate | undefined {
  if (typeof calendar.source === 'string') return undefined;
  const text = fold(typed);
  for (const date of readingsOf(calendar, text)) {
    const day = date.year === undefined ? undefined : dayOf(calendar, date.year, date);
    const shown = day === undefined ? [] : [formatDate(calendar, day), formatToday(calendar, day)];
    if (date.year === undefined) shown.push(formatDayOfYear(calendar, date));
    if (shown.map(fold).includes(text)) return date;
  }
  return undefined;
}
