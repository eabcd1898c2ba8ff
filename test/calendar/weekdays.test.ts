import { expect, test } from 'vitest';
import { CALENDARS } from '../../src/calendar/built-in.js';
import { formatDateWithWeekday } from '../../src/calendar/format.js';
import { parseDate } from '../../src/calendar/parse-date.js';
import { read, sample } from '../support/calendars.js';

const calendarOf = (name: string) => CALENDARS[name] ?? read(sample(name)).calendar;
const shown = (calendar, typed: string) => formatDateWithWeekday(calendar, parseDate(calendar, typed));

test.each([
  ['gregorian', '1 January 2000', 'Saturday, 1 January 2000'],
  ['gregorian', 'Thu 1 Jan 1970', 'Thursday, 1 January 1970'],
  ['greyhawk', 'Godsday 4 Fireseek 590', 'Godsday, 4 Fireseek 590'],
  ['harptos', '5 Mirtul 1358', '5 Mirtul 1358'],
  ['donjon', '1 Alder 12', 'Tide, 1 Alder 12'],
  ['calendaria', '2 Alder 1400', 'Tide, 2 Alder 1400 VR'],
  ['seasons-and-stars', '30 Alder 0', 'Moon, 30 Alder 0 SR'],
  ['seasons-and-stars', '2 Lanterns 0', '2 Lanterns 0 SR'],
  ['seasons-and-stars', '1 Birch 0', 'Tide, 1 Birch 0 SR'],
])('%s: %s is shown today as %s', (name, typed, expected) => {
  expect(shown(calendarOf(name), typed)).toBe(expected);
});

test.each([
  ['gregorian', 'Monday 25 July 1653', /is a Friday, not a Monday/],
  ['greyhawk', 'Freeday, 4 Fireseek 590', /is a Godsday, not a Freeday/],
  ['seasons-and-stars', 'Sun, 1 Lanterns 3', /outside the week/],
])('%s: %s is refused, naming the right day', (name, typed, reason) => {
  expect(() => parseDate(calendarOf(name), typed)).toThrow(reason);
});

test('no weekday is shown where a month has a week of its own', () => {
  const file = sample('leap-month');
  expect(shown(read(file).calendar, '2 Alder 1')).toBe('b, 2 Alder 1');
  file.static_data.year_data.timespans[2].week = ['x', 'y'];
  expect(shown(read(file).calendar, '2 Alder 1')).toBe('2 Alder 1');
});
