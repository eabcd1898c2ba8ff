import { formatNumber, LIMITS, pluralise, refuse } from '../common/index.js';
import { calendarFrom } from './built-in.js';
import { type Calendar, type Day, dateInYear, daysInMonth, isSameDayOfYear, monthAt } from './calendar.js';
import { displayYear } from './format.js';

/** Calendars are compared year by year for this many years either side of today. Beyond that, only day totals are. */
const YEARS_COMPARED = 2000;

function differenceInYear(old: Calendar, updated: Calendar, year: number): string | undefined {
  const oldYear = old.year(year);
  const newYear = updated.year(year);
  const when = `in ${displayYear(old, year)}`;
  const month = old.months.findIndex((_, index) => daysInMonth(oldYear, index) !== daysInMonth(newYear, index));
  if (month >= 0)
    return `${monthAt(old, month).name} has ${pluralise(daysInMonth(newYear, month), 'day')} ${when}, not ${formatNumber(daysInMonth(oldYear, month))}`;
  const shift = newYear.start - oldYear.start;
  const runs = [...oldYear.runs, ...newYear.runs.map((run) => ({ ...run, start: run.start - shift }))];
  const moved = runs.find(
    ({ start, days }) => days > 0 && !isSameDayOfYear(dateInYear(oldYear, start), dateInYear(newYear, start + shift)),
  );
  return moved && `the days of ${monthAt(old, moved.month).name} are numbered or placed differently ${when}`;
}

function firstDifference(old: Calendar, updated: Calendar, today: Day): string | undefined {
  if (updated.months.length !== old.months.length)
    return `it has ${updated.months.length} months and festivals, not ${old.months.length}`;
  const changedKind = old.months.find(({ festival }, index) => festival !== monthAt(updated, index).festival);
  if (changedKind)
    return `${changedKind.name} is ${changedKind.festival ? 'a month, not a festival' : 'a festival, not a month'}`;
  const now = old.yearOn(today).year;
  const nearbyYears = Array.from({ length: 2 * YEARS_COMPARED }, (_, step) =>
    step < YEARS_COMPARED ? now + step : now + YEARS_COMPARED - 1 - step,
  );
  const cuts = [old, updated].flatMap(({ definition }) => definition.cuts ?? []).map(({ year }) => year);
  for (const year of [...nearbyYears, ...cuts]) {
    const difference = differenceInYear(old, updated, year);
    if (difference) return difference;
  }
  if (updated.hasYearZero !== old.hasYearZero) return `it has ${updated.hasYearZero ? 'a' : 'no'} year 0`;
  const startsAlike = (year: number): boolean => old.year(year).start === updated.year(year).start;
  const isSameLength = [-LIMITS.year, now, LIMITS.year].every(startsAlike);
  const hasSameDays =
    old.commonYear.end === updated.commonYear.end &&
    old.months.every(({ lastDay }, index) => lastDay === monthAt(updated, index).lastDay);
  return isSameLength && hasSameDays ? undefined : `its leap rule is not the same: ${updated.leapRule}`;
}

/**
 * Replaces a calendar with a newer export of it. Names, eras, weekdays, moons and holidays may change. The lengths of
 * the months and the numbering of their days may not, because stored dates and dice depend on them.
 */
export function updatedCalendar(old: Calendar, updated: Calendar, today: Day): Calendar {
  const difference = firstDifference(old, updated, today);
  if (difference)
    refuse(
      `That file's days differ from this campaign's: ${difference}. Only names, eras, weekdays, moons and holidays can change.`,
    );
  const spans = updated.definition.spans.map((span, index) => {
    const { sealedAs } = monthAt(old, updated.commonYear.runs[index]?.month ?? 0);
    return sealedAs === span.name ? span : { ...span, sealedAs };
  });
  return calendarFrom({ ...updated.definition, spans });
}
