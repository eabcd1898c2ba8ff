import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addDuration, firstOccurrence, lastAnniversaryYear } from '../../src/calendar/arithmetic.js';
import { CALENDARS, calendarFrom } from '../../src/calendar/built-in.js';
import { GREGORIAN } from '../../src/calendar/built-in-definitions.js';
import { dateOf, dayOf } from '../../src/calendar/calendar.js';
import { leapYearCounter, modulo } from '../../src/calendar/definition.js';
import { formatDate } from '../../src/calendar/format.js';
import { parseDate } from '../../src/calendar/parse-date.js';
import { parseDuration } from '../../src/calendar/parse-duration.js';

test.each([
  ['gregorian', '31 January 1651', '1 month', '28 February 1651'],
  ['gregorian', '29 February 1604', '1 year', '28 February 1605'],
  ['gregorian', '29 February 1604', '1 year 1 month', '28 March 1605'],
  ['gregorian', '31 December -1', '1 day', '1 January 0'],
  ['gregorian', '28 February 0', '1 day', '29 February 0'],
  ['gregorian', '1 March 51', '49 years', '1 March 100'],
  ['greyhawk', '28 Sunsebb -1', '1 day', '1 Needfest 1'],
  ['greyhawk', '3 Needfest 576', '28 months 14 days', '14 Flocktime 578'],
  ['greyhawk', '3 Needfest 576', '1 year', '3 Needfest 577'],
  ['harptos', 'Midsummer 1372', '1 day', 'Shieldmeet 1372'],
  ['harptos', 'Midsummer 1373', '1 day', '1 Eleasis 1373'],
  ['harptos', '1 Hammer 1372', '365 days', '30 Nightal 1372'],
  ['harptos', 'Shieldmeet 1372', '5 months 1 day', '1 Hammer 1373'],
  ['harptos', 'Shieldmeet 1372', '1 year', 'Midsummer 1373'],
  ['krynn', '1 Newkolt 351', '336 days', '1 Newkolt 352'],
])('%s: %s + %s is %s', (id, from, by, to) => {
  const calendar = CALENDARS[id];
  expect(formatDate(calendar, addDuration(calendar, parseDate(calendar, from), parseDuration(by)))).toBe(to);
});

test.each([
  ['gregorian', '20 June 1600', 49, '25 March 1650'],
  ['gregorian', '20 June 1600', 50, '20 June 1650'],
  ['gregorian', '29 February 1604', 0, '28 February 1605'],
  ['gregorian', '29 February 1604', 1, '1 March 1605'],
  ['greyhawk', '1 Needfest -24', 599, '1 Needfest 576'],
  ['harptos', 'Shieldmeet 1372', 0, 'Midsummer 1373'],
  ['harptos', 'Shieldmeet 1372', 1, '1 Eleasis 1373'],
])('%s: one born on %s is %i on %s', (id, born, age, on) => {
  const calendar = CALENDARS[id];
  const birth = dateOf(calendar, parseDate(calendar, born));
  expect(lastAnniversaryYear(calendar, birth, parseDate(calendar, on)) - birth.year).toBe(age);
});

test('a leap day next comes in a year that has it, however rare, or never if its rule cancels itself', () => {
  const next = (terms: object[]) => {
    const calendar = calendarFrom({
      name: 'Rare',
      yearZero: true,
      spans: [{ name: 'Moon', days: 30, leaps: [{ days: 1, terms }] }],
    });
    const day = firstOccurrence(calendar, { month: 0, day: 31 }, parseDate(calendar, '1 Moon 97'));
    return day && formatDate(calendar, day);
  };
  expect(next([{ every: 4 }, { every: 100, except: true }])).toBe('31 Moon 104');
  expect(next([{ every: 10_000, offset: 5 }])).toBe('31 Moon 10005');
  expect(next([{ every: 2 }, { every: 4, except: true }, { every: 4, offset: 2, except: true }])).toBeUndefined();
});

describe('properties', () => {
  const term = fc.record({
    every: fc.integer({ min: 1, max: 30 }),
    offset: fc.integer({ min: -9, max: 9 }),
    except: fc.boolean(),
  });
  const terms = fc.uniqueArray(term, { maxLength: 4, selector: ({ every }) => every });
  const anyDay = fc.integer({ min: -36_000_000, max: 36_000_000 });

  test('leap years counted by formula are those where the largest matching term adds the day', () => {
    fc.assert(
      fc.property(terms, fc.integer({ min: -500, max: 500 }), (rule, year) => {
        const deciding = rule
          .filter(({ every, offset }) => modulo(year - offset, every) === 0)
          .sort((a, b) => b.every - a.every)[0];
        const count = leapYearCounter(rule);
        expect(count(year + 1) - count(year) === 1).toBe(deciding !== undefined && !deciding.except);
      }),
      { numRuns: 2000 },
    );
  });

  test('in random calendars a day goes to a date and back, and to text and back', () => {
    const span = fc.record({
      days: fc.integer({ min: 1, max: 40 }),
      festival: fc.boolean(),
      firstDay: fc.integer({ min: 1, max: 3 }),
      leaps: fc.array(fc.record({ days: fc.integer({ min: 1, max: 3 }), terms }), { maxLength: 2 }),
    });
    fc.assert(
      fc.property(
        fc.array(span, { maxLength: 8 }),
        fc.boolean(),
        fc.integer({ min: -900_000, max: 900_000 }),
        (spans, yearZero, day) => {
          const named = [...spans, { days: 10 }].map((each, index) => ({ ...each, name: `Moon ${index + 1}` }));
          const calendar = calendarFrom({ name: 'Random', yearZero, spans: named });
          const date = dateOf(calendar, day);
          expect(dayOf(calendar, date.year, date)).toBe(day);
          expect(calendar.year(date.year).end).toBe(calendar.year(date.year + 1).start);
          expect(parseDate(calendar, formatDate(calendar, day))).toBe(day);
        },
      ),
      { numRuns: 500 },
    );
  });

  test('a table-defined Gregorian calendar agrees with the date-fns one, and both with Date', () => {
    const byTable = calendarFrom(GREGORIAN);
    const unixEpoch = parseDate(CALENDARS.gregorian, '1 January 1970');
    fc.assert(
      fc.property(fc.oneof(anyDay, fc.integer({ min: -800, max: 40_000 })), (day) => {
        const native = new Date((day - unixEpoch) * 86_400_000);
        const expected = { year: native.getUTCFullYear(), month: native.getUTCMonth(), day: native.getUTCDate() };
        expect([dateOf(byTable, day), dateOf(CALENDARS.gregorian, day)]).toEqual([expected, expected]);
      }),
      { numRuns: 2000 },
    );
  });
});
