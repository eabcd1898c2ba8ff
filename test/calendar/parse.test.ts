import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CALENDARS } from '../../src/calendar/built-in.js';
import { formatDate, formatDayOfYear } from '../../src/calendar/format.js';
import { parseDate, parseDayOfYear, parseFutureDate, suggestDate } from '../../src/calendar/parse-date.js';
import { parseDuration } from '../../src/calendar/parse-duration.js';
import { Refusal } from '../../src/common/refusal.js';
import { resultOrRefusal } from '../support/refusal.js';

const reread = (id: string, typed: string) => formatDate(CALENDARS[id], parseDate(CALENDARS[id], typed));

test.each([
  ...['July 25th, 1653', '25th of july 1653', '25 Jul 1653', '1653-07-25', '25/07/1653', '7/25/1653', '25.07.1653'],
  ...['25-JUL-1653', 'the 25th day of July in the year 1653 A.D.', '1653 July 25', 'July 25,1653', '25 July 1,653'],
  ...['Friday, 25 July 1653.', '1653–07–25', '25July1653', '25\u00a0July\u00a01653'],
])('%j is 25 July 1653', (typed) => {
  expect(reread('gregorian', typed)).toBe('25 July 1653');
});

test.each([
  ['gregorian', '3 March 51', '3 March 51'],
  ['gregorian', 'July 25,576', '25 July 576'],
  ['gregorian', '04/04/1651', '4 April 1651'],
  ['gregorian', '15 March 44 BC', '15 March -43'],
  ['gregorian', '3 Sept. 1651', '3 September 1651'],
  ['harptos', 'midsummer 1372', 'Midsummer 1372'],
  ['harptos', '1 Midsummer 1372', 'Midsummer 1372'],
  ['harptos', 'Midsummer 1,372 DR', 'Midsummer 1372'],
  ['harptos', 'the Feast of the Moon, 1372', 'Feast of the Moon 1372'],
  ['harptos', '3 Eleasias 1372', '3 Eleasis 1372'],
  ['greyhawk', '3 Needfest 576 CY', '3 Needfest 576'],
  ['greyhawk', '1 Needfest −24', '1 Needfest -24'],
  ['greyhawk', '9 Ready’reat 576', "9 Ready'reat 576"],
  ['krynn', '2 Newkolt 3 PC', '2 Newkolt -3'],
  ['greyhawk', '1 Needfest 100 BCY', '1 Needfest -100'],
  ['gregorian', '1 May 4710 AR', '1 May 4710'],
  ['harptos', 'Fifth of Mirtul 1358', '5 Mirtul 1358'],
  ['harptos', 'the twenty-first of Mirtul, 1358', '21 Mirtul 1358'],
  ['harptos', '5 Mirtul 1358 DR, Year of Shadows', '5 Mirtul 1358'],
])('%s: %j is %s', (id, typed, clean) => {
  expect(reread(id, typed)).toBe(clean);
});

test.each([
  ['gregorian', '03/04/1651', /3 April 1651 or 4 March 1651/],
  ['gregorian', '30 February 1651', /no 30 February/],
  ['gregorian', '29 February 1700', /no 29 February in 1700/],
  ['gregorian', '25 July', /day, month and year/],
  ['gregorian', 'July 1653', /day, month and year/],
  ['gregorian', '25 Jully 1653', /Nearest: July/],
  ['gregorian', '13/13/1653', /names no month/],
  ['gregorian', '1 July 100001', /Years run from/],
  ['gregorian', '1 July -100001', /Years run from/],
  ['harptos', 'Shieldmeet 1373', /no Shieldmeet in 1373/],
  ['harptos', '2 Midsummer 1372', /single day/],
  ['harptos', '3 Ele 1372', /Eleasis or Eleint/],
  ['greyhawk', '1 Needfest 0', /no year 0/],
  ['greyhawk', '1 Needfest 100 PC', /“pc” is not an era.*with a minus/],
])('%s: %j is refused with the reason', (id, typed, reason) => {
  expect(() => reread(id, typed)).toThrow(reason);
});

test('a day of the year may be a leap day, but takes no year', () => {
  const { gregorian, harptos } = CALENDARS;
  expect(formatDayOfYear(gregorian, parseDayOfYear(gregorian, 'Feb 29th'))).toBe('29 February');
  expect(formatDayOfYear(harptos, parseDayOfYear(harptos, 'shieldmeet'))).toBe('Shieldmeet');
  expect(() => parseDayOfYear(gregorian, '3 March 1651')).toThrow(/no year/);
});

test('where the year may be left out, "March 5,603" still has one', () => {
  const { gregorian } = CALENDARS;
  expect(formatDate(gregorian, parseFutureDate(gregorian, 'March 5,603', 0))).toBe('5 March 603');
});

test('month names complete after the day, and a whole date is left alone', () => {
  expect(suggestDate(CALENDARS.gregorian, '25 ju')).toEqual(['25 June', '25 July']);
  expect(suggestDate(CALENDARS.gregorian, '25 July 16')).toEqual(['25 July 16']);
});

test.each([
  ['3 years 2 months', [3, 2, 0]],
  ['10d', [0, 0, 10]],
  ['1y2m3d', [1, 2, 3]],
  ['A year, two months and 1 week', [1, 2, 7]],
  ['1,000 YEARS', [1000, 0, 0]],
  ['2 tendays', [0, 0, 20]],
])('%j is a length of time', (typed, [years, months, days]) => {
  expect(parseDuration(typed)).toEqual({ years, months, days });
});

test.each(['10', '1.5 years', '1,5 years', '-3d', '2d6 days', '5 minutes', 'soon'])('%j is not', (typed) => {
  expect(() => parseDuration(typed)).toThrow(Refusal);
});

test('any text is refused, or is a date that reads the same when written back', () => {
  const piece = fc.oneof(
    fc.constantFrom('July', 'feb', 'Shieldmeet', 'Needfest', 'of', 'th', 'BC', '-', '/', ',', ' ', ' ', ' '),
    fc.integer({ min: -40, max: 40 }).map(String),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  fc.assert(
    fc.property(fc.constantFrom(...Object.values(CALENDARS)), fc.array(piece, { maxLength: 7 }), (calendar, pieces) => {
      resultOrRefusal(() => parseDuration(pieces.join('')));
      const day = resultOrRefusal(() => parseDate(calendar, pieces.join(' ')));
      if (!(day instanceof Refusal)) expect(parseDate(calendar, formatDate(calendar, day))).toBe(day);
    }),
    { numRuns: 3000 },
  );
});
