import { describe, expect, test } from 'vitest';
import { CALENDARS } from '../../src/calendar/built-in.js';
import { dateOf } from '../../src/calendar/calendar.js';
import { formatDate, formatDateWithWeekday, formatDayOfYear } from '../../src/calendar/format.js';
import { holidaysInYear } from '../../src/calendar/holidays.js';
import { moonsOf, nextQuarter, phaseOn } from '../../src/calendar/moons.js';
import { parseDate } from '../../src/calendar/parse-date.js';
import { fantasyCalendar, gregorianExport, read, sample, simpleCalendar } from '../support/calendars.js';
import { times } from '../support/times.js';

/** The next three full moons after a date, and the next new one. */
function coming(calendar, name: string, after: string) {
  const moon = moonsOf(calendar).find((each) => each.name === name);
  const start = parseDate(calendar, after);
  let day = start;
  const full = times(3, () => {
    day = nextQuarter(moon, 'full', day);
    return day;
  });
  return [...full, nextQuarter(moon, 'new', start)]
    .map((each) => formatDayOfYear(calendar, dateOf(calendar, each)))
    .join(', ');
}

const namesOf = ({ calendar }) => moonsOf(calendar).map(({ name }) => name);
const holidaysOf = ({ calendar }, year: number) =>
  holidaysInYear(calendar, year).map(({ name, first }) => `${name}: ${formatDate(calendar, first)}`);

describe('the built-in calendars', () => {
  test.each([
    ['gregorian', 'Moon', '1 January 2000', '21 January, 19 February, 20 March, 6 January'],
    ['greyhawk', 'Luna', '1 Needfest 576', '11 Fireseek, 11 Readying, 11 Coldeven, 4 Needfest'],
    ['greyhawk', 'Celene', '1 Needfest 576', '4 Needfest, 4 Growfest, 4 Richfest, 15 Readying'],
    ['harptos', 'Selûne', '30 Nightal 1371', '1 Hammer, Midwinter, 30 Alturiak, 16 Hammer'],
    ['harptos', 'Selûne', '30 Nightal 1491', '1 Hammer, Midwinter, 30 Alturiak, 16 Hammer'],
    ['krynn', 'Solinari', '1 Newkolt 1', '3 Newkolt, 11 Deepkolt, 19 Brookgreen, 21 Newkolt'],
    ['krynn', 'Lunitari', '1 Newkolt 1', '3 Newkolt, 3 Deepkolt, 3 Brookgreen, 17 Newkolt'],
    ['golarion', 'Somal', '1 Abadius 4700', '21 Abadius, 19 Calistril, 20 Pharast, 6 Abadius'],
    ['exandria', 'Catha', '1 Horisal 836', '8 Horisal, 12 Misuthar, 15 Dualahei, 25 Horisal'],
    ['eberron', 'Nymm', '1 Zarantyr 998', '1 Olarune, 1 Therendor, 1 Eyre, 15 Zarantyr'],
    ['barovia', 'Moon', '2 First Moon 735', '1 Second Moon, 1 Third Moon, 1 Fourth Moon, 15 First Moon'],
    ['mystara', 'Matera', '1 Nuwmont 0', '15 Nuwmont, 15 Vatermont, 15 Thaumont, 1 Vatermont'],
  ])('%s has %s after %s', (id, name, after, dates) => {
    expect(coming(CALENDARS[id], name, after)).toBe(dates);
  });

  test.each([
    ['golarion', '1 Abadius 4725 AR', 'Wealday, 1 Abadius 4725', 365],
    ['golarion', '29 Calistril 4724', 'Oathday, 29 Calistril 4724', 366],
    ['exandria', '1 Horisal 836 PD', 'Miresen, 1 Horisal 836', 328],
    ['eberron', '1 Vult 998 YK', 'Sul, 1 Vult 998', 336],
    ['barovia', 'the third of the Tenth Moon, 735 BC', '3 Tenth Moon 735', 336],
    ['mystara', '1 Felmont 1 BC', 'Lunadain, 1 Felmont -1', 336],
  ])('%s reads %s', (id, typed, shown, days) => {
    const calendar = CALENDARS[id];
    const day = parseDate(calendar, typed);
    const { start, end } = calendar.yearOn(day);
    expect([formatDateWithWeekday(calendar, day), end - start]).toEqual([shown, days]);
  });

  test('a moon goes through its eight phases, and Krynn has none that few can see', () => {
    const { mystara, krynn, eberron } = CALENDARS;
    const phases = times(28, (n) => phaseOn(moonsOf(mystara)[0], parseDate(mystara, '1 Nuwmont 1000') + n));
    expect([0, 1, 7, 13, 14, 15, 21, 27].map((n) => phases[n])).toEqual([
      'new',
      'waxing crescent',
      'first quarter',
      'waxing gibbous',
      'full',
      'waning gibbous',
      'last quarter',
      'waning crescent',
    ]);
    expect([namesOf({ calendar: krynn }), moonsOf(eberron).length]).toEqual([['Solinari', 'Lunitari'], 12]);
  });
});

