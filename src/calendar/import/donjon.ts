import { z } from 'zod';
import { formatNumber } from '../../common/index.js';
import { listOf, recordOf, refuseAtPath, validate, wholeNumber } from '../../input/schema.js';
import type { MonthSpan } from '../definition.js';
import { MAX_DAYS, MAX_SPANS, MAX_WEEKDAYS } from '../definition-schema.js';
import {
  type CalendarExport,
  createWeek,
  firstDayOfYear,
  mapByName,
  optionalIfValid,
  optionalInteger,
  optionalName,
} from './fields.js';
import { offsetFromSpanStart, optionalDecimal } from './moons.js';

/** donjon writes a record as a list when its keys are 0, 1, 2 and so on. */
function listAsRecord(value: unknown): unknown {
  return Array.isArray(value) ? { ...value } : value;
}

const numbersByName = optionalIfValid(z.preprocess(listAsRecord, recordOf(1000, optionalDecimal, 1000)));

const fileSchema = z.object({
  year_len: wholeNumber(1, MAX_DAYS),
  n_months: wholeNumber(1, MAX_SPANS),
  months: listOf(optionalName, 1000).nullish(),
  month_len: z.preprocess(listAsRecord, recordOf(1000, wholeNumber(0, MAX_DAYS).nullish(), 1000).nullish()),
  year: optionalInteger,
  week_len: optionalIfValid(wholeNumber(1, MAX_WEEKDAYS)),
  weekdays: optionalIfValid(listOf(optionalName, 1000)),
  first_day: optionalIfValid(wholeNumber(0)),
  n_moons: optionalIfValid(wholeNumber(0, 1000)),
  moons: optionalIfValid(listOf(optionalName, 1000)),
  lunar_cyc: numbersByName,
  lunar_shf: numbersByName,
});

export function readDonjon(json: unknown): CalendarExport {
  const file = validate(fileSchema, json);
  const { year_len, n_months, months, month_len, year, week_len = 0, weekdays, first_day } = file;
  const lengths = mapByName(month_len);
  let daysLeft = year_len;
  const spans = Array.from({ length: n_months }, (_, index): MonthSpan => {
    const name = months?.[index];
    // A month with no length gets an even share of the remaining days, and the last month gets all that remain.
    const length = lengths.get(name ?? String(index)) || Math.floor(daysLeft / (n_months - index));
    const days = index === n_months - 1 ? Math.max(length, daysLeft) : length;
    daysLeft -= days;
    if (days < 1) refuseAtPath(['month_len'], `leaves no days for month ${index + 1}.`);
    return { name: name ?? `Month ${index + 1}`, days };
  });
  if (daysLeft < 0)
    refuseAtPath(
      ['month_len'],
      `adds up to ${formatNumber(year_len - daysLeft)} days, but year_len is ${formatNumber(year_len)}.`,
    );
  const names = Array.from({ length: week_len }, (_, index) => weekdays?.[index]);
  const anchor = year === undefined || first_day === undefined ? undefined : { year, weekday: first_day };
  const [cycles, shifts] = [mapByName(file.lunar_cyc), mapByName(file.lunar_shf)];
  const daysBeforeYear = (year ?? 0) * year_len + (first_day ?? 0);
  const moons = Array.from({ length: file.n_moons ?? 0 }, (_, index) => {
    const name = file.moons?.[index];
    const shift = Math.trunc(shifts.get(name ?? String(index)) ?? 0);
    const newMoon = year === undefined ? undefined : offsetFromSpanStart(year, 0, shift - daysBeforeYear);
    return { name, cycle: cycles.get(name ?? String(index)), newMoon };
  });
  const definition = { name: '', yearZero: true, spans, week: createWeek(names, anchor) };
  return { definition, moons, today: firstDayOfYear(year), hasOnlyYear: true };
}
