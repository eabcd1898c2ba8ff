import type { CalendarDefinition, Leap, MonthSpan } from './definition.js';

// This file defines the Gregorian calendar and those of the published settings. Their moons are in `built-in.ts`.
// docs/calendars.md says what we chose where the books are silent or disagree.

export const GREGORIAN_LEAP_TERMS: Leap['terms'] = [{ every: 4 }, { every: 100, except: true }, { every: 400 }];

export const GREGORIAN: CalendarDefinition = {
  name: 'Gregorian',
  yearZero: true,
  week: {
    names: ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'],
    anchor: { year: 1, weekday: 0 },
  },
  spans: [
    { name: 'January', days: 31 },
    { name: 'February', days: 28, leaps: [{ days: 1, terms: GREGORIAN_LEAP_TERMS }] },
    ...monthsOfLengths({ March: 31, April: 30, May: 31, June: 30, July: 31 }),
    ...monthsOfLengths({ August: 31, September: 30, October: 31, November: 30, December: 31 }),
  ],
};

function months(days: number, ...names: string[]): MonthSpan[] {
  return names.map((name) => ({ name, days }));
}

function festival(days: number, name: string): MonthSpan {
  return { name, days, festival: true };
}

export const GREYHAWK: CalendarDefinition = {
  name: 'Greyhawk',
  eras: ['CY'],
  week: {
    names: ['Starday', 'Sunday', 'Moonday', 'Godsday', 'Waterday', 'Earthday', 'Freeday'],
    anchor: { year: 1, weekday: 0 },
  },
  yearZero: false,
  spans: [
    festival(7, 'Needfest'),
    ...months(28, 'Fireseek', 'Readying', 'Coldeven'),
    festival(7, 'Growfest'),
    ...months(28, 'Planting', 'Flocktime', 'Wealsun'),
    festival(7, 'Richfest'),
    ...months(28, 'Reaping', 'Goodmonth', 'Harvester'),
    festival(7, 'Brewfest'),
    ...months(28, 'Patchwall', "Ready'reat", 'Sunsebb'),
  ],
};

export const HARPTOS: CalendarDefinition = {
  name: 'Harptos',
  eras: ['DR'],
  yearZero: true,
  spans: [
    ...months(30, 'Hammer'),
    festival(1, 'Midwinter'),
    ...months(30, 'Alturiak', 'Ches', 'Tarsakh'),
    festival(1, 'Greengrass'),
    ...months(30, 'Mirtul', 'Kythorn', 'Flamerule'),
    festival(1, 'Midsummer'),
    { ...festival(0, 'Shieldmeet'), leaps: [{ days: 1, terms: [{ every: 4 }] }] },
    { name: 'Eleasis', aliases: ['Eleasias'], days: 30 },
    ...months(30, 'Eleint'),
    festival(1, 'Highharvestide'),
    ...months(30, 'Marpenoth', 'Uktar'),
    festival(1, 'Feast of the Moon'),
    ...months(30, 'Nightal'),
  ],
};

/** Sources disagree on the length of Krynn's year, so the calendar's name says which version this is. */
export const KRYNN: CalendarDefinition = {
  name: 'Krynn (336-day)',
  eras: ['AC'],
  yearZero: false,
  spans: [
    ...months(28, 'Newkolt', 'Deepkolt', 'Brookgreen', 'Yurthgreen', 'Fleurgreen', 'Holmswelt'),
    ...months(28, 'Fierswelt', 'Paleswelt', 'Reapember', 'Gildember', 'Darkember', 'Frostkolt'),
  ],
};

function monthsOfLengths(lengths: Readonly<Record<string, number>>): MonthSpan[] {
  return Object.entries(lengths).map(([name, days]) => ({ name, days }));
}

export const GOLARION: CalendarDefinition = {
  name: 'Golarion',
  eras: ['AR'],
  yearZero: false,
  leapsAsWritten: true,
  week: {
    names: ['Moonday', 'Toilday', 'Wealday', 'Oathday', 'Fireday', 'Starday', 'Sunday'],
    anchor: { year: 4725, weekday: 2 },
  },
  spans: [
    { name: 'Abadius', days: 31 },
    { name: 'Calistril', days: 28, leaps: [{ days: 1, terms: [{ every: 4 }] }] },
    ...monthsOfLengths({ Pharast: 31, Gozran: 30, Desnus: 31, Sarenith: 30, Erastus: 31 }),
    ...monthsOfLengths({ Arodus: 31, Rova: 30, Lamashan: 31, Neth: 30, Kuthona: 31 }),
  ],
};

export const EXANDRIA: CalendarDefinition = {
  name: 'Exandria',
  eras: ['PD'],
  yearZero: true,
  week: {
    names: ['Miresen', 'Grissen', 'Whelsen', 'Conthsen', 'Folsen', 'Yulisen', "Da'leysen"],
    anchor: { year: 836, weekday: 0 },
  },
  spans: [
    ...monthsOfLengths({ Horisal: 29, Misuthar: 30, Dualahei: 30, Thunsheer: 31, Unndilar: 28, Brussendar: 31 }),
    ...monthsOfLengths({ Sydenstar: 32, Fessuran: 29, "Quen'pillar": 27, Cuersaar: 29, Duscar: 32 }),
  ],
};

export const EBERRON: CalendarDefinition = {
  name: 'Eberron',
  eras: ['YK'],
  yearZero: false,
  week: { names: ['Sul', 'Mol', 'Zol', 'Wir', 'Zor', 'Far', 'Sar'], anchor: { year: 1, weekday: 0 } },
  spans: [
    ...months(28, 'Zarantyr', 'Olarune', 'Therendor', 'Eyre', 'Dravago', 'Nymm'),
    ...months(28, 'Lharvion', 'Barrakas', 'Rhaan', 'Sypheros', 'Aryth', 'Vult'),
  ],
};

/** The books neither name Barovia's months nor give their length. We chose 28 days, as the calendar's name says. */
export const BAROVIA: CalendarDefinition = {
  name: 'Barovia (28-day moons)',
  eras: ['BC'],
  yearZero: false,
  spans: [
    ...months(28, 'First Moon', 'Second Moon', 'Third Moon', 'Fourth Moon', 'Fifth Moon', 'Sixth Moon'),
    ...months(28, 'Seventh Moon', 'Eighth Moon', 'Ninth Moon', 'Tenth Moon', 'Eleventh Moon', 'Twelfth Moon'),
  ],
};

export const MYSTARA: CalendarDefinition = {
  name: 'Mystara',
  eras: ['AC'],
  yearZero: true,
  bcIsMinus: true,
  week: {
    names: ['Lunadain', 'Gromdain', 'Tserdain', 'Moldain', 'Nytdain', 'Loshdain', 'Soladain'],
    anchor: { year: 1, weekday: 0 },
  },
  spans: [
    ...months(28, 'Nuwmont', 'Vatermont', 'Thaumont', 'Flaurmont', 'Yarthmont', 'Klarmont'),
    ...months(28, 'Felmont', 'Fyrmont', 'Ambyrmont', 'Sviftmont', 'Eirmont', 'Kaldmont'),
  ],
};
