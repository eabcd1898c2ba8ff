import { addDuration, addYears } from '../../calendar/arithmetic.js';
import type { Calendar, Day } from '../../calendar/calendar.js';
import { LIMITS } from '../../common/index.js';
import { hasSealedFate } from '../../rules/way-of-dying.js';
import type { Campaign, RunningClock } from '../campaign.js';
import type { Character } from '../character.js';
import { fatedDay } from '../mortality/fate.js';
import { type Advance, advanceClocks, charactersBlocking } from './advance.js';
import { clockOf } from './clocks.js';

/** The date that a running clock reaches after it has moved `ticks` times. */
export function dayAfterTicks(calendar: Calendar, from: Day, { by }: RunningClock, ticks: number): Day {
  let day = from;
  for (let tick = 0; tick < ticks && Math.abs(calendar.yearOn(day).year) <= LIMITS.year; tick++)
    day = addDuration(calendar, day, by);
  return day;
}

/** Advances a running clock by `ticks` moves, plus the days that it fell short before. `owed` is the new shortfall. */
export function advanceRunningClock(
  before: Campaign,
  clock: string,
  running: RunningClock,
  owedBefore: number,
  ticks: number,
): { advance?: Advance; days: number; owed: number; held: boolean } {
  const { calendar } = before;
  const { today } = clockOf(before, clock);
  const furthest = Math.min(addYears(calendar, today, LIMITS.yearsAtOnce), calendar.year(LIMITS.year).end - 1);
  const target = Math.min(dayAfterTicks(calendar, today + owedBefore, running, ticks), furthest);
  const canMove = target > today && charactersBlocking(before, clock).length === 0;
  const advance = canMove ? advanceClocks(before, [{ clock, target }], 'running') : undefined;
  const after = advance?.campaign ?? before;
  const reached = clockOf(after, clock).today;
  const held = reached < target && charactersBlocking(after, clock).length > 0;
  return { advance, days: reached - today, owed: target - reached, held };
}

const WARNING_DAYS = 7;

/** Finds the visible PCs and henchmen fated to die within a game week or a real week, keyed by their id and the day. */
export function upcomingDeaths(
  campaign: Campaign,
  running: RunningClock,
  clock: string,
  owed: number = 0,
): Map<string, Character> {
  const { calendar, characters } = campaign;
  const { today } = clockOf(campaign, clock);
  const horizon = Math.max(
    today + WARNING_DAYS,
    dayAfterTicks(calendar, today + owed, running, Math.ceil(WARNING_DAYS / running.every)),
  );
  const near = characters
    .filter(({ party, hidden, kind }) => (campaign.together || party === clock) && !hidden && kind !== 'npc')
    .filter(hasSealedFate)
    .map((character) => ({ character, day: fatedDay(campaign, character) ?? Number.POSITIVE_INFINITY }))
    .filter(({ day }) => day <= horizon);
  return new Map(near.map(({ character, day }) => [`${character.id}/${day}`, character]));
}
