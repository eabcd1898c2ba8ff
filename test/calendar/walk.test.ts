import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addDuration, anniversaryInYear } from '../../src/calendar/arithmetic.js';
import { calendarFrom } from '../../src/calendar/built-in.js';
import { dateOf } from '../../src/calendar/calendar.js';
import { modulo } from '../../src/calendar/definition.js';
import { formatDateWithWeekday } from '../../src/calendar/format.js';
import { parseDate } from '../../src/calendar/parse-date.js';
import { weekdayOf } from '../../src/calendar/weekdays.js';
import { sampleSize } from '../support/samples.js';

const YEARS = 14;
const number = (min: number, max: number) => fc.integer({ min, max });
const nested = fc.uniqueArray(fc.record({ every: number(2, 9), offset: number(-3, 3), except: fc.boolean() }), {
  minLength: 1,
  maxLength: 3,
  selector: ({ every }) => every,
});
const cyclic = fc
  .uniqueArray(number(0, 6), { minLength: 1 })
  .map((years) => years.map((offset) => ({ every: 7, offset })));
const terms = fc.oneof(nested, cyclic);

/** A month, a leap month, a festival, a month with a numbered leap day, or one that a festival splits. */
const part = fc.tuple(number(0, 4), number(2, 6), terms, fc.boolean()).map(
  ([kind, days, rule, outsideWeek]) =>
    (name: string) =>
      [
        [{ name, days }],
        [{ name, days: 0, leaps: [{ days, terms: rule }] }],
        [{ name, days: 1, festival: true, outsideWeek, leaps: [{ days: 1, terms: rule }] }],
        [{ name, days, leaps: [{ days: 1, terms: rule, named: { name: `Still${name}`, day: 2, outsideWeek } }] }],
        [
          { name, days },
          { name: `Feast${name}`, days: 1, festival: true, outsideWeek },
          { name, days: 3, firstDay: days + 1, continues: true },
        ],
      ][kind],
);

const table = fc
  .record({
    parts: fc.array(part, { maxLength: 4 }),
    yearZero: fc.boolean(),
    leapsAsWritten: fc.boolean(),
    cuts: fc.uniqueArray(fc.record({ year: number(-6, 6), days: number(1, 12) }), {
      maxLength: 3,
      selector: ({ year }) => year,
    }),
    weekday: number(0, 2),
  })
  .map(({ parts, weekday, yearZero, leapsAsWritten, cuts }) => ({
    ...{ name: 'Random', yearZero, leapsAsWritten: leapsAsWritten && !yearZero, cuts },
    spans: [
      ...parts.flatMap((spansOf, index) => spansOf(['Alder', 'Birch', 'Cedar', 'Elm'][index])),
      { name: 'Yew', days: 4 },
    ],
    week: { names: ['Sun', 'Moon', 'Tide'], anchor: { year: -YEARS, weekday } },
  }));

/** Every day of the years around 0, found by stepping from each to the next. */
function walk({ spans, cuts, week, leapsAsWritten }) {
  const names = [...new Set(spans.map(({ name }) => name))];
  const days = [];
  let weekday = week.anchor.weekday;
  for (let year = -YEARS; year <= YEARS; year++) {
    const tested = leapsAsWritten && year < 1 ? year - 1 : year;
    const comes = (leap) => {
      const [largest] = leap.terms
        .filter(({ every, offset }) => modulo(tested - offset, every) === 0)
        .sort((a, b) => b.every - a.every);
      return largest && !largest.except;
    };
    let left = cuts.find((cut) => cut.year === year)?.days ?? Number.POSITIVE_INFINITY;
    for (const { name, days: common, leaps = [], firstDay = 1, festival, outsideWeek } of spans) {
      const leap = leaps.find(comes);
      for (let day = firstDay; day < firstDay + common + (leap?.days ?? 0) && left > 0; day++, left--) {
        const isOutside = outsideWeek || (leap?.named?.outsideWeek && leap.named.day === day);
        days.push({
          date: { year, month: names.indexOf(name), day },
          festival,
          weekday: isOutside ? null : week.names[weekday++ % 3],
        });
      }
    }
  }
  return days.map((each, index) => ({ ...each, day: index - days.findIndex(({ date }) => date.year === 0) }));
}

test('dates and weekdays agree with a walk from day to day, and a printed date reads back as itself', () => {
  fc.assert(
    fc.property(table, number(-60, 0), number(1, 60), (plain, until, from) => {
      const yearOne = calendarFrom(plain).yearOn(from).year;
      const datedEras = [
        { name: 'Before the Flood', short: 'BF', until, backward: true },
        { name: 'Third Age', from, yearOne },
      ];
      const calendar = calendarFrom({ ...plain, datedEras });
      const walked = walk(plain);
      expect(walked.map(({ day }) => [dateOf(calendar, day), weekdayOf(calendar, day)])).toEqual(
        walked.map(({ date, weekday }) => [date, weekday]),
      );
      for (const { day } of walked.filter((_, index) => index % 7 === 0))
        expect(parseDate(calendar, formatDateWithWeekday(calendar, day))).toBe(day);
    }),
    { numRuns: sampleSize(50, 150) },
  );
});

test('adding months, and finding a birthday, agree with that walk', () => {
  fc.assert(
    fc.property(table, number(-25, 25), number(1, 5), (plain, start, count) => {
      const calendar = calendarFrom(plain);
      const walked = walk(plain);
      const isInMonth = ({ date }, other) => date.year === other.date.year && date.month === other.date.month;
      const inMonths = walked.filter(({ festival }) => !festival);
      const firsts = inMonths.filter((each, index) => index === 0 || !isInMonth(each, inMonths[index - 1]));
      const from = inMonths.findLast(({ day }) => day <= start);
      const first = firsts[firsts.findIndex((each) => isInMonth(each, from)) + count];
      const reached = inMonths.findLast((each) => isInMonth(each, first) && each.date.day <= from.date.day);
      expect(addDuration(calendar, start, { years: 0, months: count, days: 0 })).toBe(reached.day);

      const born = walked.find(({ day }) => day === start).date;
      const birthday = { ...born, year: born.year + count };
      const order = ({ year, month, day }) => {
        const { name } = calendar.months[month];
        const span = plain.spans.findLastIndex((each) => each.name === name && (each.firstDay ?? 1) <= day);
        return (year * 100 + span) * 100 + day;
      };
      expect(anniversaryInYear(calendar, birthday.year, born)).toBe(
        walked.find(({ date }) => order(date) >= order(birthday)).day,
      );
    }),
    { numRuns: 400 },
  );
});