const phases = (half: number) => [
  { icon: 'new', length: 1 },
  { icon: 'waxing-crescent', length: half - 1 },
  { icon: 'full', length: 1 },
  { icon: 'waning-gibbous', length: half - 1 },
];

describe('an imported moon', () => {
  test.each([
    ['calendarium-moons', 'Pearl', '5 Alder 12', '31 Alder, 20 Birch, 14 Cedar, 16 Alder'],
    ['calendarium-moons', 'Ember', '5 Alder 12', '14 Alder, 40 Alder, 26 Birch, 27 Alder'],
    ['donjon-moons', 'Pearl', '1 Alder 12', '2 Alder, 2 Birch, 32 Birch, 17 Alder'],
    ['donjon-moons', 'Moon 2', '1 Alder 12', '5 Alder, 17 Alder, 29 Alder, 11 Alder'],
  ])('of %s, %s, is where its program has it', (file, name, after, dates) => {
    const { calendar } = read(sample(file));
    expect(coming(calendar, name, after)).toBe(dates);
    expect(JSON.stringify(calendar.source)).not.toContain('secret');
  });

  test('of Fantasy-Calendar counts from year 1, and one that is hidden leaves no trace', () => {
    const file = fantasyCalendar();
    const withMoons = (moons: object[], settings = {}) =>
      read({ ...file, static_data: { ...file.static_data, moons, settings } });
    const moons = [
      { name: 'Nuitari', cycle: 8, hidden: true },
      { name: 'Pearl', cycle: '20', shift: 3 },
      { name: 'Odd', cycle: 9, custom_phase: true },
    ];
    const imported = withMoons(moons);
    expect(coming(imported.calendar, 'Pearl', '1 Thaw 812')).toBe('14 Thaw, 3 Reap, 23 Reap, 4 Thaw');
    expect(imported.notes).toEqual([expect.stringMatching(/^Moons left out.*: Odd\.$/)]);
    expect(withMoons(moons.slice(1))).toMatchObject({
      notes: imported.notes,
      calendar: { source: imported.calendar.source },
    });
    const hidden = withMoons(moons, { hide_moons: true });
    expect([namesOf(hidden), hidden.notes]).toEqual([[], []]);
  });

  test('of Simple Calendar is left out by name if it resets, or has no plain phases', () => {
    const moon = {
      cycleLength: 28,
      phases: phases(14),
      firstNewMoon: { yearReset: 'none', year: 813, month: -1, day: 1 },
    };
    const moons = [
      { ...moon, name: 'Luna' },
      { ...moon, name: 'Late', cycleDayAdjust: -2 },
      { ...moon, name: 'Reset', firstNewMoon: { ...moon.firstNewMoon, yearReset: 'leap-year' } },
      { ...moon, name: 'Lopsided', phases: phases(10) },
      { ...moon, name: 'Bare', phases: [] },
      { ...moon, name: 'Still', cycleLength: 0 },
    ];
    const { calendar, notes } = read({ calendar: simpleCalendar({ moons }) });
    expect(coming(calendar, 'Luna', '1 Thaw 813')).toMatch(/^16 Thaw, 13 Reap, .*, 2 Thaw$/);
    expect(coming(calendar, 'Late', '1 Thaw 813')).toMatch(/, 4 Thaw$/);
    expect(notes[0]).toMatch(/: Reset, Lopsided, Bare and Still\.$/);
  });

  test('of Calendarium is left out where its count skips days', () => {
    const file = sample('calendarium-moons');
    file.static.months[1].type = 'intercalary';
    expect([namesOf(read(file)), read(file).notes]).toEqual([[], [expect.stringContaining('Pearl and Ember')]]);
  });

  test('of Calendaria goes by its reference phase, and of Seasons & Stars by its variant', () => {
    const moon = { cycleLength: 20, referenceDate: { year: 200, month: 0, dayOfMonth: 4 } };
    const moons = {
      a: { ...moon, name: 'A' },
      b: { ...moon, name: 'B', referencePhase: 4 },
      c: { ...moon, name: 'C', hidden: true },
      d: { ...moon, name: 'D', phaseMode: 'randomized' },
    };
    const { calendar, notes } = read({ ...sample('year-in-era'), moons });
    expect(coming(calendar, 'A', '1 Alder 200')).toBe('15 Alder, 5 Birch, 25 Birch, 5 Alder');
    expect(coming(calendar, 'B', '1 Alder 200')).toBe('5 Alder, 25 Alder, 15 Birch, 15 Alder');
    expect(notes).toEqual([expect.stringMatching(/: D\.$/)]);

    const luna = { name: 'Luna', cycleLength: 30, phases: phases(15), firstNewMoon: { year: 2001, month: 2, day: 3 } };
    const file = {
      ...gregorianExport(),
      moons: [luna],
      variants: { red: { overrides: { moons: [{ ...luna, name: 'Red' }] } } },
    };
    expect(coming(read(file).calendar, 'Luna', '1 February 2001')).toBe('18 February, 20 March, 19 April, 3 February');
    expect(namesOf(read(file, 'red'))).toEqual(['Red']);
  });
});

