import type { Day } from '../calendar/calendar.js';
import { formatDate, formatDateWithWeekday, formatDuration } from '../calendar/format.js';
import type { VisibleSheet } from '../campaign/body.js';
import { type RunningClock, raceOf } from '../campaign/campaign.js';
import { isAgeing } from '../campaign/character.js';
import { ageOf, birthdayAt } from '../campaign/lifetime.js';
import { isDue, pendingCheck } from '../campaign/mortality/fate-checks.js';
import { type PublicReminder, remindersOnClock, type TableView } from '../campaign/table-view.js';
import { counted, formatNumber } from '../format.js';
import { compact } from '../records.js';
import { bold, type Line, notes, type PublicReply, type Span, section } from '../reply.js';
import { categoryNameAt } from '../rules/categories.js';
import { findFateCheckRules, hasFateChecks } from '../rules/way-of-dying.js';
import { dueSection, membersOf, withPartyName } from './chronicle.js';
import { publicReply } from './frames.js';
import { skyLines } from './sky.js';

const MAX_COMING = 8;

function upcomingFor(table: TableView, sheet: VisibleSheet): { day: Day; line: readonly Span[] }[] {
  const { calendar, ruleset } = table;
  const name = bold(sheet.name);
  const age = ageOf(table, sheet).age + 1;
  const [before, after] = [age - 1, age].map((each) => categoryNameAt(ruleset, raceOf(table, sheet), each));
  const checksBegin = hasFateChecks(sheet) && age === findFateCheckRules(ruleset)?.firstAge;
  const more = (before === after ? '' : ` and becomes ${after}`) + (checksBegin ? '; fate checks begin' : '');
  const birthday = { day: birthdayAt(calendar, sheet, age), line: [name, ` turns ${formatNumber(age)}${more}.`] };
  const check = pendingCheck(sheet);
  return !check || isDue(table, sheet)
    ? [birthday]
    : [birthday, { day: check.due, line: [name, ' makes a fate check.'] }];
}

export function upcomingLines(
  table: TableView,
  sheets: readonly VisibleSheet[],
  reminders: readonly PublicReminder[],
  max: number,
): Line[] {
  return [
    ...reminders.map(({ day, text }) => ({ day, line: [text] })),
    ...sheets.filter(isAgeing).flatMap((sheet) => upcomingFor(table, sheet)),
  ]
    .sort((a, b) => a.day - b.day)
    .slice(0, max)
    .map(({ day, line }) => [`${formatDate(table.calendar, day)}: `, ...line]);
}

export function describeRunning({ by, every, at, zone }: RunningClock): string {
  return `moves ${formatDuration(by)} every ${every === 1 ? 'real day' : counted(every, 'real day')}, at ${at} ${zone}`;
}

export function todayReply(table: TableView): PublicReply {
  const { calendar, clock } = table;
  const members = membersOf(table);
  const coming = upcomingLines(table, members, remindersOnClock(table), MAX_COMING);
  const running = table.running[clock.id];
  const known = [...dueSection(table, members), ...section('Coming', coming)];
  const body = [
    ...skyLines(calendar, clock.today),
    ...known,
    ...compact([known.length === 0 && 'Nothing is known to be coming.']),
    ...notes(running && `The clock ${describeRunning(running)}.`),
  ];
  return publicReply(table, withPartyName(table, `today is ${formatDateWithWeekday(calendar, clock.today)}`), body);
}
