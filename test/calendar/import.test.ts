import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addDuration } from '../../src/calendar/arithmetic.js';
import { dateOf, dayOf } from '../../src/calendar/calendar.js';
import { formatDate } from '../../src/calendar/format.js';
import { importCalendar } from '../../src/calendar/import/index.js';
import { parseDate } from '../../src/calendar/parse-date.js';
import { Refusal } from '../../src/refusal.js';
import { fantasyCalendar, simpleCalendar } from '../support/calendars.js';
import { mutationsOf } from '../support/mutate.js';
import { resultOrRefusal } from '../support/refusal.js';

const read = (file: object | string) =>
  importCalendar(Buffer.from(typeof file === 'string' ? file : JSON.stringify(file)));
const lengths = ({ calendar }, ...years: number[]) =>
  years.map((year) => calendar.year(year).end - calendar.year(year).start);
const daysFrom = ({ calendar }, from: string, count: number) =>
  Array.from({ length: count }, (_, index) => formatDate(calendar, parseDate(calendar, from) + index + 1));
const today = (imported) => formatDate(imported.calendar, imported.today);

describe('Simple Calendar', () => {
  test('a preset and an export read alike, with a month and day that count from 0', () => {
    for (const file of [{ calendar: simpleCalendar() }, { exportVersion: 2, calendars: [simpleCalendar()] }]) {
      expect(today(read(file))).toBe('5 Reap 812');
      expect(lengths(read(file), 811, 812, 0, -4)).toEqual([60, 62, 62, 62]);
    }
  });

  test.each([
    [{ rule: 'none', customMod: 4 }, [60, 60, 60]],
    [{ rule: 'custom', customMod: 0 }, [60, 60, 60]],
    [{ rule: 'custom', customMod: 4, startingYear: 1 }, [60, 62, 60]],
    [{ rule: 'gregorian', customMod: 0 }, [62, 60, 60]],
  ])('the leap rule %j gives years 800, 801 and 900 their lengths', (leapYear, expected) => {
    expect(lengths(read({ calendar: simpleCalendar({ leapYear }) }), 800, 801, 900)).toEqual(expected);
  });

  test("an offset shifts the days' numbers", () => {
    const months = [
      { name: 'Holiday', numberOfDays: 1, intercalary: true },
      { name: 'Year', numberOfDays: 364, numericRepresentationOffset: 1 },
    ];
    const imported = read({ calendar: simpleCalendar({ months, currentDate: { year: 9, month: 1, day: 0 } }) });
    expect(today(imported)).toBe('2 Year 9');
    expect(daysFrom(imported, '365 Year 9', 2)).toEqual(['Holiday 10', '2 Year 10']);
  });

  test('of several calendars it takes the first, and says so', () => {
    expect(read({ calendars: [simpleCalendar(), simpleCalendar({ name: 'Other' })] }).notes).toEqual([
      expect.stringMatching(/2 calendars.*Vale/),
    ]);
  });
});

describe('Fantasy-Calendar', () => {
  test('the timespan counts festivals, and a month answers to its nickname', () => {
    const imported = read(fantasyCalendar());
    expect(today(imported)).toBe('5 Reap 812');
    expect(
      ['3 thaw 5', '3 the melting 5', '3 Thaw (The Melting) 5'].map((typed) => daysFrom(imported, typed, 1)[0]),
    ).toEqual(Array(3).fill('4 Thaw 5'));
  });

  test('the largest matching term decides, and + ignores the offset', () => {
    expect(lengths(read(fantasyCalendar({ leapDays: [{ interval: '400,!100,4' }] })), 4, 100, 400, 401)).toEqual([
      61, 60, 61, 60,
    ]);
    expect(lengths(read(fantasyCalendar({ leapDays: [{ interval: '+10,4', offset: 1 }] })), 4, 5, 10, 11)).toEqual([
      60, 61, 61, 60,
    ]);
  });

  test('with no year 0, a negative year gets 1 added before the leap test', () => {
    expect(daysFrom(read(fantasyCalendar({ leapDays: [{}] })), '30 Thaw -1', 1)).toEqual(['31 Thaw -1']);
    expect(daysFrom(read(fantasyCalendar({ leapDays: [{}], yearZero: true })), '30 Thaw -1', 1)).toEqual([
      'Lantern Night -1',
    ]);
  });

  test('an intercalary leap day stands after its day, and the current day is a position', () => {
    const imported = read(
      fantasyCalendar({ leapDays: [{ intercalary: true, day: 15 }], now: { timespan: 0, day: 17 } }),
    );
    const { calendar } = imported;
    expect(today(imported)).toBe('16 Thaw 812');
    expect(daysFrom(imported, '15 Thaw 812', 2)).toEqual(['Leapfest 812', '16 Thaw 812']);
    expect(daysFrom(imported, '15 Thaw 813', 1)).toEqual(['16 Thaw 813']);
    const monthAfter = (from: string) =>
      formatDate(calendar, addDuration(calendar, parseDate(calendar, from), { years: 0, months: 1, days: 0 }));
    expect([monthAfter('Leapfest 812'), monthAfter('20 Reap 811')]).toEqual(['15 Reap 812', '20 Thaw 812']);
  });

  test("a yearly intercalary day is part of the common year, and takes a day's number unless told not to", () => {
    const yearly = { intercalary: true, day: 0, interval: '1' };
    expect(read(fantasyCalendar({ leapDays: [yearly] })).calendar.commonYear.end).toBe(61);
    expect(daysFrom(read(fantasyCalendar({ leapDays: [yearly] })), 'Leapfest 5', 1)).toEqual(['2 Thaw 5']);
    expect(daysFrom(read(fantasyCalendar({ leapDays: [{ ...yearly, not_numbered: true }] })), 'Leapfest 5', 1)).toEqual(
      ['1 Thaw 5'],
    );
  });

  test('a leap day every 0 years never comes', () => {
    expect(read(fantasyCalendar({ leapDays: [{ interval: '0' }] })).calendar.leapRule).toBe('none');
  });
});

