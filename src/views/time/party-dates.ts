import { addYears } from '../../calendar/arithmetic.js';
import type { Calendar, Day } from '../../calendar/calendar.js';
import { formatDate, formatDuration } from '../../calendar/format.js';
import type { Clock } from '../../campaign/campaign.js';
import { stopsClock } from '../../campaign/character.js';
import { isCheckDue } from '../../campaign/mortality/fate-checks.js';
import type { TableView } from '../../campaign/table-view.js';
import { MAIN_CLOCK } from '../../campaign/time/clocks.js';
import { factLines, type Line } from '../../reply.js';

/** Describes the time between two days, such as "45 years and 3 days". Years are counted as birthdays are. */
export function describeTimeBetween(calendar: Calendar, from: Day, to: Day): string {
  const max = calendar.yearOn(to).year - calendar.yearOn(from).year;
  const years = addYears(calendar, from, max) > to ? max - 1 : max;
  return formatDuration({ years, months: 0, days: to - addYears(calendar, from, years) }) || 'no time';
}

/** Compares a party's date with the main clock's, as in "away until 16 Planting 576", if parties catch up with it. */
export function describePartyDate(table: TableView, { id, today }: Clock): string | undefined {
  const { calendar, together, sheets } = table;
  if (!together || id === MAIN_CLOCK) return undefined;
  if (today === table.today) return 'up to date';
  const date = formatDate(calendar, today);
  if (today > table.today) return `away until ${date}`;
  const isHeld = sheets.some((sheet) => sheet.party === id && stopsClock(sheet) && isCheckDue(table, sheet));
  return `${date}, ${describeTimeBetween(calendar, today, table.today)} behind${isHeld ? ', waiting for a fate check' : ''}`;
}

export function partyDateLines(table: TableView, parties: readonly Clock[]): Line[] {
  return factLines(parties.map((party) => [party.name, describePartyDate(table, party)]));
}
