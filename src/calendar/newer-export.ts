import { counted, formatNumber } from '../format.js';
import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';
import { calendarFrom } from './built-in.js';
import { type Calendar, type Day, dateIn, daysOf, isSameDay, monthAt } from './calendar.js';
import { writtenYear } from './format.js';

/** Two calendars are compared day by day this many years either side of today, and by their lengths beyond. */
const YEARS_COMPARED = 2000;

function differenceIn(old: Calendar, fresh: Calendar, year: number): string | undefined {
  const here = old.year(year);
  const there = fresh.year(year);
  const when = `in ${writtenYear(old, year)}`;
  const month = old.months.findIndex((_, index) => daysOf(here, index) !== daysOf(there, index));
  if (month >= 0)
    return `${monthAt(old, month).name} has ${counted(daysOf(there, month), 'day')} ${when}, not ${formatNumber(daysOf(here, month))}`;
  const shift = there.start - here.start;
  const runs = [...here.runs, ...there.runs.map((run) => ({ ...run, start: run.start - shift }))];
  const moved = runs.find(
    ({ start, days }) => days > 0 && !isSameDay(dateIn(here, start), dateIn(there, start + shift)),
  );
  return moved && `the days of ${monthAt(old, moved.month).name} are numbered or placed differently ${when}`;
}

function firstDifference(old: Calendar, fresh: Calendar, today: Day): string | undefined {
  if (fresh.months.length !== old.months.length)
    return `it has ${fresh.months.length} months and festivals, not ${old.months.length}`;
  const retyped = old.months.find(({ festival }, index) => festival !== monthAt(fresh, index).festival);
  if (retyped) return `${retyped.name} is ${retyped.festival ? 'a month, not a festival' : 'a festival, not a month'}`;
  const now = old.yearOn(today).year;
  const near = Array.from({ length: 2 * YEARS_COMPARED }, (_, step) =>
    step < YEARS_COMPARED ? now + step : now + YEARS_COMPARED - 1 - step,
  );
  const cuts = [old, fresh].flatMap(({ definition }) => definition.cuts ?? []).map(({ year }) => year);
  for (const year of [...near, ...cuts]) {
    const difference = differenceIn(old, fresh, year);
    if (difference) return difference;
  }
  if (fresh.hasYearZero !== old.hasYearZero) return `it has ${fresh.hasYearZero ? 'a' : 'no'} year 0`;
  const isSameLength = [-LIMITS.year, now, LIMITS.year].every(
    (year) => old.year(year).start === fresh.year(year).start,
  );
  const hasSameDays =
    old.commonYear.end === fresh.commonYear.end &&
    old.months.every(({ lastDay }, index) => lastDay === monthAt(fresh, index).lastDay);
  return isSameLength && hasSameDays ? undefined : `its leap rule is not the same: ${fresh.leapRule}`;
}

/**
 * Takes a newer export of a calendar. It may change names, eras, weekdays, moons and holidays, but no day: stored dates and dice depend
 * on those.
 */
export function updatedCalendar(old: Calendar, fresh: Calendar, today: Day): Calendar {
  const difference = firstDifference(old, fresh, today);
  if (difference)
    refuse(
      `That file's days differ from this campaign's: ${difference}. Only names, eras, weekdays, moons and holidays can change.`,
    );
  const spans = fresh.definition.spans.map((span, index) => {
    const { sealedAs } = monthAt(old, fresh.commonYear.runs[index]?.month ?? 0);
    return sealedAs === span.name ? span : { ...span, sealedAs };
  });
  return calendarFrom({ ...fresh.definition, spans });
}
