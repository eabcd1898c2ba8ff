import { decodeHTMLStrict } from 'entities/decode';
import { z } from 'zod';
import { clipped } from '../../format.js';
import { readJson } from '../../input/json-file.js';
import { keyOf, tidy } from '../../input/normalise.js';
import { hasKey, listOf, validate } from '../../input/schema.js';
import { LIMITS } from '../../limits.js';
import { refuse } from '../../refusal.js';
import { calendarFrom } from '../built-in.js';
import type { Calendar, Day } from '../calendar.js';
import type { CalendarDefinition, Period } from '../definition.js';
import { definitionSchema, faultOfMonths } from '../definition-schema.js';
import { readCalendaria } from './calendaria.js';
import { readCalendarium } from './calendarium.js';
import { readDonjon } from './donjon.js';
import { cutsOf, erasOf } from './eras.js';
import { readFantasyCalendar } from './fantasy-calendar.js';
import { type CalendarExport, pickCalendar } from './fields.js';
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

/** "Hammer (Deepwinter)" is shown as Hammer, if no other month shares that, and answers to either part. */
function withTypableName(span: Period, all: readonly Period[]): Period {
  if (!/\p{L}/u.test(span.name)) return { ...span, name: `Month ${span.name}` };
  const [, short = '', nickname = ''] = /^(.*\p{L}.*) \((.*\p{L}.*)\)$/u.exec(span.name) ?? [];
  if (!short) return span;
  const shared = all.some(({ name }) => name !== span.name && keyOf(name.replace(/ \(.*/, '')) === keyOf(short));
  return shared ? { ...span, aliases: [nickname] } : { ...span, name: short, aliases: [nickname, span.name] };
}

function calendarFromDefinition(definition: CalendarDefinition): Calendar {
  return calendarFrom(validate(definitionSchema, definition));
}

/** Reads a calendar program's export, telling which by its content. Of several calendars, `wanted` may name one. */
export function importCalendar(bytes: Uint8Array, wanted: string = ''): ImportedCalendar {
  const [format, { definition, eras = [], today, hasOnlyYear, notes = [] }] = readKnownFormat(readJson(bytes), wanted);
  const spans = definition.spans.map((span) => withTypableName(span, definition.spans));
  const fault = faultOfMonths(spans);
  if (fault) refuse(`That calendar cannot be used: ${fault}. Mend it in ${format} and export it again.`);
  const title = clipped(tidy(decodeHTMLStrict(definition.name.slice(0, 1000))), LIMITS.nameLength);

  // An era's date is placed in the calendar as it would be without it, so the calendar is built in three steps.
  const whole = { ...definition, name: keyOf(title) ? title : 'Imported', spans };
  const cut = { ...whole, cuts: cutsOf(calendarFromDefinition(whole), eras) };
  const datedEras = erasOf(calendarFromDefinition(cut), eras);
  const calendar = calendarFromDefinition(datedEras.length > 0 ? { ...cut, datedEras } : cut);
  return { calendar, format, today: today(calendar), hasOnlyYear, notes };
}
