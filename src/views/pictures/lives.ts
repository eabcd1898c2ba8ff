import { addYears } from '../../calendar/arithmetic.js';
import type { Calendar, Day, DayRange } from '../../calendar/calendar.js';
import { displayYear } from '../../calendar/format.js';
import { type Campaign, raceOf, type World } from '../../campaign/campaign.js';
import { characterById, labelOf } from '../../campaign/cast.js';
import { KINDS, type UserId } from '../../campaign/character.js';
import type { Sheet, VisibleSheet } from '../../campaign/character-fields.js';
import { earlierBodyOn } from '../../campaign/characters/milestones.js';
import { ageOf, birthDayOf, birthdayAt, byBirth, todayOf } from '../../campaign/lifetime.js';
import { fatedDay } from '../../campaign/mortality/fate.js';
import { isFateHiddenFromGm } from '../../campaign/permissions.js';
import type { TableView } from '../../campaign/table-view.js';
import { compact, formatNumber, refuse, truncate } from '../../common/index.js';
import { notes, type PublicReply, type Reply, type SecretReply } from '../../reply.js';
import { CATEGORY_KEYS, type Race } from '../../rules/ruleset.js';
import { hasSealedFate } from '../../rules/way-of-dying.js';
import { chartFile, publicReply, secretReply } from '../replies.js';
import type { BarSection, LifeBar } from './lives-png.js';
import { formatLifeYears } from './tree.js';

const MAX_LIVES = 48;
/** A life this many times longer than the median runs off the chart, so that it does not squash the rest. */
const MAX_LENGTH_RATIO = 3;

function fractionalYear(calendar: Calendar, day: Day): number {
  const { year, start, end } = calendar.yearOn(day);
  return displayYear(calendar, year) + (day - start) / (end - start);
}

function splitByCategory(
  race: Race,
  { first, last }: DayRange,
  dayOfTurning: (age: number) => Day,
): (DayRange & Pick<BarSection, 'shade'>)[] {
  const categories = CATEGORY_KEYS.flatMap((key, shade) =>
    race[key] ? [{ shade, begins: dayOfTurning(race[key].from) }] : [],
  );
  const bands = [{ shade: 'child', begins: first } as const, ...categories];
  return bands
    .map(({ shade, begins }, index) => ({
      shade,
      first: Math.max(first, begins),
      last: Math.min(last, bands[index + 1]?.begins ?? last),
    }))
    .filter((band) => band.first < band.last);
}

/** Builds one life's bar. After the last pause or revival, age categories are dated from the present age. */
function lifeBarOf(world: World, sheet: Sheet, fated?: Day): LifeBar {
  const { calendar } = world;
  const { interludes, death } = sheet;
  // A pause that began while the character was hidden stays secret, so we draw their age category as continuing.
  const pausedOn = sheet.pauseHidden && !sheet.hidden ? null : sheet.pausedOn;
  const oldest = sheet.pausedOn === null ? Number.POSITIVE_INFINITY : ageOf(world, sheet).age;
  const race = raceOf(world, sheet);
  const born = birthDayOf(calendar, sheet);
  const end = death?.day ?? todayOf(world, sheet);
  const breaks = interludes.toSorted((a, b) => a.from - b.from);
  const dayOfTurningNow = (age: number): Day =>
    age > oldest ? Number.POSITIVE_INFINITY : birthdayAt(calendar, sheet, age);

  let start = born;
  let daysPaused = 0;
  const parts = breaks.flatMap(({ type, from, to }) => {
    const earlier = world.ruleset.raceNames.find(earlierBodyOn(sheet, from)?.lifespan ?? '')?.livesAs;
    const dayOfTurning = (age: number): Day => addYears(calendar, born, age) + daysPaused;
    const lived = splitByCategory(earlier ?? race, { first: start, last: from }, dayOfTurning);
    start = Math.max(start, to);
    if (type !== 'paused') return lived;
    daysPaused += to - from;
    return [...lived, { first: from, last: to, shade: 'paused' } as const];
  });
  parts.push(...splitByCategory(race, { first: start, last: Math.min(end, pausedOn ?? end) }, dayOfTurningNow));
  if (pausedOn !== null && pausedOn < end) parts.push({ first: pausedOn, last: end, shade: 'paused' });

  const inYears = ({ first, last, shade }: (typeof parts)[number]): BarSection => ({
    from: fractionalYear(calendar, first),
    to: fractionalYear(calendar, last),
    shade,
  });
  const toCome = fated === undefined ? [] : splitByCategory(race, { first: end, last: fated }, dayOfTurningNow);
  const deaths = compact([...breaks.map(({ type, from }) => type !== 'paused' && from), death?.day ?? fated]);
  return {
    label: `${truncate(labelOf(sheet), 30)}, ${formatLifeYears(world, sheet)}${fated === undefined ? '' : `, fated ${Math.floor(fractionalYear(calendar, fated))}`}`,
    sections: [...parts.map(inYears), ...toCome.map((part) => ({ ...inYears(part), fated: true }))],
    deaths: deaths.map((day) => fractionalYear(calendar, day)),
  };
}