describe('an imported holiday', () => {
  test('of Seasons & Stars is a fixed day that players may see', () => {
    const recurrence = { type: 'fixed', month: 3, day: 2 };
    const events = [
      { name: 'Fair', recurrence, description: 'A secret' },
      { name: 'Plot', recurrence, visibility: 'gm-only' },
      { name: 'Jubilee', recurrence, startYear: 5, visibility: 'player-visible' },
    ];
    const imported = read({ ...gregorianExport(), events });
    expect(holidaysOf(imported, 2001)).toEqual(['Fair: 2 March 2001 AE']);
    expect(imported.notes).toEqual([expect.stringMatching(/^Holidays left out.*: Jubilee\.$/)]);
    expect(JSON.stringify(imported.calendar.source)).not.toMatch(/secret|Plot/);
  });

  test('of Calendaria must be marked visible, and its conditions win over its date', () => {
    const on = (...children: [string, number][]) => ({
      mode: 'and',
      children: children.map(([field, value]) => ({ field, op: '==', value })),
    });
    const day = { month: 0, dayOfMonth: 0, visibility: 'visible' };
    const festivals = [
      { ...day, name: 'Moved', conditionTree: { children: [on(['month', 2]), on(['day', 5])] } },
      { name: 'Counted', dayOfYear: 9, visibility: 'visible' },
      { ...day, name: 'Roving', conditionTree: on(['month', 2], ['weekday', 5]) },
      { ...day, name: 'Unmarked', visibility: undefined },
      { ...day, name: 'Plot', visibility: 'secret' },
    ];
    const imported = read({ ...sample('year-in-era'), festivals });
    expect(holidaysOf(imported, 100)).toEqual(['Counted: 10 Alder 1 IE', 'Moved: 5 Birch 1 IE']);
    expect(imported.notes).toEqual([expect.stringMatching(/: Roving\.$/)]);
  });
});
