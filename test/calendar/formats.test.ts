import { describe, expect, test } from 'vitest';
import { parseDate } from '../../src/calendar/parse-date.js';
import { daysFrom, lengths, read, sample, today } from '../support/calendars.js';

describe('Calendarium', () => {
  const [vale] = sample('calendarium-data').calendars;
  const changed = (changes: object, current = vale.current) =>
    read({ ...vale, current, static: { ...vale.static, ...changes } });
  const leapDay = (...interval: object[]) => changed({ leapDays: [{ name: 'Extra', timespan: 0, interval }] });

  test("an export reads as a vault's data does, and keeps none of its events", () => {
    const { source } = read(vale).calendar;
    expect(source).toEqual(read(sample('calendarium-data')).calendar.source);
    expect(JSON.stringify(source)).not.toContain('secret');
  });

  test('a leap day that lengthens a festival has its own name, and "every 4" before year 1 is -4', () => {
    const imported = read(vale);
    expect(lengths(imported, 3, 4)).toEqual([61, 62]);
    expect(daysFrom(imported, 'Long Feast -4', 1)).toEqual(['1 Birch -4']);
    expect(() => parseDate(imported.calendar, 'Long Feast -1')).toThrow(/no Long Feast in -1/);
  });

  test('an exclusive interval cancels the one before it, and on its own brings the day in all other years', () => {
    const gregorian = leapDay({ interval: 400 }, { interval: 100, exclusive: true }, { interval: 4 });
    expect(lengths(gregorian, 4, 100, 400, 401)).toEqual([62, 61, 62, 61]);
    expect(lengths(leapDay({ interval: 3, exclusive: true }), 1, 2, 3)).toEqual([62, 62, 61]);
  });

  test('the current month is counted among those that its year has', () => {
    const months = vale.static.months.with(1, { name: 'Spare', type: 'month', length: 10, interval: 2 });
    const on = (year: number) => today(changed({ months, leapDays: [] }, { year, month: 1, day: 5 }));
    expect([on(7), on(8)]).toEqual(['5 Birch 7', '5 Spare 8']);
  });

  test('names lose their HTML entities', () => {
    const months = [{ name: 'Quen&#39;pillar', type: 'month', length: 9 }];
    expect(today(changed({ months, leapDays: [] }, { year: 7, month: 0, day: 1 }))).toBe("1 Quen'pillar 7");
  });

  test('a current date with no month gives only its year', () => {
    const imported = changed({}, { year: 7, month: null, day: 30 });
    expect([today(imported), imported.hasOnlyYear]).toEqual(['1 Alder 7', true]);
  });

  test('an era with endsYear makes its date the last day of that year', () => {
    const eras = [{ name: 'Ash', endsYear: true, date: { year: 9, month: 0, day: 10 } }];
    expect(daysFrom(changed({ eras }), '10 Alder 9', 1)).toEqual(['1 Alder 10, Ash']);
  });
});

describe('Calendaria', () => {
  const vale = sample('calendaria');

  test('translation keys become words, and leapDays is the whole length', () => {
    const imported = read(vale);
    expect([imported.calendar.name, lengths(imported, 1491, 1492)]).toEqual(['Vale', [61, 62]]);
    expect(daysFrom(imported, 'Long Feast 1492', 1)).toEqual(['1 Birch 1492 VR']);
  });

  test("a preset starts in its yearZero, and a settings export's year is counted from there", () => {
    expect(today(read({ ...vale, currentDate: undefined }))).toBe('1 Alder 1400 VR');
    const calendarData = { ...vale, currentDate: { year: 92, month: 0, day: 7 } };
    expect(today(read({ version: 1, settings: {}, calendarData }))).toBe('7 Alder 1492 VR');
  });

  test('a pattern is a vote, and years.leapYear applies only without leapYearConfig', () => {
    const years = { leapYear: { leapStart: 1, leapInterval: 5 } };
    const under = (leapYearConfig: object) => lengths(read({ ...vale, years, leapYearConfig }), 2, 6, 10, 30);
    expect(under({ rule: 'custom', pattern: '2,3,!10' })).toEqual([62, 62, 61, 62]);
    expect(under({ rule: 'none' })).toEqual([61, 62, 61, 61]);
  });

  test('months that have been put out of their numbered order are pointed out', () => {
    const { a, b, f } = vale.months.values;
    expect([read(vale).notes, read({ ...vale, months: { values: { a, b, f } } }).notes]).toEqual([
      [],
      [expect.stringContaining('ordinals')],
    ]);
  });

  test('eras that share an abbreviation go by their names', () => {
    const eras = ['Old', 'New'].map((name, index) => ({ name, abbreviation: 'AR', startYear: 1 + 1000 * index }));
    expect(today(read({ ...vale, eras }))).toBe('3 Birch 1492, New');
  });

  test('a year with no months is typed as a day and a year', () => {
    const file = { ...vale, months: { values: {} }, days: { daysPerYear: 365 }, eras: {} };
    expect(daysFrom(read(file), '340-1135', 1)).toEqual(['341 Day 1135']);
  });
});

describe('Seasons & Stars', () => {
  const vale = sample('seasons-and-stars');

  test('a missing section is Gregorian, and a month never falls below one day', () => {
    expect(lengths(read({ id: 'plain', translations: {} }), 1900, 2000)).toEqual([365, 366]);
    const leapYear = { rule: 'custom', interval: 2, month: 'Birch', extraDays: -99 };
    expect(lengths(read({ ...vale, leapYear, intercalary: [] }), 1, 2)).toEqual([60, 31]);
  });

  test('a name picks a variant, and without one the reply says that there are some', () => {
    expect(today(read(vale, 'coast'))).toBe('1 Gull 40 SR');
    expect(read(vale).notes).toEqual([expect.stringContaining('has variants')]);
  });
});

test('donjon shares the days that are left among the months that have no length', () => {
  const { calendar } = read({ year_len: 100, n_months: 4, months: ['Alder'], month_len: { Alder: 29 } });
  expect(calendar.months.map(({ name, lastDay }) => `${name}: ${lastDay}`)).toEqual([
    'Alder: 29',
    'Month 2: 23',
    'Month 3: 24',
    'Month 4: 24',
  ]);
});
