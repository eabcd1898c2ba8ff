import type { DayRange } from '../../calendar/calendar.js';
import type { World } from '../../campaign/campaign.js';
import type { Sheet, VisibleSheet } from '../../campaign/character-fields.js';
import { earlierBodyOn, lastAliveIn } from '../../campaign/characters/milestones.js';
import { yearsSinceBirth } from '../../campaign/lifetime.js';
import { type TableView, viewFromClock } from '../../campaign/table-view.js';
import { sharedClockOrMain } from '../../campaign/time/clocks.js';
import { formatNumber, pluralise } from '../../common/index.js';
import { bold, type Line, notes, type PublicReply, type SecretReply } from '../../reply.js';
import { publicReply, secretReply } from '../replies.js';
import { describeState, KIND_NAMES, playedBy } from './sheet.js';

export function ageInPeriod(world: World, sheet: Sheet, period: DayRange): number {
  return yearsSinceBirth(world.calendar, sheet, lastAliveIn(world, sheet, period) ?? period.last);
}

function listLines(world: World, sheets: readonly Sheet[], period?: DayRange): Line[] {
  return sheets.map((sheet) => {
    const state = describeState(world, sheet);
    const body = period && earlierBodyOn(sheet, lastAliveIn(world, sheet, period) ?? period.last);
    return [
      bold(sheet.name),
      `: ${(body ?? sheet).race}, ${period ? `then ${formatNumber(ageInPeriod(world, sheet, period))}` : state} · `,
      sheet.kind === 'npc' ? KIND_NAMES.npc : playedBy(sheet),
    ];
  });
}

export function listReply(
  table: TableView,
  sheets: readonly VisibleSheet[],
  count: number,
  period?: DayRange,
): PublicReply {
  const none =
    table.sheets.length > 0 ? 'Nobody fits that.' : 'Add one with /character add, or a whole cast with /roster import.';
  const dated = sheets.length > 0 ? viewFromClock(table, sharedClockOrMain(sheets)) : table;
  const title = pluralise(count, 'character') + (period ? ' alive then' : '');
  return publicReply(dated, title, count > 0 ? listLines(table, sheets, period) : notes(none));
}

export function hiddenListReply(world: World, sheets: readonly Sheet[], count: number, period?: DayRange): SecretReply {
  const title = pluralise(count, 'hidden character');
  return secretReply(world, title, listLines(world, sheets, period), sharedClockOrMain(sheets));
}
