import { formatDate } from '../calendar/format.js';
import type { Clock } from '../campaign/campaign.js';
import { stopsClock } from '../campaign/character.js';
import { MAIN_CLOCK } from '../campaign/clocks.js';
import { isDue } from '../campaign/mortality/fate-checks.js';
import type { TableView } from '../campaign/table-view.js';
import { factLines, type Line } from '../reply.js';
import { describeGap } from './gap.js';

/**
 * Describes where a party is in time, such as "away until 16 Planting 576". This applies only when `together` is on.
 */
export function whereaboutsOf(table: TableView, { id, today }: Clock): string | undefined {
  const { calendar, together, sheets } = table;
  if (!together || id === MAIN_CLOCK) return undefined;
  if (today === table.today) return 'free';
  const date = formatDate(calendar, today);
  if (today > table.today) return `away until ${date}`;
  const isHeld = sheets.some((sheet) => sheet.party === id && stopsClock(sheet) && isDue(table, sheet));
  return `${date}, ${describeGap(calendar, today, table.today)} behind${isHeld ? ', waiting for a fate check' : ''}`;
}

export function whereaboutsLines(table: TableView, parties: readonly Clock[]): Line[] {
  return factLines(parties.map((party) => [party.name, whereaboutsOf(table, party)]));
}
