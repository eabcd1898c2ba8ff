import { readFileSync } from 'node:fs';
import { formatDate } from '../../src/calendar/format.js';
import { importCalendar } from '../../src/calendar/import/index.js';
import { parseDate } from '../../src/calendar/parse-date.js';

export const read = (file: object | string, name = '') =>
  importCalendar(Buffer.from(typeof file === 'string' ? file : JSON.stringify(file)), name);
export const today = (imported, later = 0) => formatDate(imported.calendar, imported.today + later);
export const lengths = ({ calendar }, ...years: number[]) =>
  years.map((year) => calendar.year(year).end - calendar.year(year).start);
export const daysFrom = ({ calendar }, from: string, count: number) =>
  Array.from({ length: count }, (_, index) => formatDate(calendar, parseDate(calendar, from) + index + 1));

/** One of the small exports in `test/fixtures/calendars`. */
export function sample(name: string) {
  return JSON.parse(readFileSync(new URL(`../fixtures/calendars/${name}.json`, import.meta.url), 'utf8'));
}

/** Small exports in each program's shape. */
export function simpleCalendar(changes = {}) {
  const month = (name: string, days: number, leapDays = days, intercalary = false) => ({
    name,
    numberOfDays: days,
    numberOfLeapYearDays: leapDays,
    intercalary,
  });
  return {
    name: 'Vale',
    currentDate: { year: 812, month: 3, day: 4, seconds: 0 },
    leapYear: { rule: 'custom', customMod: 4 },
    months: [
      month('Thaw', 30),
      month('Lantern Night', 1, 1, true),
      month('Leapfest', 0, 1, true),
      month('Reap', 29, 30),
    ],
    ...changes,
  };
}

export function fantasyCalendar({
  timespans = undefined,
  leapDays = [],
  eras = [],
  yearZero = undefined,
  now = {},
} = {}) {
  const month = (name: string, length: number, type = 'month') => ({ name, type, length, interval: 1, offset: 0 });
  return {
    name: 'Vale',
    static_data: {
      year_data: {
        timespans: timespans ?? [
          month('Thaw (The Melting)', 30),
          month('Lantern Night', 1, 'intercalary'),
          month('Reap', 29),
        ],
        leap_days: leapDays.map((leapDay) => ({
          name: 'Leapfest',
          timespan: 0,
          interval: '4',
          offset: 0,
          intercalary: false,
          ...leapDay,
        })),
      },
      settings: { year_zero_exists: yearZero },
      eras,
    },
    dynamic_data: { year: 812, timespan: 2, day: 5, epoch: 0, ...now },
    events: [{ name: 'The duke is a vampire' }],
  };
}

/** The calendar of Harptos, as Simple Calendar exports it. */
export function harptosExport(currentDate: object) {
  const names =
    'Hammer *Midwinter Alturiak Ches Tarsakh *Greengrass Mirtul Kythorn Flamerule *Midsummer *Shieldmeet Eleasis Eleint ' +
    '*Highharvestide Marpenoth Uktar *Moonfeast Nightal';
  const months = names.split(' ').map((name) => {
    const days = name.startsWith('*') ? 1 : 30;
    return {
      name: name.replace('*', ''),
      numberOfDays: name === '*Shieldmeet' ? 0 : days,
      numberOfLeapYearDays: days,
      intercalary: days === 1,
    };
  });
  return { exportVersion: 2, calendars: [simpleCalendar({ name: 'Harptos', months, currentDate })], notes: {} };
}

/** The Gregorian calendar's days, with a week and an era of its own, as Seasons & Stars writes it. */
export function gregorianExport() {
  return {
    id: 'earth',
    translations: {},
    year: { startDay: 0, suffix: 'AE' },
    weekdays: [{ name: 'Work' }, { name: 'Rest' }],
  };
}
