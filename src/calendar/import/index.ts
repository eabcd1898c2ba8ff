import { clipped } from '../../format.js';
import { readJson } from '../../input/json-file.js';
import { keyOf, tidy } from '../../input/normalise.js';
import { hasKey, validated } from '../../input/schema.js';
import { refuse } from '../../refusal.js';
import { calendarFrom } from '../built-in.js';
import type { Calendar, Day } from '../calendar.js';
import type { Period } from '../table.js';
import { faultOf, tableSchema } from '../table-schema.js';
import { readFantasyCalendar } from './fantasy-calendar.js';
import type { Export } from './fields.js';
import { readSimpleCalendar } from './simple-calendar.js';

export interface ImportedCalendar {
  readonly calendar: Calendar;
  readonly format: string;
  /** Undefined if the file's current date is not a day of its own calendar. */
  readonly today: Day | undefined;
  readonly notes: readonly string[];
}

function recognise(json: unknown): readonly [format: string, found: Export] {
  if (hasKey(json, 'static_data')) return ['Fantasy-Calendar', readFantasyCalendar(json)];
  if (hasKey(json, 'calendar') && hasKey(json, 'characters')) {
    refuse('That is a campaign export, not a calendar. Use /campaign import.');
  }
  if (hasKey(json, 'calendars') || hasKey(json, 'calendar')) return ['Simple Calendar', readSimpleCalendar(json)];
  return refuse('That file is not a calendar export. Export the JSON from Fantasy-Calendar or Simple Calendar.');
}

/** "Hammer (Deepwinter)" is shown as Hammer, if no other month shares that, and answers to either part. */
function withTypableName(span: Period, all: readonly Period[]): Period {
  if (!/\p{L}/u.test(span.name)) return { ...span, name: `Month ${span.name}` };
  const [, short = '', nickname = ''] = /^(.*\p{L}.*) \((.*\p{L}.*)\)$/u.exec(span.name) ?? [];
  if (!short) return span;
  const shared = all.some(({ name }) => name !== span.name && keyOf(name.replace(/ \(.*/, '')) === keyOf(short));
  return shared ? { ...span, aliases: [nickname] } : { ...span, name: short, aliases: [nickname, span.name] };
}

/** Reads a Fantasy-Calendar or Simple Calendar export, telling which by its content. */
export function importCalendar(bytes: Uint8Array): ImportedCalendar {
  const [format, { table, today, notes }] = recognise(readJson(bytes));
  const spans = table.spans.map((span) => withTypableName(span, table.spans));
  const fault = faultOf(spans);
  if (fault) refuse(`That calendar cannot be used: ${fault}. Mend it in ${format} and export it again.`);
  const title = clipped(tidy(table.name.slice(0, 1000)), 60);
  const name = keyOf(title) ? title : 'Imported';
  const calendar = calendarFrom(validated(tableSchema, { ...table, name, spans }));
  return { calendar, format, today: today(calendar), notes };
}
