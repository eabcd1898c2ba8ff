import type { Day } from '../../calendar/calendar.js';
import { formatDate, formatDateWithWeekday } from '../../calendar/format.js';
import type { Campaign, Clock } from '../../campaign/campaign.js';
import type { ReminderFiring } from '../../campaign/change.js';
import { byKind, isNpc } from '../../campaign/character.js';
import type { VisibleSheet } from '../../campaign/character-fields.js';
import type { News, PublicEvent } from '../../campaign/events.js';
import { ageOf, ageOn } from '../../campaign/lifetime.js';
import { isCheckDue } from '../../campaign/mortality/fate-checks.js';
import { gmSheetOf, remindersOnClock, type TableView } from '../../campaign/table-view.js';
import type { ClockAdvance } from '../../campaign/time/advance.js';
import { MAIN_CLOCK } from '../../campaign/time/clocks.js';
import type { PublicReminderFiring } from '../../campaign/time/reminders.js';
import { capitalised, compact, formatNumber, LIMITS, memoizeByObject, shortNameList } from '../../common/index.js';
import {
  BLANK,
  type Block,
  bold,
  factLines,
  type Line,
  labelled,
  notes,
  type PublicReply,
  type SecretReply,
  section,
} from '../../reply.js';
import { playedBy } from '../characters/sheet.js';
import { fitsOnPhone, linesOnPhone, TWO_SCREENS } from '../plain-text.js';
import { publicReply } from '../replies.js';
import { describeTimeBetween, partyDateLines } from '../time/party-dates.js';
import { briefNews, digestOf } from './digest.js';
import { datedNewsBlocks, newsBlocks, secretNewsReply, toneOf } from './events.js';
import { obituaries } from './obituaries.js';

const STOP_REASONS = {
  check: 'for a fate check',
  death: 'for a death',
  reminder: 'for a reminder',
  limit: `after ${formatNumber(LIMITS.checksPerAdvance)} checks`,
} as const;

/** An advance as the players see it. If a secret reminder stopped it, `target` is the day on which it stopped. */
export interface PublicAdvance extends Omit<ClockAdvance, 'stop'> {
  readonly stop?: keyof typeof STOP_REASONS;
}

/** News that fits in this many lines on a phone is never shortened, however long the rest of the post is. */
const MAX_LINES_OF_NEWS = 36;
const MAX_DUE_CHECKS_LISTED = 5;
const MAX_BIRTHDAYS = 12;

export function membersOf({ sheets, clock }: TableView): VisibleSheet[] {
  return sheets.filter(({ party }) => party === clock.id);
}

const livingAmong = memoizeByObject((sheets: readonly VisibleSheet[]) => sheets.filter(({ death }) => !death));

/** The living characters on the `TableView`'s clock. There may be thousands of dead, so the filtering is cached. */
export function livingMembersOf({ sheets, clock }: TableView): VisibleSheet[] {
  return livingAmong(sheets).filter(({ party }) => party === clock.id);
}

/** Puts the party's name before some text, if the campaign has parties. */
export function withPartyName({ parties, clock }: TableView, text: string): string {
  return parties.length > 0 ? `${clock.name}: ${text}` : capitalised(text);
}

export function dueSection(table: TableView, sheets: readonly VisibleSheet[]): Block[] {
  const due = sheets.filter((sheet) => isCheckDue(table, sheet));
  if (due.length === 0) return [];
  const lines = due
    .slice(0, MAX_DUE_CHECKS_LISTED)
    .map((sheet): Line => [bold(sheet.name), `, played by `, playedBy(sheet)]);
  const more =
    due.length > MAX_DUE_CHECKS_LISTED ? `And ${formatNumber(due.length - MAX_DUE_CHECKS_LISTED)} more. ` : '';
  const note = `${more}Time waits until you roll /fatecheck, to see whether old age takes you. If a player is away, a GM can roll for them.`;
  return section('Fate check due', [...lines, { note }]);
}

/** The living members, except NPCs, who have a birthday between today and an earlier or a later `day`. */
export function membersWithNewAge(table: TableView, day: Day): VisibleSheet[] {
  const members = livingMembersOf(table).filter(
    (sheet) => !isNpc(sheet) && ageOf(table, sheet).age !== ageOn(table.calendar, sheet, day).age,
  );
  return members.sort(byKind);
}

function describeNewAges(table: TableView, from: Day): string[] {
  return membersWithNewAge(table, from).map((sheet) => `${sheet.name} is ${formatNumber(ageOf(table, sheet).age)}`);
}

