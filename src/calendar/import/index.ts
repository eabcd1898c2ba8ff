import { z } from 'zod';
import { hasKey, LIMITS, refuse, shortNameList, truncate } from '../../common/index.js';
import { readJson } from '../../input/json-file.js';
import { lookupKey, quoted, sanitiseText } from '../../input/normalise.js';
import { listOf, validate } from '../../input/schema.js';
import { calendarFrom } from '../built-in.js';
import { type Calendar, type Day, existsInSomeYear, type Month } from '../calendar.js';
import type { CalendarDefinition, MonthSpan } from '../definition.js';
import { definitionSchema, findMonthsProblem } from '../definition-schema.js';
import { readCalendaria } from './calendaria.js';
import { readCalendarium } from './calendarium.js';
import { readDonjon } from './donjon.js';
import { findTruncatedYears, resolveEras } from './eras.js';
import { readFantasyCalendar } from './fantasy-calendar.js';
import { type CalendarExport, decodeEntities, pickCalendar } from './fields.js';
import { resolveHolidays } from './holidays.js';
import { resolveMoons } from './moons.js';
import { readSeasonsAndStars } from './seasons-and-stars.js';
import { readSimpleCalendar } from './simple-calendar.js';

export interface ImportedCalendar extends Pick<CalendarExport, 'hasOnlyYear'> {
  readonly calendar: Calendar;
  readonly format: string;
  /** The file's current date. It is undefined if the file has none, or has one that its own calendar lacks. */
  readonly today: Day | undefined;
  readonly notes: readonly string[];
}

const FORMATS = 'Fantasy-Calendar, Simple Calendar, Calendarium, Calendaria, Seasons & Stars or donjon';

function readKnownFormat(json: unknown, wanted: string): readonly [format: string, found: CalendarExport] {
  const has = (...keys: string[]): boolean => keys.every((key) => hasKey(json, key));
  if (has('static_data')) return ['Fantasy-Calendar', readFantasyCalendar(json)];
  if (has('calendar', 'characters')) refuse('That is a campaign export, not a calendar. Use /campaign import.');
  if (has('static')) return ['Calendarium', readCalendarium(json)];
  if (hasKey(json, 'calendar')) return ['Simple Calendar', readSimpleCalendar(json.calendar, ['calendar'])];
  if (has('calendars')) {
    const { calendars } = validate(z.object({ calendars: listOf(z.unknown(), 100) }), json);
    const { index, notes } = pickCalendar(calendars, wanted);
    const [format, read] = hasKey(calendars[index], 'static')
      ? ['Calendarium', readCalendarium]
      : ['Simple Calendar', readSimpleCalendar];
    const found = read(calendars[index], ['calendars', index]);
    return [format, { ...found, notes: [...notes, ...(found.notes ?? [])] }];
  }
  if (has('calendarData') || (hasKey(json, 'months') && !Array.isArray(json.months) && hasKey(json.months, 'values')))
    return ['Calendaria', readCalendaria(json)];
  if (has('id', 'translations')) return ['Seasons & Stars', readSeasonsAndStars(json, wanted)];
  if (has('year_len', 'n_months')) return ['donjon', readDonjon(json)];
  return refuse(`That file is not a calendar export. Export the JSON from ${FORMATS}.`);
}

/** Shortens "Hammer (Deepwinter)" to "Hammer" if that is unique, and lets users type either part. */
function withShortName(span: MonthSpan, all: readonly MonthSpan[]): MonthSpan {
  if (!/\p{L}/u.test(span.name)) return { ...span, name: `Month ${span.name}` };
  const [, short = '', nickname = ''] = /^(.*\p{L}.*) \((.*\p{L}.*)\)$/u.exec(span.name) ?? [];
  if (!short) return span;
  const shared = all.some(
    ({ name }) => name !== span.name && lookupKey(name.replace(/ \(.*/, '')) === lookupKey(short),
  );
  return shared ? { ...span, aliases: [nickname] } : { ...span, name: short, aliases: [nickname, span.name] };
}

function calendarFromDefinition(definition: CalendarDefinition): Calendar {
  return calendarFrom(validate(definitionSchema, definition));
}

/** Refuses a one-day month whose name is also a date, such as a festival "12 Alder" beside the month Alder. */
function validateMonthNames(calendar: Calendar, format: string): void {
  const months = calendar.months.filter(({ firstDay, lastDay }) => firstDay === lastDay);
  const isDayOfAnother = ({ name }: Month): boolean => {
    const [, day, rest = ''] = /^(\d+) (.+)$/.exec(name) ?? [];
    const month = calendar.months.findIndex((other) => lookupKey(other.name) === lookupKey(rest));
    return day !== undefined && existsInSomeYear(calendar, { month, day: Number(day) });
  };
  const clash = months.find(isDayOfAnother);
  if (clash)
    refuse(
      `That calendar cannot be used: ${quoted(clash.name)} is also a day of another month. Rename it in ${format} and export it again.`,
    );
}

function leftOutNote(leftOut: readonly string[], sentence: string): string[] {
  return leftOut.length > 0 ? [`${sentence}: ${shortNameList(leftOut, 12)}.`] : [];
}

/** Imports a calendar file, detecting the format from its content. If it has several calendars, `wanted` names one. */
export function importCalendar(bytes: Uint8Array, wanted: string = ''): ImportedCalendar {
  const [format, found] = readKnownFormat(readJson(bytes), wanted);
  const { definition, eras = [], today, hasOnlyYear } = found;
  const spans = definition.spans.map((span) => withShortName(span, definition.spans));
  const problem = findMonthsProblem(spans);
  if (problem) refuse(`That calendar cannot be used: ${problem}. Fix it in ${format} and export it again.`);
  const title = truncate(sanitiseText(decodeEntities(definition.name)), LIMITS.nameLength);

  // A file's dates can only be resolved in a calendar, so we build one three times: from the spans alone, then with the
  // years that eras cut short, and then with the eras, moons and holidays.
  const untruncated = { ...definition, name: lookupKey(title) ? title : 'Imported', spans };
  const truncated = { ...untruncated, cuts: findTruncatedYears(calendarFromDefinition(untruncated), eras) };
  const base = calendarFromDefinition(truncated);
  validateMonthNames(base, format);
  const { moons, leftOut: otherMoons } = resolveMoons(base, found.moons ?? []);
  const { holidays, leftOut: otherHolidays } = resolveHolidays(base, found.holidays ?? []);
  const { datedEras, leftOut: otherEras } = resolveEras(base, eras);
  const extras = Object.entries({ datedEras, moons, holidays }).filter(([, list]) => list.length > 0);
  const calendar = calendarFromDefinition({ ...truncated, ...Object.fromEntries(extras) });
  const notes = [
    ...(found.notes ?? []),
    ...leftOutNote(otherEras, 'Eras left out, since they start on no day of the calendar'),
    ...leftOutNote(otherMoons, 'Moons left out, since the bot follows only a steady cycle from a known new moon'),
    ...leftOutNote(otherHolidays, 'Holidays left out, since they are not on one date in every year'),
  ];
  return { calendar, format, today: today(calendar), hasOnlyYear, notes };
}
