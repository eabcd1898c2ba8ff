import { refuse } from '../common/index.js';
import { foldNumbers, quoted, stripThousandsSeparators } from '../input/normalise.js';
import type { Duration } from './arithmetic.js';

const WEEKS = /^(w|wks?|weeks?)$/;

const UNITS: readonly (readonly [spelling: RegExp, unit: keyof Duration, size: number])[] = [
  [/^(d|days?)$/, 'days', 1],
  [WEEKS, 'days', 7],
  [/^(tendays?)$/, 'days', 10],
  [/^(fortnights?)$/, 'days', 14],
  [/^(m|mos?|mths?|months?)$/, 'months', 1],
  [/^(y|yrs?|years?)$/, 'years', 1],
  [/^(decades?)$/, 'years', 10],
  [/^(century|centuries)$/, 'years', 100],
];

const PART_OF_A_DAY =
  /(?<![a-z])(h|hrs?|hours?|mins?|minutes?|secs?|seconds?|rounds?|turns?|watch(es)?)\b|(half( 1)?|\.\d+) ?(d|days?)\b/;

const NUMBER_WORDS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');

export function parseDuration(text: string, daysInWeek?: number): Duration {
  const refuseUnreadable = (): never =>
    refuse(`${quoted(text)} is not a length of time. Use whole numbers with units, such as 10d or 3 years 2 months.`);
  const normalised = stripThousandsSeparators(foldNumbers(text))
    .replace(/\band\b|[+&]|,(?!\d)|(?<=[a-z])[.,]|(?<=\w)-(?=[a-z])/g, ' ')
    .replace(/\ban?\b/g, '1')
    .replace(/\b[a-z]+\b/g, (word) => String(NUMBER_WORDS.indexOf(word) + 1 || word));
  if (/^\s*-/.test(normalised)) refuse('Give a length with no minus sign. To go back, use /time back.');

  if (PART_OF_A_DAY.test(normalised))
    refuse(`The clock counts whole days. Give ${quoted(text)} as a number of days, such as 1 day.`);
  const parts = [...normalised.matchAll(/\s*(\d{1,9})\s*([a-z]+)\s*/gy)];
  if (parts.length === 0 || parts.map(([whole]) => whole).join('') !== normalised) refuseUnreadable();
  const used = new Set<RegExp>();
  const duration = { years: 0, months: 0, days: 0 };
  for (const [, count, word = ''] of parts) {
    const [spelling, unit, size] = UNITS.find(([each]) => each.test(word)) ?? refuseUnreadable();
    // A repeated unit is refused, so that the dice "2d6 days" are not read as 2 days plus 6 days.
    if (used.has(spelling)) refuseUnreadable();
    used.add(spelling);
    duration[unit] += Number(count) * ((spelling === WEEKS && daysInWeek) || size);
  }
  return duration;
}
