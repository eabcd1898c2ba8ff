import { addYears } from '../calendar/arithmetic.js';
import type { Calendar, Day } from '../calendar/calendar.js';
import { formatDuration } from '../calendar/format.js';
/** Describes the time between two days, such as "45 years and 3 days". Years are counted as birthdays are. */
export function describeGap(calendar: Calendar, from: Day, to: Day): string {
  const max = calendar.yearOn(to).year - calendar.yearOn(from).year;
  const years = addYears(calendar, from, max) > to ? max - 1 : max;
  return formatDuration({ years, months: 0, days: to - addYears(calendar, from, years) }) || 'no time';
}
