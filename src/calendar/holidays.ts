import { lookupKey } from '../input/normalise.js';
import { type Calendar, type Day, type DayOfYear, dayOf, monthAt } from './calendar.js';
import type { Holiday } from './definition.js';
import { isLeapYearOf } from './weekdays.js';

/** One occurrence of a holiday, a festival or a named leap day. */
interface HolidayOccurrence {
  readonly name: string;
  readonly first: Day;
  readonly last: Day;
}

/** Lists a year's feasts in date order. A holiday with the same name as a festival or a leap day is left out. */
export function holidaysInYear(calendar: Calendar, year: number): HolidayOccurrence[] {
  const { spans, holidays = [] } = calendar.definition;
  const feastOn = (name: string, day: DayOfYear, days: number = 1): HolidayOccurrence[] => {
    const first = dayOf(calendar, year, day);
    return first === undefined ? [] : [{ name, first, last: first + days - 1 }];
  };
  const calendarFeasts = calendar.year(year).runs.flatMap(({ month, firstDay, days }, index) => {
    const { name, festival } = monthAt(calendar, month);
    const leapDays = (spans[index]?.leaps ?? []).flatMap((leap) =>
      leap.named && isLeapYearOf(calendar, leap, year) ? feastOn(leap.named.name, { month, day: leap.named.day }) : [],
    );
    return [...(festival ? feastOn(name, { month, day: firstDay }, days) : []), ...leapDays];
  });
  const isNew = ({ name }: Holiday): boolean =>
    !calendarFeasts.some((feast) => lookupKey(feast.name) === lookupKey(name));
  const holidayFeasts = holidays.filter(isNew).flatMap((holiday) => feastOn(holiday.name, holiday, holiday.days));
  return [...calendarFeasts, ...holidayFeasts].sort((a, b) => a.first - b.first);
}

/** Lists the feasts that overlap a range of days. The range must lie within one year. */
export function holidaysBetween(calendar: Calendar, first: Day, last: Day): HolidayOccurrence[] {
  const { year } = calendar.yearOn(first);
  return [year - 1, year]
    .flatMap((each) => holidaysInYear(calendar, each))
    .filter((feast) => feast.first <= last && feast.last >= first);
}

/** Finds the first feast that begins after a day, looking in that year and the next. */
export function nextHoliday(calendar: Calendar, after: Day): HolidayOccurrence | undefined {
  const { year } = calendar.yearOn(after);
  return [year, year + 1].flatMap((each) => holidaysInYear(calendar, each)).find(({ first }) => first > after);
}
