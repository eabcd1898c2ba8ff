// The full UTCDate builds Intl formatters as it loads, which costs 8 MiB.
import { UTCDateMini } from '@date-fns/utc/date/mini';
import { millisecondsInDay } from 'date-fns/constants';
import { isLeapYear } from 'date-fns/isLeapYear';
import { setYear } from 'date-fns/setYear';
import type { CalendarDefinition, Leap, YearLayout } from './definition.js';

export const GREGORIAN_LEAP_TERMS: Leap['terms'] = [{ every: 4 }, { every: 100, except: true }, { every: 400 }];

export const GREGORIAN: CalendarDefinition = {
  name: 'Gregorian',
  yearZero: true,
  week: {
    names: ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'],
    anchor: { year: 1, weekday: 0 },
  },
  spans: [
    { name: 'January', days: 31 },
    { name: 'February', days: 28, leaps: [{ days: 1, terms: GREGORIAN_LEAP_TERMS }] },
    { name: 'March', days: 31 },
    { name: 'April', days: 30 },
    { name: 'May', days: 31 },
    { name: 'June', days: 30 },
    { name: 'July', days: 31 },
    { name: 'August', days: 31 },
    { name: 'September', days: 30 },
    { name: 'October', days: 31 },
    { name: 'November', days: 30 },
    { name: 'December', days: 31 },
  ],
};

// The Date constructor reads years 0 to 99 as 1900 to 1999; setYear does not.
function newYearsDay(year: number): Date {
  return setYear(new UTCDateMini(0), year);
}

const YEAR_ZERO = newYearsDay(0).getTime();
const COMMON_LENGTHS = GREGORIAN.spans.map(({ days }) => days);
const LEAP_LENGTHS = GREGORIAN.spans.map(({ days, leaps }) => (leaps ? days + 1 : days));

export const GREGORIAN_LAYOUT: YearLayout = {
  startOf: (year) => (newYearsDay(year).getTime() - YEAR_ZERO) / millisecondsInDay,
  lengthsIn: (year) => (isLeapYear(newYearsDay(year)) ? LEAP_LENGTHS : COMMON_LENGTHS),
};