function yearRangeOf(lives: readonly LifeBar[], today: number): { from: number; to: number } {
  const spans = lives.map(({ sections }) => ({
    from: sections[0]?.from ?? today,
    to: sections.at(-1)?.to ?? today,
  }));
  const lengths = spans.map(({ from, to }) => to - from).sort((a, b) => a - b);
  const longest = Math.max(lengths[lengths.length >> 1] ?? 0, 50) * MAX_LENGTH_RATIO;
  const usual = spans.filter(({ from, to }) => to - from <= longest);
  const from = Math.min(today - 5, ...usual.map((span) => span.from));
  const to = Math.max(today, ...usual.map((span) => span.to));
  return { from: from - (to - from) / 30, to: to + (to - from) / 30 };
}

function livesThatFit({ calendar }: World, all: readonly Sheet[]): Sheet[] {
  const rank = ({ death, kind }: Sheet): number => Number(death !== null) * KINDS.length + KINDS.indexOf(kind);
  return all
    .toSorted((a, b) => rank(a) - rank(b) || b.birthYear - a.birthYear)
    .slice(0, MAX_LIVES)
    .sort(byBirth(calendar));
}

/** Draws the lives that overlap a period. If an end of the period is not given, it is chosen to fit the lives. */
async function livesBodyAndChart(
  world: World,
  known: readonly Sheet[],
  { first, last }: Partial<DayRange>,
  fatedDayOf?: (sheet: Sheet) => Day | undefined,
): Promise<Pick<Reply, 'body' | 'chart'>> {
  const { calendar, ruleset } = world;
  const endOf = (sheet: Sheet): Day => sheet.death?.day ?? fatedDayOf?.(sheet) ?? todayOf(world, sheet);
  const all = known.filter(
    (sheet) => birthDayOf(calendar, sheet) <= (last ?? Infinity) && endOf(sheet) >= (first ?? -Infinity),
  );
  if (all.length === 0) refuse('Nobody fits that, so there is nothing to chart.');
  const sheets = livesThatFit(world, all);
  const lives = sheets.map((sheet) => lifeBarOf(world, sheet, fatedDayOf?.(sheet)));
  const today = fractionalYear(calendar, Math.max(...sheets.map((sheet) => todayOf(world, sheet))));
  const usual = yearRangeOf(lives, today);
  const end = last === undefined ? undefined : fractionalYear(calendar, last + 1);
  const from = first === undefined ? Math.min(usual.from, (end ?? Infinity) - 1) : fractionalYear(calendar, first);
  const to = end ?? Math.max(usual.to, from + 1);
  const categories = CATEGORY_KEYS.map((key) =>
    ruleset.races.some((race) => race[key]) ? ruleset.categories[key].name : '',
  );
  const leftOut = all.length - sheets.length;
  const { drawLives } = await import('./lives-png.js');
  const bytes = await drawLives({ from, to, today, lives, categories, leftOut });
  const labels = lives.map(({ label }) => label);
  return {
    body: [
      'Each bar is a life, shaded by age. A cross marks a death.',
      ...notes(
        leftOut > 0 &&
          `These are ${MAX_LIVES} of ${formatNumber(all.length)}, with ${formatNumber(leftOut)} left out. Narrow it with from:, to:, kind:, tag: or party:.`,
      ),
    ],
    chart: chartFile('lives', bytes, `Lives side by side: ${labels.join('; ')}.`, labels),
  };
}

export async function livesReply(
  table: TableView,
  sheets: readonly VisibleSheet[],
  period: Partial<DayRange>,
): Promise<PublicReply> {
  return { ...publicReply(table, 'Lives side by side', []), ...(await livesBodyAndChart(table, sheets, period)) };
}

export async function fatedLivesReply(
  campaign: Campaign,
  sheets: readonly Sheet[],
  period: Partial<DayRange>,
  gm: UserId,
): Promise<SecretReply> {
  const fatedDayOf = ({ id }: Sheet): Day | undefined => {
    const character = characterById(campaign, id);
    return character && hasSealedFate(character) && !isFateHiddenFromGm(campaign, gm, character)
      ? fatedDay(campaign, character)
      : undefined;
  };
  return {
    ...secretReply(campaign, 'Lives up to their fated deaths, for GMs only', []),
    ...(await livesBodyAndChart(campaign, sheets, period, fatedDayOf)),
  };
}
