import type { Calendar, Day, DayRange } from '../../calendar/calendar.js';
import type { World } from '../campaign.js';
import type { PastDeathOrPause } from '../character.js';
import type { Sheet } from '../character-fields.js';
import { birthDayOf, todayOf } from '../lifetime.js';

/** Something in a life that belongs in the campaign's history. */
export interface Milestone<AnySheet extends Sheet = Sheet> {
  readonly sheet: AnySheet;
  readonly day: Day;
  readonly type: 'born' | 'married' | 'died' | 'raised' | 'reincarnated' | 'paused' | 'resumed';
  readonly cause?: string;
  /** For a wedding, the spouse's id. */
  readonly spouse?: string;
  readonly hidden?: boolean;
}

const START_AND_END_TYPES = {
  dead: ['died', 'raised'],
  reborn: ['died', 'reincarnated'],
  paused: ['paused', 'resumed'],
} as const;

/** The periods in which a character was alive. A life is known only up to its own party's date. */
function periodsAlive(world: World, sheet: Sheet): DayRange[] {
  const deaths = sheet.interludes.filter(({ type }) => type !== 'paused');
  const starts = [birthDayOf(world.calendar, sheet), ...deaths.map(({ to }) => to)];
  return starts.map((first, index) => ({
    first,
    last: deaths[index]?.from ?? sheet.death?.day ?? todayOf(world, sheet),
  }));
}

export function lastAliveIn(world: World, sheet: Sheet, { first, last }: DayRange): Day | undefined {
  const overlapping = periodsAlive(world, sheet).findLast((life) => life.first <= last && life.last >= first);
  return overlapping && Math.min(overlapping.last, last);
}

/** Returns the race and lifespan that a character had on a day, or undefined if they still have that body. */
export function earlierBodyOn({ interludes }: Sheet, day: Day): PastDeathOrPause['body'] {
  return interludes.find(({ body, from }) => body && day <= from)?.body;
}

export function milestonesOf<AnySheet extends Sheet>(calendar: Calendar, sheet: AnySheet): Milestone<AnySheet>[] {
  const { interludes, death, pausedOn, pauseReason, pauseHidden } = sheet;
  const milestones: Milestone<AnySheet>[] = [{ sheet, day: birthDayOf(calendar, sheet), type: 'born' }];
  for (const { type, from, to, cause, hidden } of interludes) {
    const [start, end] = START_AND_END_TYPES[type];
    milestones.push({ sheet, day: from, type: start, cause, hidden }, { sheet, day: to, type: end, hidden });
  }
  milestones.push(...sheet.weddings.map((wedding) => ({ sheet, type: 'married', ...wedding }) as const));
  if (pausedOn !== null)
    milestones.push({ sheet, day: pausedOn, type: 'paused', cause: pauseReason, hidden: pauseHidden });
  if (death) milestones.push({ sheet, day: death.day, type: 'died', cause: death.cause, hidden: death.hidden });
  return milestones;
}
