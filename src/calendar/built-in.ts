import {
  BAROVIA,
  EBERRON,
  EXANDRIA,
  GOLARION,
  GREGORIAN,
  GREYHAWK,
  HARPTOS,
  KRYNN,
  MYSTARA,
} from './built-in-definitions.js';
import { type Calendar, type CalendarSource, createCalendar } from './calendar.js';
import { type CalendarDefinition, layoutFromDefinition, type Moon } from './definition.js';

/** Defines a moon by one date on which it is new or full. `day` is the day's position in `year`, counting from 1. */
interface MoonReference {
  readonly name: string;
  readonly cycle: number;
  readonly is: 'new' | 'full';
  readonly year: number;
  readonly day: number;
  /** The time of day of that new or full moon, from 0 to 1. With it, a phase falls on the day of its exact moment. */
  readonly at?: number;
}

/** The time of a moon's phase is rounded up to get its day. Subtracting this first makes it round down instead. */
const NEARLY_A_DAY = 1 - 1e-6;

function builtInCalendar(
  id: string,
  definition: CalendarDefinition,
  moonReferences: readonly MoonReference[],
): Calendar {
  const layout = layoutFromDefinition(definition);
  const moons = moonReferences.map(({ name, cycle, is, year, day, at }): Moon => {
    const moment = layout.startOf(year) + day - 1 + (at === undefined ? 0 : at - NEARLY_A_DAY);
    return { name, cycle, newMoon: is === 'full' ? moment - cycle / 2 : moment };
  });
  return createCalendar(id, { ...definition, moons });
}

/** The astronomer Jean Meeus counts the real moon's phases from a new moon at 14:20 UTC on 6 January 2000. */
const EARTHS_MOON = { cycle: 29.530588861, is: 'new', day: 6, at: (14 + 20 / 60) / 24 } as const;
const FOURTH_OF_RICHFEST = { is: 'full', year: 591, day: 186 } as const;
const THE_CATACLYSM = { is: 'full', year: 1, day: 3 } as const;

/** Each row has a moon's name, its cycle in days, and the day of its first new moon in the year 998. */
// biome-ignore format: a table
const MOONS_OF_EBERRON = [
  ['Nymm', 28, 15], ['Sypheros', 35, 18], ['Therendor', 42, 22], ['Rhaan', 49, 31], ['Olarune', 56, 28], ['Eyre', 63, 53],
  ['Vult', 70, 35], ['Zarantyr', 77, 67], ['Aryth', 84, 42], ['Dravago', 91, 11], ['Lharvion', 98, 7], ['Barrakas', 105, 53],
] as const;

/** Stored dates are day numbers in these calendars, so a calendar must never change once it is released. */
export const CALENDARS = {
  gregorian: builtInCalendar('gregorian', GREGORIAN, [{ name: 'Moon', ...EARTHS_MOON, year: 2000 }]),
  greyhawk: builtInCalendar('greyhawk', GREYHAWK, [
    { name: 'Luna', cycle: 28, ...FOURTH_OF_RICHFEST },
    { name: 'Celene', cycle: 91, ...FOURTH_OF_RICHFEST },
  ]),
  harptos: builtInCalendar('harptos', HARPTOS, [
    { name: 'Selûne', cycle: 30.4375, is: 'full', year: 1372, day: 1, at: 0 },
  ]),
  krynn: builtInCalendar('krynn', KRYNN, [
    { name: 'Solinari', cycle: 36, ...THE_CATACLYSM },
    { name: 'Lunitari', cycle: 28, ...THE_CATACLYSM },
  ]),
  golarion: builtInCalendar('golarion', GOLARION, [{ name: 'Somal', ...EARTHS_MOON, year: 4700 }]),
  exandria: builtInCalendar('exandria', EXANDRIA, [{ name: 'Catha', cycle: 33, is: 'full', year: 836, day: 8 }]),
  eberron: builtInCalendar(
    'eberron',
    EBERRON,
    MOONS_OF_EBERRON.map(([name, cycle, day]) => ({ name, cycle, is: 'new', year: 998, day })),
  ),
  barovia: builtInCalendar('barovia', BAROVIA, [{ name: 'Moon', cycle: 28, is: 'full', year: 735, day: 1 }]),
  mystara: builtInCalendar('mystara', MYSTARA, [{ name: 'Matera', cycle: 28, is: 'new', year: 1000, day: 1 }]),
} as const satisfies Record<string, Calendar>;

export type CalendarId = keyof typeof CALENDARS;

export const CALENDAR_IDS = Object.keys(CALENDARS) as CalendarId[];

export function calendarFrom(source: CalendarSource): Calendar {
  return typeof source === 'string' ? CALENDARS[source as CalendarId] : createCalendar(source, source);
}
