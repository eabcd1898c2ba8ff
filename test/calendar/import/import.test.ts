import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addDuration } from '../../../src/calendar/arithmetic.js';
import { dateOf, dayOf } from '../../../src/calendar/calendar.js';
import { formatDate } from '../../../src/calendar/format.js';
import { importCalendar } from '../../../src/calendar/import/index.js';
import { parseDate } from '../../../src/calendar/parse-date.js';
import { Refusal } from '../../../src/common/refusal.js';
import { daysFrom, fantasyCalendar, lengths, read, sample, simpleCalendar, today } from '../../support/calendars.js';
import { mutationsOf } from '../../support/mutate.js';
import { resultOrRefusal } from '../../support/refusal.js';
import { sampleSize } from '../../support/samples.js';

test.each([
  ['leap-month', '1 Alder 100', { 270: '1 Feast 104', 10000: '8 Birch 265' }],
  ['cyclic', '1 Alder 100', { 1000: '6 Birch 116', 10000: '12 Birch 265' }],
  ['numbered', '15 Alder 100', { 17: '1 Birch 100', 10000: '13 Alder 266' }],
  ['ends-year', '1 Alder 49', { 69: '10 Alder 50', 70: '1 Alder 1 of the Second Age' }],
  ['restart', '1 Alder 1359 of the Third Age', { 60: '1 Alder 1360 of the Third Age' }],
  ['sc-split', '1 Alder 100', { 17: 'Feast 100', 18: '18 Alder 100' }],
  ['sc-greg-start', '1 Alder 101', { 270: '31 Alder 105' }],
  ['three-leap-same', '1 Alder 100', { 302: '33 Birch 104', 303: '1 Alder 105' }],
  ['calendarium-data', '30 Birch -3', { 1: '1 Alder -2', 123: '1 Alder 1' }],
  ['donjon', '1 Alder 12', { 30: '1 Month 2 12', 99: '36 Cedar 12', 100: '1 Alder 13' }],
  ['calendaria', '3 Birch 1492 VR', { 28: '1 Alder 1493 VR' }],
  ['seasons-and-stars', '1 Alder 40 SR', { 30: '1 Lanterns 40 SR', 32: 'Leapfest 40 SR', 33: '1 Birch 40 SR' }],
])('%s.json starts on %s, and counts on from there', (name, first, later) => {
  const imported = read(sample(name));
  expect(today(imported)).toBe(first);
  for (const [days, shown] of Object.entries(later)) {
    expect(today(imported, Number(days))).toBe(shown);
    expect(parseDate(imported.calendar, shown)).toBe(imported.today + Number(days));
  }
});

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
    expect(read({ calendars: [simpleCalendar(), simpleCalendar({ name: 'Other' })] }, 'other')).toMatchObject({
      calendar: { name: 'Other' },
      notes: [],
    });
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
      fantasyCalendar({
        leapDays: [{ intercalary: true, day: 15, not_numbered: true }],
        now: { timespan: 0, day: 17 },
      }),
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

  test('a numbered leap day can be typed by its name, in the years that have it', () => {
    const imported = read(sample('numbered'));
    expect(daysFrom(imported, 'Still 100', 1)).toEqual(['12 Alder 100']);
    expect(() => parseDate(imported.calendar, 'Still 101')).toThrow(/no Still in 101/);
  });

  test('a leap day in a leap month counts the times that the month has come', () => {
    const file = fantasyCalendar({
      timespans: [month('Spare', 10, 3), month('Reap', 20)],
      leapDays: [{ interval: '2' }],
    });
    expect(lengths(read(file), 2, 3, 4, 6, 9, 12)).toEqual([20, 30, 20, 31, 30, 31]);
  });

  test('names lose their HTML entities, and are typed without their "The"', () => {
    const feast = { ...month('The Feast of the Moon', 1), type: 'intercalary' };
    const imported = read(fantasyCalendar({ timespans: [month('Quen&#39;pillar', 9), feast, month('2 Yule', 1)] }));
    expect(daysFrom(imported, "8 Quen'pillar 5", 1)).toEqual(["9 Quen'pillar 5"]);
    expect(daysFrom(imported, 'Feast of the Moon 5', 1)).toEqual(['2 Yule 5']);
    expect(daysFrom(imported, '2 Yule 5', 1)).toEqual(["1 Quen'pillar 6"]);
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
  ['a cycle with no length', fantasyCalendar({ leapDays: [{ cyclic_interval: true }] }), /cyclic_interval/],
  ['an era that ends a year on no day', fantasyCalendar({ eras: [{ settings: { ends_year: true } }] }), /ends_year/],
  ['variants of another file', { id: 'trek', translations: {}, baseCalendar: 'gregorian' }, /baseCalendar/],
  [
    'months longer than their year',
    { ...sample('donjon'), month_len: { 1: 34, Alder: 30, Cedar: 50 } },
    /114 days, but year_len is 100/,
  ],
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
    ...['ends-year', 'leap-month', 'calendarium-data', 'calendaria', 'seasons-and-stars', 'donjon'].map((name) =>
      mutationsOf(sample(name)),
    ),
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
    { numRuns: sampleSize(500, 2000) },
  );
});
