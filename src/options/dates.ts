import { approximateYears, type Duration } from '../calendar/arithmetic.js';
import { CALENDAR_IDS, CALENDARS, type CalendarId } from '../calendar/built-in.js';
import type { Calendar, DayRange } from '../calendar/calendar.js';
import { namedDaySuggestions } from '../calendar/named-days.js';
import { suggestDate } from '../calendar/parse-date.js';
import { parseDuration } from '../calendar/parse-duration.js';
import { parseDayRange } from '../calendar/partial-dates.js';
import { daysInWeek } from '../calendar/weekdays.js';
import type { World } from '../campaign/campaign.js';
import { refuseTooFar } from '../campaign/time/advance.js';
import { LIMITS, readField, refuse } from '../common/index.js';
import { MAX_SUGGESTIONS, suggest, withTypedFirst } from '../input/name-lookup.js';
import { lookupKey } from '../input/normalise.js';
import { choice, type Option, text } from '../toolkit/options.js';

/** Parses a length of game time. It must be at least a day, and no more than one advance may cover. */
export function parseLength(calendar: Calendar, typed: string): Duration {
  const duration = parseDuration(typed, daysInWeek(calendar));
  const years = approximateYears(calendar, duration);
  if (years > LIMITS.yearsAtOnce) refuseTooFar();
  return years > 0 ? duration : refuse('That is no time at all. Give at least a day.');
}

export function calendarOption(description: string): Option<CalendarId> {
  return choice(
    description,
    CALENDAR_IDS.map((id) => [id, CALENDARS[id].name]),
  );
}

/** An option for a date. It stays as text until the command parses it, since only the command knows the calendar. */
export function dateOption(description: string, suggestFromCampaign: boolean = true): Option<string> {
  return text(description, {
    suggest: (typed, context, others) => {
      const asked = CALENDAR_IDS.find((id) => id === others.calendar);
      const world = asked || !suggestFromCampaign ? undefined : context.currentWorld().world;
      return suggestDate(world?.calendar ?? CALENDARS[asked ?? 'gregorian'], typed, world?.today);
    },
  });
}

/** An option for a future date, which may also be a named day such as the full moon. */
export function futureDayOption(description: string): Option<string> {
  return text(description, {
    suggest: (typed, context) => {
      const { calendar = CALENDARS.gregorian, today } = context.currentWorld().world ?? {};
      const namedDays = suggest(typed, namedDaySuggestions(calendar, false)).filter((name) =>
        lookupKey(name).includes(lookupKey(typed)),
      );
      const all = [...suggestDate(calendar, typed, today), ...namedDays];
      return [...new Set(all)].slice(0, MAX_SUGGESTIONS);
    },
  });
}

export function repeatOption(description: string): Option<string> {
  return text(description, {
    suggest: (typed, context) => {
      const calendar = context.currentWorld().world?.calendar ?? CALENDARS.gregorian;
      return withTypedFirst(
        typed,
        suggest(typed, ['day', 'week', 'month', 'year', ...namedDaySuggestions(calendar, true)]),
      );
    },
  });
}

export const PERIOD_OPTIONS = {
  from: dateOption('From this date or year'),
  to: dateOption('Up to this date, or the end of this year'),
} as const;

/** The days that `from:` and `to:` stand for. Either end may be left open. */
export function periodOf(
  { calendar, today }: World,
  args: { readonly from?: string; readonly to?: string },
): Partial<DayRange> {
  const span = (field: 'from' | 'to'): DayRange | undefined =>
    readField(field, args[field], (typed) => parseDayRange(calendar, typed, today));
  const [first, last] = [span('from')?.first, span('to')?.last];
  if (first !== undefined && last !== undefined && first > last) refuse('from: is after to:. Swap them.');
  return { first, last };
}
