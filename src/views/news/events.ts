import type { Day } from '../../calendar/calendar.js';
import { formatDate } from '../../calendar/format.js';
import type { World } from '../../campaign/campaign.js';
import { splitHiddenMark } from '../../campaign/cast.js';
import type { ReminderFiring } from '../../campaign/change.js';
import { type LifeEvent, type News, type PublicEvent, rollStepsOf } from '../../campaign/events.js';
import type { TableView } from '../../campaign/table-view.js';
import { clocksOf } from '../../campaign/time/clocks.js';
import type { PublicReminderFiring } from '../../campaign/time/reminders.js';
import { groupBy, pluralise } from '../../common/index.js';
import {
  BLANK,
  type Block,
  bold,
  code,
  isLine,
  type Line,
  labelled,
  notes,
  type PublicReply,
  RULING_NOTE,
  type SecretBlocks,
  type SecretReply,
} from '../../reply.js';
import { playedBy } from '../characters/sheet.js';
import { secretReply } from '../replies.js';
import { type CalendarAndRules, rollBlocks } from '../roll-steps.js';
import { firstSealNote, sealBlocksOf } from './seals.js';
import { sentenceOf } from './sentences.js';

export function eventBlocks(setting: CalendarAndRules, line: Line, event: LifeEvent, isNews: boolean): Block[] {
  return [line, ...rollBlocks(setting, rollStepsOf(event)), ...sealBlocksOf(event, isNews)];
}

export function newsItemBlocks(setting: CalendarAndRules, { name, event, newPlayer }: News): Block[] {
  // An event that links a visible character to a hidden relative is hidden, but "(hidden)" must not follow their name.
  const isHidden = event.hidden && !(event.type === 'linked' && splitHiddenMark(event.name).marked);
  const who = [bold(name), isHidden ? ' (hidden) ' : ' '];
  const what = newPlayer ? ['is now played by ', playedBy(newPlayer), '.'] : [`${sentenceOf(setting, event)}.`];
  return eventBlocks(setting, [...who, ...what], event, true);
}

interface DatedBlocks {
  readonly day: Day;
  readonly blocks: readonly Block[];
}

function isAssumedSurvivedCheck({ event }: News): boolean {
  return event.type === 'scheduled' && event.remark === 'passed';
}

/** Puts the news into words. Unless `inFull`, the past checks of a character who joined when old share one line. */
function describeNewsByDay(setting: CalendarAndRules, news: readonly News[], inFull?: boolean): DatedBlocks[] {
  const assumed = groupBy(news.filter(isAssumedSurvivedCheck), ({ id }) => id);
  return news.flatMap((item) => {
    const { day } = item.event;
    if (inFull || !isAssumedSurvivedCheck(item)) return { day, blocks: newsItemBlocks(setting, item) };
    const checks = assumed.get(item.id) ?? [];
    const summary = ` counts as having passed ${pluralise(checks.length, 'earlier fate check')}. The dice are in `;
    return item === checks[0] ? { day, blocks: [[bold(item.name), summary, code('/character history'), '.']] } : [];
  });
}

export function checkRulingNote(events: readonly LifeEvent[]): Block[] {
  return notes(events.some((event) => event.type === 'scheduled' && event.reconstructed) && RULING_NOTE);
}

function undatedBlocks(told: readonly DatedBlocks[]): Block[] {
  // Only dice and seals need a blank line to set them off.
  return told.flatMap(({ blocks }, index) => ((told[index - 1]?.blocks.length ?? 0) > 1 ? [BLANK, ...blocks] : blocks));
}

/** A reminder that fired more often than this is summed up in one line. */
const MAX_REPEATS_SHOWN = 3;

function firingLines({ calendar }: CalendarAndRules, { text, count, days, last }: ReminderFiring): DatedBlocks[] {
  const isSummed = count > MAX_REPEATS_SHOWN;
  const times = isSummed ? `, ${pluralise(count, 'time')}, the last on ${formatDate(calendar, last)}` : '';
  const line = labelled('Reminder', text + times);
  return days.slice(0, isSummed ? 1 : count).map((day) => ({ day, blocks: [line] }));
}

function datedBlocks(
  setting: CalendarAndRules,
  told: readonly DatedBlocks[],
  fired: readonly ReminderFiring[],
): Block[] {
  const items = [...told, ...fired.flatMap((firing) => firingLines(setting, firing))].sort((a, b) => a.day - b.day);
  let isAfterDice = false;
  return items.flatMap(({ day, blocks }, index) => {
    const [first = BLANK, ...rest] = blocks;
    const isNewDay = day !== items[index - 1]?.day;
    const gap = index === 0 || (isNewDay && isAfterDice) ? [BLANK] : [];
    isAfterDice = rest.length > 0;
    const dated = isNewDay && isLine(first) ? [`${formatDate(setting.calendar, day)}: `, first].flat() : first;
    return [...gap, dated, ...rest];
  });
}

/** Options for laying out news. By default it is brief, and has dates only if time has passed. */
interface NewsLayout {
  readonly inFull?: boolean;
  readonly alwaysDated?: boolean;
}

export function layOutNews(
  world: World,
  news: readonly News[],
  fired: readonly ReminderFiring[] = [],
  layout: NewsLayout = {},
): Block[] {
  const told = describeNewsByDay(world, news, layout.inFull);
  const todays = clocksOf(world).map(({ today }) => today);
  const isDated = layout.alwaysDated || fired.length > 0 || told.some(({ day }) => !todays.includes(day));
  const blocks = isDated ? datedBlocks(world, told, fired) : undatedBlocks(told);
  const shown = layout.inFull ? news : news.filter((item) => !isAssumedSurvivedCheck(item));
  return [...blocks, ...checkRulingNote(shown.map(({ event }) => event))];
}

export function isDeath({ event }: News): boolean {
  return event.type === 'died' || event.type === 'diedOfAge';
}

/** Whether an event shows why old age killed: the fate that was revealed, or the check that failed. */
export function isProofOfDeath({ event }: News): boolean {
  return event.type === 'opened' || event.type === 'altered' || (event.type === 'checked' && !event.survived);
}

export function toneOf(news: readonly News[], otherwise: PublicReply['tone']): PublicReply['tone'] {
  return news.some(isDeath) ? 'death' : otherwise;
}

export function newsBlocks(
  table: TableView,
  news: readonly News<PublicEvent>[],
  fired?: readonly PublicReminderFiring[],
  layout?: NewsLayout,
): Block[] {
  return [...layOutNews(table, news, fired, layout), ...firstSealNote(table, news)];
}

export function datedNewsBlocks(
  table: TableView,
  news: readonly News<PublicEvent>[],
  fired?: readonly PublicReminderFiring[],
): Block[] {
  return newsBlocks(table, news, fired, { alwaysDated: true });
}

export function secretNewsBlocks(world: World, news: readonly News[], fired?: readonly ReminderFiring[]): SecretBlocks {
  return { secret: layOutNews(world, news, fired) };
}

export function secretNewsReply(
  world: World,
  news: readonly News[],
  fired: readonly ReminderFiring[],
  clock: string,
): SecretReply {
  return secretReply(world, 'For GMs only', layOutNews(world, news, fired), clock);
}
