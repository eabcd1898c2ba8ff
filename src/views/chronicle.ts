import { formatDate } from '../calendar/format.js';
import type { Happening, World } from '../campaign/campaign.js';
import { ageOn, birthdayAt, isDue, type PublicSheet } from '../campaign/character.js';
import type { Advance } from '../campaign/clock.js';
import { raceOf } from '../campaign/scene.js';
import { counted, formatNumber } from '../format.js';
import { LIMITS } from '../limits.js';
import { categoryAt } from '../rules/categories.js';
import { datedBlocks, footerOf } from './entries.js';
import { type Block, bold, type Line, type PublicReply } from './reply.js';

type Stride = Pick<Advance, 'from' | 'target' | 'stop'>;

const STOPS = {
  check: 'for a fate check',
  death: 'for a death',
  limit: `after ${formatNumber(LIMITS.checksPerAdvance)} checks`,
} as const;

function section(heading: string, lines: readonly Line[]): Block[] {
  return lines.length > 0 ? [{ heading }, ...lines] : [];
}

function dueSection({ today }: World, sheets: readonly PublicSheet[]): Block[] {
  const lines = sheets
    .filter((sheet) => isDue(sheet, today))
    .map(
      ({ name, checks, player }): Line => [
        bold(name),
        `, line ${checks?.line}: `,
        player ? { user: player } : 'the GM',
        ' to roll',
      ],
    );
  return section('Fate check due', lines);
}

function birthdayLines({ calendar, today }: World, sheets: readonly PublicSheet[], { from }: Stride): Line[] {
  return sheets.flatMap((sheet) => {
    const [before = 0, now = 0] = [from, today].map((day) => ageOn(calendar, sheet, day).age);
    if (sheet.death || now === before) return [];
    return [
      [
        bold(sheet.name),
        ` is ${formatNumber(now)}${now - before > 1 ? `, after ${counted(now - before, 'birthday')}` : ''}.`,
      ],
    ];
  });
}

/** What needs an answer comes first, so that it is never the part that spills into an attachment. */
export function chronicleReply(
  world: World,
  stride: Stride,
  sheets: readonly PublicSheet[],
  happenings: readonly Happening[],
): PublicReply {
  const { calendar, today } = world;
  const { from, target, stop } = stride;
  const onward = today < target ? `, on the way to ${formatDate(calendar, target)}` : '';
  return {
    title: `It is now ${formatDate(calendar, today)}`,
    body: [
      `${counted(today - from, 'day has', 'days have')} passed since ${formatDate(calendar, from)}.`,
      ...(stop && (onward || stop === 'check') ? [`The clock stops ${STOPS[stop]}${onward}.`] : []),
      ...dueSection(world, sheets),
      ...datedBlocks(calendar, happenings),
      ...section('Birthdays', birthdayLines(world, sheets, stride)),
    ],
    footer: footerOf(world),
    tone: happenings.some(({ entry }) => entry.kind === 'died') ? 'death' : 'plain',
  };
}

function comingFor(world: World, sheet: PublicSheet): { day: number; name: string; text: string }[] {
  const { calendar, ruleset, today } = world;
  const { name, checks } = sheet;
  const age = ageOn(calendar, sheet, today).age + 1;
  const [before, after] = [age - 1, age].map((each) => categoryAt(ruleset, raceOf(world, sheet), each));
  const more =
    (before === after ? '' : ` and becomes ${after}`) + (age === ruleset.fateChecks?.firstAge ? '; checks begin' : '');
  const birthday = { day: birthdayAt(calendar, sheet, age), name, text: `turns ${formatNumber(age)}${more}` };
  if (!checks || checks.due === null || checks.due <= today) return [birthday];
  return [birthday, { day: checks.due, name, text: `makes the fate check of line ${checks.line}` }];
}

/** Today, and what the table knows is coming. */
export function todayReply(world: World, sheets: readonly PublicSheet[]): PublicReply {
  const { calendar, today } = world;
  const coming = sheets
    .filter(({ death }) => !death)
    .flatMap((sheet) => comingFor(world, sheet))
    .sort((a, b) => a.day - b.day)
    .map(({ day, name, text }): Line => [`${formatDate(calendar, day)}: `, bold(name), ` ${text}.`]);
  return {
    title: `Today is ${formatDate(calendar, today)}`,
    body:
      coming.length > 0
        ? [...dueSection(world, sheets), ...section('Coming', coming)]
        : ['Nothing is known to be coming.'],
    footer: footerOf(world),
    tone: 'plain',
  };
}