function birthdayLines(table: TableView, from: Day): Line[] {
  const ages = describeNewAges(table, from);
  return ages.length > 0 ? [BLANK, labelled('Birthdays', `${shortNameList(ages, MAX_BIRTHDAYS)}.`)] : [];
}

/** The warning that a GM gets before an advance that would open these seals. */
export function fateRevealWarning(opened: readonly News[]): string {
  return `${shortNameList(opened)} will die of old age on the way, and the table will see the sealed fate. You cannot take that knowledge back.`;
}

/** Makes the public post for one clock's advance. Due checks are near the top, so that they are never cut off. */
export function advanceReply(
  table: TableView,
  { from, target, stop }: PublicAdvance,
  news: readonly News<PublicEvent>[],
  fired: readonly PublicReminderFiring[],
): PublicReply {
  const { calendar } = table;
  const { today } = table.clock;
  const gap = describeTimeBetween(calendar, from, today);
  const { dead, blocks, told: inObituaries, rest } = obituaries(table, news, false);
  const now = `it is now ${formatDateWithWeekday(calendar, today)}`;
  const opening = compact([
    ...blocks,
    dead.length > 0 && `${capitalised(now)}.`,
    `${capitalised(gap)} ${/^(1 \w+|no time)$/.test(gap) ? 'has' : 'have'} passed since ${formatDate(calendar, from)}.`,
    stop && today < target && `The clock stops ${STOP_REASONS[stop]}, on the way to ${formatDate(calendar, target)}.`,
    ...dueSection(table, livingMembersOf(table)),
  ]);
  const parties = section('The parties', table.clock.id === MAIN_CLOCK ? partyDateLines(table, table.parties) : []);
  const birthdays = birthdayLines(table, from);
  const told = briefNews(table, rest, fired);
  const title = withPartyName(table, dead.length > 0 ? `old age takes ${shortNameList(dead, 3)}` : now);
  const closing = [...birthdays, ...parties];
  const reply = publicReply(table, title, [...opening, ...told, ...closing], toneOf(news, 'plain'));
  if (fitsOnPhone(told, MAX_LINES_OF_NEWS) || fitsOnPhone([title, ...reply.body], TWO_SCREENS)) return reply;

  const lead = [...opening, ...birthdays];
  const lines = TWO_SCREENS - linesOnPhone([title, ...lead, ...parties]);
  const digest = digestOf(table, table.sheets, news, fired, lines, inObituaries);
  const appendix = [...opening, ...datedNewsBlocks(table, news, fired), ...closing];
  return { ...reply, body: [...lead, ...digest, ...parties], appendix };
}

export function secretAdvanceReply(
  campaign: Campaign,
  news: readonly News[],
  fired: readonly ReminderFiring[],
  clock: string,
): SecretReply {
  const reply = secretNewsReply(campaign, news, fired, clock);
  if (fitsOnPhone(reply.body, TWO_SCREENS)) return reply;
  const sheets = campaign.characters.filter(({ hidden }) => hidden).map(gmSheetOf);
  return { ...reply, body: digestOf(campaign, sheets, news, fired, TWO_SCREENS), appendix: reply.body };
}

export function setBackReply(
  table: TableView,
  from: Day,
  news: readonly News<PublicEvent>[],
  goingBack: readonly Clock[],
): PublicReply {
  const { calendar, clock } = table;
  const younger = describeNewAges(table, from);
  const ahead =
    table.together && clock.id === MAIN_CLOCK
      ? table.parties.filter(({ id, today }) => today > clock.today && !goingBack.some((each) => each.id === id))
      : [];
  const again = remindersOnClock(table)
    .filter(({ day }) => day <= from)
    .map(({ text }) => text);
  return publicReply(table, withPartyName(table, `it is ${formatDateWithWeekday(calendar, clock.today)} again`), [
    `The clock goes back ${describeTimeBetween(calendar, clock.today, from)}, from ${formatDate(calendar, from)}.`,
    ...newsBlocks(table, news),
    ...factLines([
      ['Younger again', shortNameList(younger)],
      ['Reminders due again', shortNameList(again, 5)],
    ]),
    ...notes(
      'Magic, edits and the dates of fate checks stay as they are.',
      ahead.length > 0 && `These parties are ahead of the world's date, and stay there: ${shortNameList(ahead)}.`,
    ),
  ]);
}
