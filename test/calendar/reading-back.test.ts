import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CALENDARS } from '../../src/calendar/built-in.js';
import { dateOf } from '../../src/calendar/calendar.js';
import { formatDate, formatDateWithWeekday, formatDayOfYear } from '../../src/calendar/format.js';
import { parseDate, parseDayOfYear, parseFutureDate } from '../../src/calendar/parse-date.js';
import { parseDayRange } from '../../src/calendar/partial-dates.js';
import { isAccepted } from '../../src/common/refusal.js';
import { daysFrom, fantasyCalendar, gregorianExport, lengths, read, sample, today } from '../support/calendars.js';
import { sampleSize } from '../support/samples.js';

const SAMPLES = readdirSync(new URL('../fixtures/calendars', import.meta.url)).map((name) => name.replace('.json', ''));
const month = (name: string, length = 30, type = 'month') => ({ name, type, length });

function expectToReadBack(calendar, day: number) {
  for (const shown of [formatDate(calendar, day), formatDateWithWeekday(calendar, day)]) {
    const readings = [
      parseDate(calendar, shown),
      parseFutureDate(calendar, shown, 0),
      parseDayRange(calendar, shown, 0).last,
    ];
    expect(readings, shown).toEqual([day, day, day]);
  }
  const { year: _year, ...ofYear } = dateOf(calendar, day);
  expect(parseDayOfYear(calendar, formatDayOfYear(calendar, ofYear))).toEqual(ofYear);
}

const days = fc.oneof(fc.integer({ min: -800, max: 800 }), fc.integer({ min: -900_000, max: 900_000 }));

test('every date that is shown reads back as the same day, in the built-in calendars and the samples', () => {
  const calendars = [...Object.values(CALENDARS), ...SAMPLES.map((name) => read(sample(name)).calendar)];
  fc.assert(fc.property(fc.constantFrom(...calendars), days, expectToReadBack), { numRuns: sampleSize(800, 3000) });
});

test('and so it does whatever the months, weekdays and eras are called, unless the file is refused for a name', () => {
  const words = [
    'Alder',
    '12',
    '1st',
    'of',
    'the',
    'Moon',
    'First',
    'May',
    'BC',
    'Year',
    'Day',
    'today',
    '-3',
    '(Frost)',
    'c.',
    'Monday',
    '星',
  ];
  const name = fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 3 }).map((some) => some.join(' '));
  const names = (count: number) => fc.uniqueArray(name, { minLength: count, maxLength: count });
  const numRuns = sampleSize(80, 300);
  let imported = 0;
  fc.assert(
    fc.property(
      names(3),
      names(3),
      names(2),
      fc.boolean(),
      fc.array(days, { minLength: 8 }),
      (months, week, eras, restart, some) => {
        const file = fantasyCalendar({
          timespans: [month(months[0]), month(months[1], 1, 'intercalary'), month(months[2])],
          eras: eras.map((each, n) => ({
            name: each,
            date: { year: n ? 5 : -9, timespan: 0, day: 1 },
            settings: { restart: restart && n > 0 },
          })),
        });
        Object.assign(file.static_data.year_data, { global_week: week, first_day: 1, overflow: true });
        if (!isAccepted(() => read(file))) {
          expect(() => read(file)).toThrow(/are called “|is also a day of another month/);
          return;
        }
        imported++;
        const { calendar } = read(file);
        for (const day of some) expectToReadBack(calendar, day);
      },
    ),
    { numRuns },
  );
  expect(imported).toBeGreaterThan((numRuns * 2) / 3);
});

test.each([
  ['era-negative-year', '10 Alder -327, Age of Mist', '10 Alder -327'],
  ['era-year-zero', '10 Alder 864, After the Flood', '10 Alder 864'],
  ['era-old-plugin', '10 Alder 105, Age of Iron', '10 Alder 105'],
  ['year-in-era', '1 Alder 101 IE', '1 Alder 200'],
])('%s starts on %s, which with no era is %s', (name, shown, bare) => {
  const imported = read(sample(name));
  expect([today(imported), parseDate(imported.calendar, bare)]).toEqual([shown, imported.today]);
});

test('an era that starts on no day is named as left out', () => {
  const file = sample('era-old-plugin');
  file.static.eras[0].start.day = 99;
  expect(read(file).notes).toEqual([expect.stringMatching(/^Eras left out.*Age of Iron/)]);
});

test('a name with an HTML entity is the same name wherever it stands', () => {
  const name = 'Sun &amp; Moon';
  const seasons = read({
    ...gregorianExport(),
    months: [{ name, days: 30 }],
    intercalary: [{ name: 'Rest', after: name }],
    leapYear: { rule: 'custom', interval: 4, month: name },
  });
  expect([seasons.calendar.months[0].name, ...lengths(seasons, 3, 4)]).toEqual(['Sun & Moon', 31, 32]);
  const donjon = read({ year_len: 50, n_months: 2, months: [name, 'Last'], month_len: { [name]: 20, Last: 30 } });
  expect(donjon.calendar.months[0]).toMatchObject({ name: 'Sun & Moon', lastDay: 20 });
});

test('a month may have a numbered day in every year, and another in leap years', () => {
  const imported = read(sample('two-leap-rules'));
  expect(daysFrom(imported, '30 Alder 99', 2)).toEqual(['Midday 99', '2 Birch 99']);
  expect(daysFrom(imported, 'Overday 100', 1)).toEqual(['3 Birch 100']);
  expect([lengths(imported, 99, 100), imported.notes]).toEqual([[61, 62], []]);
});

test('numbered leap days of two rules stand apart, and the import says so', () => {
  const file = sample('two-leap-rules');
  file.static_data.year_data.leap_days[0].interval = '10';
  const imported = read(file);
  expect(lengths(imported, 99, 104, 110, 100)).toEqual([60, 61, 61, 62]);
  expect(imported.notes).toEqual([expect.stringContaining('“Birch” has leap days of more than one rule')]);
});

test('a weekday called "of" leaves the word free, and a festival that is named like a date is refused', () => {
  const file = fantasyCalendar({ timespans: [month('Alder'), month('12 Birch'), month('Cedar')] });
  Object.assign(file.static_data.year_data, { global_week: ['of', 'Sun', 'Star'], first_day: 1, overflow: true });
  const { calendar } = read(file);
  expect(formatDate(calendar, parseDate(calendar, '2nd of Alder 5'))).toBe('2 Alder 5');
  expect(() => read(fantasyCalendar({ timespans: [month('Alder'), month('12 Alder', 1, 'intercalary')] }))).toThrow(
    /“12 Alder” is also a day/,
  );
});
