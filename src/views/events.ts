import type { Day } from '../calendar/calendar.js';
import { formatCalendarDate, formatDate } from '../calendar/format.js';
import type { World } from '../campaign/campaign.js';
import { splitHiddenMark } from '../campaign/cast.js';
import { byKind } from '../campaign/character.js';
import { clocksOf } from '../campaign/clocks.js';
import { type LifeEvent, type News, type PublicEvent, workingOf } from '../campaign/events.js';
import { birthDateOf } from '../campaign/lifetime.js';
import { sealOf } from '../campaign/mortality/seal.js';
import type { Firing, PublicFiring } from '../campaign/reminders.js';
import type { TableView } from '../campaign/table-view.js';
import { counted, formatNumber } from '../format.js';
import { compact } from '../records.js';
import {
  BLANK,
  type Block,
  bold,
  code,
  isLine,
  type Line,
  notes,
  type PublicReply,
  type SecretBlocks,
} from '../reply.js';
import { sentenceOf } from './sentences.js';
import { type CalendarAndRules, workingBlocks } from './working.js';

export function sealAndOpeningBlocks(seal: string | undefined, opening?: string): Block[] {
  const blocks: Block[] = seal ? [['Seal: ', code(seal)]] : [];
  return opening
    ? [...blocks, ['Opening: ', code(opening)], { note: 'Anyone can check the two with /verify.' }]
    : blocks;
}

/**
 * The lines that show a seal. In the news, an opened seal's raw lines are left to its Verify button. A history has them
 * in full.
 */
function sealBlocksOf(event: LifeEvent, isNews: boolean): Block[] {
  if (event.type === 'opened') {
    const proof = sealAndOpeningBlocks(sealOf(event.opening), event.opening);
    return isNews && !event.hidden ? proof.filter(isLine).map((finePrint) => ({ finePrint })) : proof;
  }
  if (event.type === 'sealed' && event.replaces)
    return [...sealAndOpeningBlocks(event.seal), ['It replaces the seal ', code(event.replaces)]];
  if (!('seal' in event)) return [];
  return sealAndOpeningBlocks(event.seal, 'opening' in event ? event.opening : undefined);
}

export function eventBlocks(setting: CalendarAndRules, line: Line, event: LifeEvent, isNews: boolean): Block[] {
  return [line, ...workingBlocks(setting, workingOf(event)), ...sealBlocksOf(event, isNews)];
}

function itemBlocks(setting: CalendarAndRules, { name, event }: News): Block[] {
  // A link to someone hidden is a secret, even where it is a visible character's.
  const isHidden = event.hidden && !(event.type === 'linked' && splitHiddenMark(event.name).marked);
  return eventBlocks(
    setting,
    [bold(name), `${isHidden ? ' (hidden)' : ''} ${sentenceOf(setting, event)}.`],
    event,
    true,
  );
}

const WHAT_A_SEAL_IS =
  'A sealed fate is the age and day of a death by old age, rolled in secret. The seal will prove later that it was not changed.';

function undatedBlocks(setting: CalendarAndRules, news: readonly News[]): Block[] {
  const blocks = news.map((item) => itemBlocks(setting, item));
  const isSealing = news.some(({ event }) => event.type === 'sealed' && !event.hidden);
  // Only dice and seals need a blank line to set them off.
  return [
    ...blocks.flatMap((each, index) => ((blocks[index - 1]?.length ?? 0) > 1 ? [BLANK, ...each] : each)),
    ...notes(isSealing && WHAT_A_SEAL_IS),
  ];
}

/** A reminder that fired more often than this is summed up in one line. */
const MOST_REPEATS_SHOWN = 3;

function firingLines(
  { calendar }: CalendarAndRules,
  { text, count, days, last }: Firing,
): { day: Day; blocks: Block[] }[] {
  const isSummed = count > MOST_REPEATS_SHOWN;
  const line = [
    bold('Reminder'),
    `: ${text}${isSummed ? `, ${counted(count, 'time')}, the last on ${formatDate(calendar, last)}` : ''}`,
  ];
  return days.slice(0, isSummed ? 1 : count).map((day) => ({ day, blocks: [line] }));
}

function datedBlocks(setting: CalendarAndRules, news: readonly News[], fired: readonly Firing[] = []): Block[] {
  const items = [
    ...news.map((item) => ({ day: item.event.day, blocks: itemBlocks(setting, item) })),
    ...fired.flatMap((firing) => firingLines(setting, firing)),
  ].sort((a, b) => a.day - b.day);
  let isAfterDice = false;
  return items.flatMap(({ day, blocks }, index) => {
    const [first = BLANK, ...rest] = blocks;
    const isNewDay = day !== items[index - 1]?.day;
    const gap = index === 0 || (isNewDay && isAfterDice) ? [BLANK] : [];
    isAfterDice = rest.length > 0;
    return [
      ...gap,
      isNewDay && isLine(first) ? [`${formatDate(setting.calendar, day)}: `, first].flat() : first,
      ...rest,
    ];
  });
}

/** Dates are shown only where time has passed. */
function datedIfNeeded(world: World, news: readonly News[], fired: readonly Firing[] = []): Block[] {
  const todays = clocksOf(world).map(({ today }) => today);
  const isNow = fired.length === 0 && news.every(({ event }) => todays.includes(event.day));
  return isNow ? undatedBlocks(world, news) : datedBlocks(world, news, fired);
}

const MOST_EPITAPHS = 5;

export function isDeath({ event }: News): boolean {
  return event.type === 'died' || event.type === 'diedOfAge';
}

/** A line for each of those who die in this news: their name, their dates and their age. Players' characters come first. */
export function epitaphs({ calendar, sheets }: TableView, news: readonly News<PublicEvent>[]): Block[] {
  const ids = new Set(news.filter(isDeath).map(({ id }) => id));
  if (ids.size === 0) return [];
  const lines: Line[] = [];
  for (const sheet of sheets.toSorted(byKind)) {
    const { id, name, death } = sheet;
    if (!death || !ids.has(id)) continue;
    const dates = `${formatCalendarDate(calendar, birthDateOf(sheet))} – ${formatDate(calendar, death.day)}`;
    lines.push(['† ', bold(name), `, ${dates}, aged ${formatNumber(death.age)}`]);
  }
  const more = lines.length - MOST_EPITAPHS;
  return compact([...lines.slice(0, MOST_EPITAPHS), more > 0 && `† And ${formatNumber(more)} more`, BLANK]);
}

export function toneOf(news: readonly News[], otherwise: PublicReply['tone']): PublicReply['tone'] {
  return news.some(isDeath) ? 'death' : otherwise;
}

type PublicNewsView = (
  table: TableView,
  news: readonly News<PublicEvent>[],
  fired?: readonly PublicFiring[],
) => Block[];

export const newsBlocks: PublicNewsView = datedIfNeeded;

/** News for the table, with each day's date even if that is today. */
export const datedNewsBlocks: PublicNewsView = datedBlocks;

export function secretNewsBlocks(world: World, news: readonly News[], fired?: readonly Firing[]): SecretBlocks {
  return { secret: datedIfNeeded(world, news, fired) };
}
