import { formatDate } from '../calendar/format.js';
import { stopsClock } from '../campaign/character.js';
import { type Clock, MAIN } from '../campaign/clocks.js';
import { isDue } from '../campaign/mortality/fate-checks.js';
import type { TableView } from '../campaign/table-view.js';
import { factLines, type Line } from '../reply.js';
import { describeGap } from './gap.js';

/** How a party stands to the world's date, such as "away until 16 Planting 576". Only a campaign with one date has this. */
export function whereaboutsOf(table: TableView, { id, today }: Clock): string | undefined {
  const { calendar, together, sheets } = table;
  if (!together || id === MAIN) return undefined;
  if (today === table.today) return 'free';
  const date = formatDate(calendar, today);
  if (today > table.today) return `away until ${date}`;
  const isHeld = sheets.some((sheet) => sheet.party === id && stopsClock(sheet) && isDue(table, sheet));
  return `${date}, ${describeGap(calendar, today, table.today)} behind${isHeld ? ', waiting for a fate check' : ''}`;
}

/** A line for each of these parties, if the campaign has one date. */
export function whereaboutsLines(table: TableView, parties: readonly Clock[]): Line[] {
  return factLines(parties.map((party) => [party.name, whereaboutsOf(table, party)]));
}
