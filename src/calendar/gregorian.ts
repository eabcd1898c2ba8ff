import type { CalendarDefinition, Leap } from './definition.js';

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
