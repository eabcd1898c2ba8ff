import { lookupKey } from '../input/normalise.js';
import { type Calendar, type Day, type DayOfYear, type DayRange, dayOf, monthAt, namedLeapDays } from './calendar.js';
import type { Holiday } from './definition.js';
import { isLeapYearOf } from './weekdays.js';

/** One occurrence of a holiday, a festival or a named leap day. */
type HolidayOccurrence = DayRange & { readonly name: string };

/** Lists a year's holidays in date order. A holiday with the same name as a festival or a leap day is left out. */
export function holidaysInYear(calendar: Calendar, year: number): HolidayOccurrence[] {
  const { holidays = [] } = calendar.definition;
  const occurrenceOn = (name: string, day: DayOfYear, days: number = 1): HolidayOccurrence[] => {
    const first = dayOf(calendar, year, day);
    return first === undefined ? [] : [{ name, first, last: first + days - 1 }];
  };
  const festivals = calendar.year(year).runs.flatMap(({ month, firstDay, days }) => {
    const { name, festival } = monthAt(calendar, month);
    return festival ? occurrenceOn(name, { month, day: firstDay }, days) : [];
  });
  const leapDays = namedLeapDays(calendar).filter(({ leap }) => isLeapYearOf(calendar, leap, year));
  const addedDays = [...festivals, ...leapDays.flatMap((day) => occurrenceOn(day.name, day))];
  const isNew = ({ name }: Holiday): boolean =>
    !addedDays.some((holiday) => lookupKey(holiday.name) === lookupKey(name));
  const others = holidays.filter(isNew).flatMap((holiday) => occurrenceOn(holiday.name, holiday, holiday.days));
  return [...addedDays, ...others].sort((a, b) => a.first - b.first);
}

/** Lists the holidays that overlap a range of days. The range must lie within one year. */
export function holidaysBetween(calendar: Calendar, first: Day, last: Day): HolidayOccurrence[] {
  const { year } = calendar.yearOn(first);
  return [year - 1, year]
    .flatMap((each) => holidaysInYear(calendar, each))
    .filter((holiday) => holiday.first <= last && holiday.last >= first);
}

/** Finds the first holiday that begins after a day, looking in that year and the next. */
export function nextHoliday(calendar: Calendar, after: Day): HolidayOccurrence | undefined {
  const { year } = calendar.yearOn(after);
  return [year, year + 1].flatMap((each) => holidaysInYear(calendar, each)).find(({ first }) => first > after);
}
