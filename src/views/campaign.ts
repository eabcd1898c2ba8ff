import { daysInMonth } from '../calendar/calendar.js';
import { layoutFromDefinition } from '../calendar/definition.js';
import { dateJson, formatDateWithWeekday, missingEraHint } from '../calendar/format.js';
import type { TableView } from '../campaign/table-view.js';
import { compact, formatList, formatNumber, pluralise, shortNameList } from '../common/index.js';
import { formatFormula } from '../dice/formula.js';
import { type Block, bold, code, factLines, type Line, labelled, type PublicReply } from '../reply.js';
import { changedRules } from '../rules/compare-rules.js';
import type { Ruleset } from '../rules/ruleset.js';
import { findFateCheckRules, mortalityLabel } from '../rules/way-of-dying.js';

export function campaignJson(table: TableView): object {
  const { name, ruleset, calendar, today, gms, locked, together, sheets, fingerprint } = table;
  return {
    name,
    rules: ruleset.id,
    calendar: calendar.name,
    date: dateJson(calendar, today),
    gms,
    locked,
    together,
    characters: sheets.length,
    fingerprint,
  };
}

export function fingerprintLine({ fingerprint }: TableView): Line {
  return [bold('Dice fingerprint, for checking an import'), ': ', code(fingerprint)];
}

export function campaignReply(table: TableView, title: string, more: readonly Block[] = []): PublicReply {
  const { calendar, today, ruleset, gms, channel, sheets } = table;
  const body = [
    labelled('Today', formatDateWithWeekday(calendar, today)),
    labelled('Calendar', calendar.name),
    labelled('Rules', `${ruleset.name}, ${mortalityLabel(ruleset)}`),
    [bold(gms.length > 1 ? 'GMs' : 'GM'), ...gms.flatMap((user, index) => [index === 0 ? ': ' : ', ', { user }])],
    ...compact([channel !== null && [bold('Channel'), ': ', { channel }]]),
    ...factLines([
      ['Characters', sheets.length > 0 && formatNumber(sheets.length)],
      ['Locked', table.locked && 'only GMs use magic or edit scores'],
      ['Together', table.together && "the main clock is the world's date, and the parties keep up with it"],
    ]),
    ...more,
  ];
  return { title, body, tone: 'plain' };
}

const YEARS_SAMPLED = 2000;

/** Describes what was read from a calendar file, so that the GM can check it. */
export function calendarBlocks({ calendar, today }: Pick<TableView, 'calendar' | 'today'>, format: string): Block[] {
  const { months, trueMonths, commonYear, leapRule, hasYearZero, definition } = calendar;
  const { week, cuts = [], datedEras = [], moons = [], holidays = [] } = definition;
  const { startOf } = layoutFromDefinition({ ...definition, cuts: [] });
  const years = Array.from({ length: YEARS_SAMPLED }, (_, year) => startOf(year + 2) - startOf(year + 1));
  const min = Math.min(...years);
  const max = Math.max(...years);
  const weekdays =
    week?.names[0] &&
    (week.anchor
      ? `: ${week.names.join(', ')}`
      : ". The file's rule for weekdays is not one that the bot follows, so none is shown");
  const lengths = months.map(({ name, festival }, month) => {
    const days = daysInMonth(commonYear, month);
    return `${name} (${festival ? 'festival, ' : ''}${days === 0 ? 'leap years' : days})`;
  });
  const length = `${min < max ? `${formatNumber(min)} to ` : ''}${pluralise(max, 'day')}`;
  const cycles = moons.map(({ name, cycle }) => `${name} (${formatNumber(Math.round(cycle * 100) / 100)} days)`);
  return [
    { heading: `Read from ${format}: please check it` },
    ...factLines([
      ['Year', `${length} in ${pluralise(trueMonths.length, 'month')}; ${hasYearZero ? 'has a' : 'no'} year 0`],
      ['Leap rule', leapRule],
      ['Months', lengths.join(', ')],
      ['Week', week && pluralise(week.names.length, 'day') + (weekdays || '')],
      ['Eras', datedEras.length > 0 && `${shortNameList(datedEras, 12)}.${missingEraHint(calendar, today)}`],
      ['Moons', formatList(cycles)],
      ['Holidays', holidays.length > 0 && `${shortNameList(holidays, 8)}.`],
      ['Years that an era cuts short', cuts.length > 0 && formatNumber(cuts.length)],
    ]),
  ];
}

export function ruleChangeLines(old: Ruleset, now: Ruleset): Line[] {
  const { added, changed, removed } = changedRules(old, now);
  const checks = changed.includes('fate checks') ? findFateCheckRules(now) : undefined;
  const lines = factLines([
    ['Added', shortNameList(added)],
    ['Changed', shortNameList(changed)],
    ['Removed', shortNameList(removed)],
    ['Fate checks', checks && `from age ${checks.firstAge}, surviving on ${checks.baseChance} + Con or less`],
    ['Months between checks', checks?.lines.map(formatFormula).join(' ')],
  ]);
  return lines.length > 0 ? lines : ['The rules play the same as before.'];
}
