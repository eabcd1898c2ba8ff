import { type Calendar, type CalendarSource, createCalendar } from './calendar.js';
import { type CalendarDefinition, type Period, reckonFromDefinition } from './definition.js';
import { GREGORIAN, GREGORIAN_RECKONING } from './gregorian.js';

function months(days: number, ...names: string[]): Period[] {
  return names.map((name) => ({ name, days }));
}

function festival(days: number, name: string): Period {
  return { name, days, festival: true };
}

const GREYHAWK: CalendarDefinition = {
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

const HARPTOS: CalendarDefinition = {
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

/** Sources disagree on Krynn's year; the name says which this is. */
const KRYNN: CalendarDefinition = {
  name: 'Krynn (336-day)',
  eras: ['AC'],
  yearZero: false,
  spans: [
    ...months(28, 'Newkolt', 'Deepkolt', 'Brookgreen', 'Yurthgreen', 'Fleurgreen', 'Holmswelt'),
    ...months(28, 'Fierswelt', 'Paleswelt', 'Reapember', 'Gildember', 'Darkember', 'Frostkolt'),
  ],
};

function builtInCalendar(id: string, definition: CalendarDefinition): Calendar {
  return createCalendar(id, definition, reckonFromDefinition(definition));
}

/** Stored dates count days and months in these calendars, so a released one never changes. */
export const CALENDARS = {
  gregorian: createCalendar('gregorian', GREGORIAN, GREGORIAN_RECKONING),
  greyhawk: builtInCalendar('greyhawk', GREYHAWK),
  harptos: builtInCalendar('harptos', HARPTOS),
  krynn: builtInCalendar('krynn', KRYNN),
} as const satisfies Record<string, Calendar>;

export type CalendarId = keyof typeof CALENDARS;

export const CALENDAR_IDS = Object.keys(CALENDARS) as CalendarId[];

export function calendarFrom(source: CalendarSource): Calendar {
  if (typeof source === 'string') return CALENDARS[source as CalendarId];
  return createCalendar(source, source, reckonFromDefinition(source));
}
