import { lastOccurrence } from '../calendar/arithmetic.js';
import { type Calendar, type Day, dateOf, monthAt } from '../calendar/calendar.js';
import { dateJson, formatDate, formatDayOfYear } from '../calendar/format.js';
import { feastsBetween, nextFeast } from '../calendar/holidays.js';
import { moonsOf, nextQuarter, phaseOn } from '../calendar/moons.js';
import { counted, someNames } from '../format.js';
import { groupBy } from '../records.js';
import { factLines, type Line, labelled } from '../reply.js';

/** If there are more moons than this, those in the same phase share a line. */
const MAX_MOONS_APART = 3;

export function moonsJson(calendar: Calendar, today: Day): object[] {
  return moonsOf(calendar).map((moon) => ({
    name: moon.name,
    phase: phaseOn(moon, today),
    nextFull: dateJson(calendar, nextQuarter(moon, 'full', today)),
    nextNew: dateJson(calendar, nextQuarter(moon, 'new', today)),
  }));
}

/** Formats a future day. The year is left out if it is the next day that has this date. */
function formatComing(calendar: Calendar, today: Day, day: Day): string {
  if (day === today + 1) return 'tomorrow';
  const date = dateOf(calendar, day);
  const isNext =
    day - today < calendar.commonYear.end && (lastOccurrence(calendar, date, day - 1) ?? today - 1) < today;
  return `on ${isNext ? formatDayOfYear(calendar, date) : formatDate(calendar, day)}`;
}

function moonLines(calendar: Calendar, today: Day): Line[] {
  const moons = moonsOf(calendar).map((moon) => ({
    name: moon.name,
    phase: phaseOn(moon, today),
    full: nextQuarter(moon, 'full', today),
  }));
  const [soonest] = moons.toSorted((a, b) => a.full - b.full);
  if (!soonest || moons.length <= MAX_MOONS_APART) {
    return moons.map(({ name, phase, full }) =>
      labelled(name, `${phase}; ${phase === 'full' ? 'full again' : 'full'} ${formatComing(calendar, today, full)}`),
    );
  }
  const phases = [...groupBy(moons, ({ phase }) => phase)].map(([phase, alike]) => `${someNames(alike)} ${phase}`);
  return [
    labelled('Moons', `${phases.join('; ')}.`),
    labelled('Next full', `${soonest.name}, ${formatComing(calendar, today, soonest.full)}`),
  ];
}

export function skyLines(calendar: Calendar, today: Day): Line[] {
  const { name: month } = monthAt(calendar, dateOf(calendar, today).month);
  const feasts = feastsBetween(calendar, today, today).filter(({ name }) => name !== month);
  const next = nextFeast(calendar, today);
  const isItsOwnDate = next && monthAt(calendar, dateOf(calendar, next.first).month).name === next.name;
  const when =
    next && (isItsOwnDate ? `in ${counted(next.first - today, 'day')}` : formatComing(calendar, today, next.first));
  return [
    ...moonLines(calendar, today),
    ...factLines([
      ['Holiday', someNames(feasts, 3)],
      ['Next holiday', next && `${next.name}, ${when}`],
    ]),
  ];
}
