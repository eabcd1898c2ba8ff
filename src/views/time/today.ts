import { lastOccurrence } from '../../calendar/arithmetic.js';
import { type Calendar, type Day, dateOf, monthAt } from '../../calendar/calendar.js';
import { dateJson, formatDate, formatDateWithWeekday, formatDayOfYear, formatDuration } from '../../calendar/format.js';
import { holidaysBetween, nextHoliday } from '../../calendar/holidays.js';
import { moonsOf, nextQuarter, phaseOn } from '../../calendar/moons.js';
import type { RunningClock } from '../../campaign/campaign.js';
import { isAgeing, isNpc } from '../../campaign/character.js';
import type { VisibleSheet } from '../../campaign/character-fields.js';
import { ageOf, birthdayAt } from '../../campaign/lifetime.js';
import { isCheckDue, pendingCheck } from '../../campaign/mortality/fate-checks.js';
import { type PublicReminder, remindersOnClock, type TableView } from '../../campaign/table-view.js';
import { compact, formatNumber, groupBy, pluralise, shortNameList } from '../../common/index.js';
import { bold, factLines, type Line, labelled, notes, type PublicReply, section, type TextSpan } from '../../reply.js';
import { findFateCheckRules, hasFateChecks } from '../../rules/way-of-dying.js';
import { categoryOnSheet } from '../characters/sheet.js';
import { dueSection, membersOf, withPartyName } from '../news/advance.js';
import { publicReply } from '../replies.js';

/** If there are more moons than this, those in the same phase share a line. */
const MAX_MOONS_ON_OWN_LINES = 3;

export function moonsJson(calendar: Calendar, today: Day): object[] {
  return moonsOf(calendar).map((moon) => ({
    name: moon.name,
    phase: phaseOn(moon, today),
    nextFull: dateJson(calendar, nextQuarter(moon, 'full', today)),
    nextNew: dateJson(calendar, nextQuarter(moon, 'new', today)),
  }));
}

/** Formats a future day. The year is left out if the same day and month do not occur before then. */
function formatUpcomingDay(calendar: Calendar, today: Day, day: Day): string {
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
  if (!soonest || moons.length <= MAX_MOONS_ON_OWN_LINES) {
    return moons.map(({ name, phase, full }) => {
      const when = formatUpcomingDay(calendar, today, full);
      return labelled(name, `${phase}; ${phase === 'full' ? 'full again' : 'full'} ${when}`);
    });
  }
  const phases = [...groupBy(moons, ({ phase }) => phase)].map(([phase, alike]) => `${shortNameList(alike)} ${phase}`);
  return [
    labelled('Moons', `${phases.join('; ')}.`),
    labelled('Next full', `${soonest.name}, ${formatUpcomingDay(calendar, today, soonest.full)}`),
  ];
}

export function moonAndHolidayLines(calendar: Calendar, today: Day): Line[] {
  const { name: month } = monthAt(calendar, dateOf(calendar, today).month);
  const holidays = holidaysBetween(calendar, today, today).filter(({ name }) => name !== month);
  const next = nextHoliday(calendar, today);
  const isItsOwnDate = next && monthAt(calendar, dateOf(calendar, next.first).month).name === next.name;
  const when =
    next &&
    (isItsOwnDate ? `in ${pluralise(next.first - today, 'day')}` : formatUpcomingDay(calendar, today, next.first));
  return [
    ...moonLines(calendar, today),
    ...factLines([
      ['Holiday', shortNameList(holidays, 3)],
      ['Next holiday', next && `${next.name}, ${when}`],
    ]),
  ];
}

const MAX_UPCOMING_EVENTS = 8;

function upcomingEventsOf(table: TableView, sheet: VisibleSheet): { day: Day; line: readonly TextSpan[] }[] {
  const { calendar, ruleset } = table;
  const name = bold(sheet.name);
  const age = ageOf(table, sheet).age + 1;
  const [before, after] = [age - 1, age].map((each) => categoryOnSheet(table, sheet, each));
  const checksBegin = hasFateChecks(sheet) && age === findFateCheckRules(ruleset)?.firstAge;
  const more = (before === after ? '' : ` and becomes ${after}`) + (checksBegin ? ', and their fate checks begin' : '');
  const birthday = { day: birthdayAt(calendar, sheet, age), line: [name, ` turns ${formatNumber(age)}${more}.`] };
  const check = pendingCheck(sheet);
  return compact([
    !isNpc(sheet) && birthday,
    check && !isCheckDue(table, sheet) && { day: check.due, line: [name, ' makes a fate check.'] },
  ]);
}

export function upcomingLines(
  table: TableView,
  sheets: readonly VisibleSheet[],
  reminders: readonly PublicReminder[],
  max: number,
): Line[] {
  return [
    ...reminders.map(({ day, text }) => ({ day, line: [text] })),
    ...sheets.filter(isAgeing).flatMap((sheet) => upcomingEventsOf(table, sheet)),
  ]
    .sort((a, b) => a.day - b.day)
    .slice(0, max)
    .map(({ day, line }) => [`${formatDate(table.calendar, day)}: `, ...line]);
}

export function describeRunning({ by, every, at, zone }: RunningClock): string {
  return `moves ${formatDuration(by)} every ${every === 1 ? 'real day' : pluralise(every, 'real day')}, at ${at} ${zone}`;
}

export function todayReply(table: TableView): PublicReply {
  const { calendar, clock } = table;
  const members = membersOf(table);
  const coming = upcomingLines(table, members, remindersOnClock(table), MAX_UPCOMING_EVENTS);
  const running = table.running[clock.id];
  const known = [...dueSection(table, members), ...section('Coming up', coming)];
  const body = [
    ...moonAndHolidayLines(calendar, clock.today),
    ...known,
    ...compact([known.length === 0 && 'Nothing is coming up.']),
    ...notes(running && `The clock ${describeRunning(running)}.`),
  ];
  return publicReply(table, withPartyName(table, `today is ${formatDateWithWeekday(calendar, clock.today)}`), body);
}
