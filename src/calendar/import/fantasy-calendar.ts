import { z } from 'zod';
import { formatNumber } from '../../format.js';
import { quoted } from '../../input/normalise.js';
import { listOf, nameSchema, oneOf, type Place, refuseAt, validated, wholeNumber } from '../../input/schema.js';
import { refuse } from '../../refusal.js';
import { countedYear } from '../format.js';
import type { LeapTerm } from '../leap-years.js';
import type { Period } from '../table.js';
import { MOST_DAYS, MOST_LEAP_INTERVAL, MOST_LEAP_RULES, MOST_SPANS } from '../table-schema.js';
import { type Export, flag } from './fields.js';

const timespanSchema = z.object({
  name: nameSchema,
  type: oneOf(['month', 'intercalary']),
  length: wholeNumber(0, MOST_DAYS),
  interval: wholeNumber().nullish(),
});

const leapDaySchema = z.object({
  name: nameSchema.catch('Leap Day'),
  timespan: wholeNumber(0),
  interval: z.union([z.string().max(200), z.int()], 'must be text such as "400,!100,4"').transform(String),
  offset: wholeNumber().nullish(),
  intercalary: flag,
  day: wholeNumber(0).nullish(),
  not_numbered: flag,
  cyclic_interval: flag,
});

const eraSchema = z.object({ settings: z.object({ ends_year: flag, restart: flag }).nullish() });

const fileSchema = z.object({
  name: z.string().nullish(),
  static_data: z.object({
    year_data: z.object({
      timespans: listOf(timespanSchema, MOST_SPANS),
      leap_days: listOf(leapDaySchema, MOST_LEAP_RULES).nullish(),
    }),
    settings: z.object({ year_zero_exists: flag }).nullish(),
    eras: listOf(eraSchema, 1000).nullish(),
  }),
  dynamic_data: z.object({ year: wholeNumber(), timespan: wholeNumber(0), day: wholeNumber(1) }),
});

type Timespan = z.output<typeof timespanSchema>;
type LeapDay = z.output<typeof leapDaySchema> & { readonly terms: readonly LeapTerm[] };

function termsOf(interval: string, offset: number, place: Place): LeapTerm[] {
  const terms = interval.split(',').map((term): LeapTerm => {
    const [, marks = '', every] = /^([!+]*)(\d+)$/.exec(term.replaceAll(' ', '')) ?? [];
    if (!every || Number(every) > MOST_LEAP_INTERVAL) {
      refuseAt(place, `must be years up to ${formatNumber(MOST_LEAP_INTERVAL)}, with commas, such as "400,!100,4".`);
    }
    return { every: Number(every), offset: marks.includes('+') ? 0 : offset, except: marks.includes('!') };
  });
  // "Every 0 years" never comes.
  return terms.filter(({ every }) => every > 0);
}

function isYearly({ terms }: LeapDay): boolean {
  return terms.some(({ every }) => every === 1) && !terms.some(({ except }) => except);
}

function lengthened(span: Period, leapDay: LeapDay): Period {
  if (isYearly(leapDay)) return { ...span, days: span.days + 1 };
  return { ...span, leaps: [...(span.leaps ?? []), { days: 1, terms: leapDay.terms }] };
}

/** A timespan, cut wherever an intercalary leap day stands in it. */
function spansOf({ name, type, length }: Timespan, leapDays: readonly LeapDay[]): Period[] {
  const festival = type === 'intercalary' || length === 0;
  const apart = leapDays.filter((leapDay) => leapDay.intercalary && !festival);
  const spans: Period[] = [];
  let laid = 0;
  let firstDay = 1;
  const layDaysUpTo = (day: number): void => {
    spans.push({ name, days: day - laid, festival, firstDay, continues: laid > 0 });
    firstDay += day - laid;
    laid = day;
  };
  for (const leapDay of apart.toSorted((a, b) => (a.day ?? 0) - (b.day ?? 0))) {
    const after = Math.min(leapDay.day ?? 0, length);
    if (after > laid) layDaysUpTo(after);
    spans.push(lengthened({ name: leapDay.name, days: 0, festival: true }, leapDay));
    // Fantasy-Calendar gives such a day one of the month's numbers. That is kept where it is so in every year.
    if (isYearly(leapDay) && !leapDay.not_numbered) firstDay++;
  }
  if (length > laid || length === 0) layDaysUpTo(length);
  const last = spans.findLastIndex((span) => span.name === name);
  const ordinary = leapDays.filter((leapDay) => !apart.includes(leapDay));
  return spans.map((span, index) => (index === last ? ordinary.reduce(lengthened, span) : span));
}

function leapDaysOf({ timespans, leap_days }: z.output<typeof fileSchema>['static_data']['year_data']): LeapDay[] {
  const leapDays = (leap_days ?? []).map((leapDay, index) => {
    const place = ['static_data', 'year_data', 'leap_days', index];
    if (leapDay.cyclic_interval) refuseAt(place, 'a cyclic interval (cyclic_interval) is not supported.');
    if (leapDay.timespan >= timespans.length) refuseAt([...place, 'timespan'], 'there is no such month.');
    return { ...leapDay, terms: termsOf(leapDay.interval, leapDay.offset ?? 0, [...place, 'interval']) };
  });
  return leapDays.filter(({ terms }) => terms.some(({ except }) => !except));
}

export function readFantasyCalendar(json: unknown): Export {
  const { name, static_data: structure, dynamic_data: now } = validated(fileSchema, json);
  const { timespans } = structure.year_data;
  const eras = (structure.eras ?? []).map((era) => era.settings);
  const leapMonth = timespans.find(({ interval }) => (interval ?? 1) > 1);
  if (leapMonth) {
    refuse(
      `${quoted(leapMonth.name)} is a leap month (its interval is above 1), which is not supported. Use leap days.`,
    );
  }
  if (eras.some((era) => era?.ends_year)) {
    refuse('An era that cuts a year short (ends_year) is not supported. Turn that off and export again.');
  }
  const leapDays = leapDaysOf(structure.year_data);
  const groups = timespans.map((timespan, index) =>
    spansOf(
      timespan,
      leapDays.filter((day) => day.timespan === index),
    ),
  );
  return {
    table: { name: name ?? '', yearZero: structure.settings?.year_zero_exists ?? false, spans: groups.flat() },
    today: (calendar) => {
      const skipped = groups.slice(0, now.timespan).flat().length;
      const { runs } = calendar.year(countedYear(calendar, now.year));
      const own = runs.slice(skipped, skipped + (groups[now.timespan]?.length ?? 0));
      const days = own.reduce((sum, run) => sum + run.days, 0);
      return own[0] && now.day <= days ? own[0].start + now.day - 1 : undefined;
    },
    notes: eras.some((era) => era?.restart)
      ? ['An era in the file restarts the count of years. Here the years run on without restarting.']
      : [],
  };
}
