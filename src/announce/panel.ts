import { z } from 'zod';
import { formatDateWithWeekday } from '../calendar/format.js';
import type { World } from '../campaign/campaign.js';
import { isCheckDue } from '../campaign/mortality/fate-checks.js';
import type { TableView } from '../campaign/table-view.js';
import { clocksOf } from '../campaign/time/clocks.js';
import { shortNameList } from '../common/index.js';
import { labelled, notes, type PublicReply, type ReplyButton, section } from '../reply.js';
import { buttonKind } from '../toolkit/button.js';
import { clockLine } from '../views/time/parties.js';
import { moonAndHolidayLines, upcomingLines } from '../views/time/today.js';

/** The buttons that lead into the panel's screens. What they do is in `commands/panel/`. */
export const PANEL_BUTTON = buttonKind('panel', {});
export const JOIN_BUTTON = buttonKind('join', {});
export const MINE_BUTTON = buttonKind('mine', { page: z.coerce.number() });
export const ADVANCE_BUTTON = buttonKind('strides', {});
export const START_BUTTON = buttonKind('start', {});

const MAX_EVENTS_ON_PANEL = 5;

export function joinButton(world: Pick<World, 'id'>): ReplyButton {
  return JOIN_BUTTON.button(world, {}, 'Add my character', 'primary');
}

export function mineButton(world: Pick<World, 'id'>): ReplyButton {
  return MINE_BUTTON.button(world, { page: -1 }, 'My characters');
}

/** The pinned panel. It is built only from public data, so a secret change does not alter it. */
export function panelReply(table: TableView): PublicReply {
  const { name, calendar, today, parties, sheets, reminders } = table;
  const due = sheets.filter((sheet) => isCheckDue(table, sheet));
  const dates =
    parties.length > 0
      ? clocksOf(table).map((clock) => clockLine(table, clock))
      : [labelled('Today', formatDateWithWeekday(calendar, today))];
  const body = [
    ...dates,
    ...moonAndHolidayLines(calendar, today),
    ...section('Fate check due', due.length > 0 ? [`${shortNameList(due, 10)}. To roll it, press My characters.`] : []),
    ...section('Coming up', upcomingLines(table, sheets, reminders, MAX_EVENTS_ON_PANEL)),
    ...notes(sheets.length === 0 && 'Nobody has joined yet. Players, press Add my character.'),
  ];
  const buttons = [joinButton(table), mineButton(table), ADVANCE_BUTTON.button(table, {}, 'Advance (GM)')];
  return { title: name, body, footer: table.ruleset.name, tone: 'plain', buttons, isPanel: true };
}
