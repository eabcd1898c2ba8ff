import type { Day } from '../calendar/calendar.js';
import { formatDate } from '../calendar/format.js';
import { ageOf, ageOn, birthdayAt } from '../campaign/age.js';
import { raceOf } from '../campaign/campaign.js';
import type { Advance } from '../campaign/clock.js';
import type { News, PublicEvent } from '../campaign/events.js';
import { checksOf, isDue, pendingCheck } from '../campaign/mortality/fate-checks.js';
import type { TableView, VisibleSheet } from '../campaign/table-view.js';
import { counted, formatNumber } from '../format.js';
import { LIMITS } from '../limits.js';
import { type Block, bold, type Line, type PublicReply } from '../reply.js';
import { categoryAt } from '../rules/categories.js';
import { datedNewsBlocks, toneOf } from './events.js';
import { publicReply } from './frames.js';
import { playedBy } from './sheet.js';

type Stride = Pick<Advance, 'from' | 'target' | 'stop'>;

const STOPS = {
  check: 'for a fate check',
  death: 'for a death',
  limit: `after ${formatNumber(LIMITS.checksPerAdvance)} checks`,
} as const;

const MOST_COMING = 8;
const MOST_DUE = 6;

function section(heading: string, lines: readonly Line[]): Block[] {
  return lines.length > 0 ? [{ heading }, ...lines] : [];
}

function dueSection(table: TableView): Block[] {
  const lines = table.sheets
    .filter((sheet) => isDue(table, sheet))
    .map((sheet): Line => [bold(sheet.name), `, line ${checksOf(sheet).line}: `, playedBy(sheet), ' to roll']);
  const more = lines.length > MOST_DUE ? [`And ${formatNumber(lines.length - MOST_DUE)} more.`] : [];
  return section('Fate check due', [...lines.slice(0, MOST_DUE), ...more]);
}

function birthdayLines(table: TableView, from: Day): Line[] {
  return table.sheets.flatMap((sheet) => {
    const { age } = ageOf(table, sheet);
    const birthdays = age - ageOn(table.calendar, sheet, from).age;
    if (sheet.death || birthdays === 0) return [];
    return [
      [
        bold(sheet.name),
        ` is ${formatNumber(age)}${birthdays > 1 ? `, after ${counted(birthdays, 'birthday')}` : ''}.`,
      ],
    ];
  });
}

/** What needs an answer comes first, so that it is never the part that spills into an attachment. */
export function chronicleReply(
  table: TableView,
  { from, target, stop }: Stride,
  news: readonly News<PublicEvent>[],
): PublicReply {
  const { calendar, today } = table;
  const onward = today < target ? `, on the way to ${formatDate(calendar, target)}` : '';
  const body = [
    `${counted(today - from, 'day has', 'days have')} passed since ${formatDate(calendar, from)}.`,
    ...(stop && (onward || stop === 'check') ? [`The clock stops ${STOPS[stop]}${onward}.`] : []),
    ...dueSection(table),
    ...datedNewsBlocks(table, news),
    ...section('Birthdays', birthdayLines(table, from)),
  ];
  return publicReply(table, `It is now ${formatDate(calendar, today)}`, body, toneOf(news, 'plain'));
}

function comingFor(table: TableView, sheet: VisibleSheet): { day: Day; name: string; text: string }[] {
  const { calendar, ruleset } = table;
  const { name } = sheet;
  const age = ageOf(table, sheet).age + 1;
  const [before, after] = [age - 1, age].map((each) => categoryAt(ruleset, raceOf(table, sheet), each));
  const checksBegin = ruleset.mortality.kind === 'fateChecks' && age === ruleset.mortality.firstAge;
  const more = (before === after ? '' : ` and becomes ${after}`) + (checksBegin ? '; checks begin' : '');
  const birthday = { day: birthdayAt(calendar, sheet, age), name, text: `turns ${formatNumber(age)}${more}` };
  const check = pendingCheck(sheet);
  if (!check || isDue(table, sheet)) return [birthday];
  return [birthday, { day: check.due, name, text: `makes the fate check of line ${check.line}` }];
}

/** Today, and what the table knows is coming. */
export function todayReply(table: TableView): PublicReply {
  const { calendar, today } = table;
  const coming = table.sheets
    .filter(({ death }) => !death)
    .flatMap((sheet) => comingFor(table, sheet))
    .sort((a, b) => a.day - b.day)
    .slice(0, MOST_COMING)
    .map(({ day, name, text }): Line => [`${formatDate(calendar, day)}: `, bold(name), ` ${text}.`]);
  const body =
    coming.length > 0 ? [...dueSection(table), ...section('Coming', coming)] : ['Nothing is known to be coming.'];
  return publicReply(table, `Today is ${formatDate(calendar, today)}`, body);
}
