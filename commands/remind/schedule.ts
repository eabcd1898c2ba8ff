import { addDuration, type Duration } from '../../src/calendar/arithmetic.js';
import type { Calendar, Day } from '../../src/calendar/calendar.js';
import { formatDate, missingEraHint } from '../../src/calendar/format.js';
import {
  findRepeatingDay,
  type NamedDay,
  namedDayHint,
  parseFutureDay,
  refuseNeverOccurs,
} from '../../src/calendar/named-days.js';
import type { Reminder } from '../../src/campaign/campaign.js';
import { isAccepted, readField, refuse, refuseField } from '../../src/common/index.js';
import { suggest } from '../../src/input/name-lookup.js';
import { foldNumbers, quoted } from '../../src/input/normalise.js';
import { parseLength } from '../../src/options/dates.js';

const INTERVAL_WORDS: Readonly<Record<string, string>> = {
  daily: 'day',
  weekly: 'week',
  monthly: 'month',
  yearly: 'year',
  annually: 'year',
};

const WAYS_TO_REPEAT = 'Give a length such as 2 weeks, or full moon, a weekday, a holiday or 1st.';

/** Parses the time between a reminder's repeats. "month" and "monthly" both mean every 1 month. */
function parseInterval(calendar: Calendar, typed: string): Duration {
  const word = foldNumbers(typed).replace(/^(every|each) /, '');
  return parseLength(
    calendar,
    /^[a-z]+$/.test(word) ? `1 ${Object.hasOwn(INTERVAL_WORDS, word) ? INTERVAL_WORDS[word] : word}` : word,
  );
}

/** Parses how a reminder repeats: after a length of time, or on a named day such as each full moon. */
function parseRepeat(calendar: Calendar, typed: string): Pick<NamedDay, 'every' | 'next'> & { isNamedDay: boolean } {
  if (!isAccepted(() => parseInterval(calendar, typed))) {
    const namedDay = findRepeatingDay(calendar, typed);
    if (namedDay) {
      const next = namedDay.nextRepeat ?? namedDay.next;
      return { every: namedDay.every, next: (after) => next(after) ?? refuseNeverOccurs(typed), isNamedDay: true };
    }
    const isDay = (day: string): boolean =>
      findRepeatingDay(calendar, day) !== undefined || suggest(day, calendar.definition.week?.names ?? []).length > 0;
    const days = typed.split(/\band\b|[,&+/]/i).filter((day) => day.trim());
    if (days.length > 1 && days.every((day) => isDay(day.trim()))) {
      refuse('A reminder repeats on one day. Set one reminder for each day.');
    }
    const hint = namedDayHint(calendar, typed) ?? WAYS_TO_REPEAT;
    if (!/\d/.test(typed)) refuse(`${quoted(typed)} is not a way to repeat. ${hint}`);
  }
  const every = parseInterval(calendar, typed);
  return { every, next: (after) => addDuration(calendar, after, every), isNamedDay: false };
}

function parseFirstReminderDay(calendar: Calendar, today: Day, typed: { on?: string; in?: string }): Day | undefined {
  const wait = readField('in', typed.in, (length) => parseLength(calendar, length));
  const day = readField('on', typed.on, (date) => parseFutureDay(calendar, date, today));
  if (day !== undefined && day <= today) {
    refuseField('on', `must be after today, ${formatDate(calendar, today)}.${missingEraHint(calendar, today)}`);
  }
  return wait ? addDuration(calendar, today, wait) : day;
}

/**
 * Works out when a reminder first fires: on its start date, or else one repeat from today. If it repeats on a named
 * day, such as the full moon, it waits for the first such day on or after the start date.
 */
export function scheduleOf(
  calendar: Calendar,
  today: Day,
  typed: { on?: string; in?: string; every?: string },
): Pick<Reminder, 'first' | 'every'> {
  const repeat = readField('every', typed.every, (words) => parseRepeat(calendar, words));
  const start = parseFirstReminderDay(calendar, today, typed);
  const every = repeat?.every ?? null;
  if (start !== undefined && !repeat?.isNamedDay) return { first: start, every };
  const first = repeat?.next(start === undefined ? today : start - 1);
  return { first: first ?? refuse('When? Give on: with a date, in: with a length of time, or every:.'), every };
}