test('a byte-order mark, CRLF, another key order, extra keys and numbers as text change nothing', () => {
  const clean = fantasyCalendar({ leapDays: [{}] });
  const untidy = (_key: string, value: unknown) => {
    if (typeof value === 'number') return String(value);
    return value?.constructor === Object
      ? Object.fromEntries([...Object.entries(value).reverse(), ['extra', true]])
      : value;
  };
  const saved = read(`\ufeff${JSON.stringify(clean, untidy, '\t').replaceAll('\n', '\r\n')}`);
  expect([saved.calendar.source, saved.today]).toEqual([read(clean).calendar.source, read(clean).today]);
});

const month = (name: string, length: number, interval = 1) => ({ name, type: 'month', length, interval });

test.each([
  ['a leap month', fantasyCalendar({ timespans: [month('Thaw', 30), month('Spare', 30, 3)] }), /Spare.*leap month/],
  ['a cyclic interval', fantasyCalendar({ leapDays: [{ cyclic_interval: true }] }), /cyclic_interval/],
  ['an era that ends a year', fantasyCalendar({ eras: [{ settings: { ends_year: true } }] }), /ends_year/],
  ['no months', fantasyCalendar({ timespans: [] }), /no months/],
  ['a year of 0 days', fantasyCalendar({ timespans: [month('Void', 0)] }), /0 days/],
  ['two months of one name', fantasyCalendar({ timespans: [month('Thaw', 9), month('thaw', 9)] }), /two months/],
  [
    'a month with no length',
    fantasyCalendar({ timespans: [month('Thaw', undefined)] }),
    /timespans\[0\].length: is missing/,
  ],
  ['no calendar', { exportVersion: 2, calendars: [] }, /no calendar/],
  ['other JSON', { hello: 'world' }, /not a calendar export/],
  ['a truncated file', JSON.stringify(fantasyCalendar()).slice(0, 200), /not valid JSON/],
  ['deep nesting', '['.repeat(100_000), /not valid JSON/],
  ['too many values', `[${'[],'.repeat(400_000)}0]`, /not a calendar export/],
  ['an empty file', '', /empty/],
])('%s is refused by name', (_case, file, reason) => {
  expect(() => read(file)).toThrow(reason);
});

test('a damaged export is refused, or gives a calendar that counts', () => {
  const files = fc.oneof(
    mutationsOf(
      fantasyCalendar({
        leapDays: [
          { intercalary: true, day: 3 },
          { name: 'Extra', interval: '400,!100,4' },
        ],
      }),
    ),
    mutationsOf({ calendars: [simpleCalendar()] }),
    fc.uint8Array(),
  );
  fc.assert(
    fc.property(files, fc.integer({ min: -9999, max: 9999 }), (bytes, day) => {
      const imported = resultOrRefusal(() => importCalendar(bytes));
      if (imported instanceof Refusal) return;
      const date = dateOf(imported.calendar, day);
      expect(dayOf(imported.calendar, date.year, date)).toBe(day);
      expect(addDuration(imported.calendar, day, { years: 1, months: 1, days: 1 })).toBeGreaterThan(day);
    }),
    { numRuns: 2000 },
  );
});
