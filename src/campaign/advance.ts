import { addYears } from '../calendar/arithmetic.js';
import type { Calendar, Day } from '../calendar/calendar.js';
import { bareYearHint, formatDate, validateYear, writtenYear } from '../calendar/format.js';
import { formatNumber } from '../format.js';
import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';
import type { Campaign } from './campaign.js';
import { type Change, ChangeBuilder } from './change.js';
import { type Character, stopsClock } from './character.js';
import { clockOf, MAIN, settingsWithToday, withEntry } from './clocks.js';
import { type Arrival, liveThrough, type Pace } from './live-through.js';
import { isDue } from './mortality/fate-checks.js';
import { clockIdOf, fireReminders, isSecretReminder, nextFiring } from './reminders.js';

/** What one clock did. */
export interface Stride {
  readonly clock: string;
  readonly from: Day;
  readonly target: Day;
  /** Why the clock stopped where it did. The table is not told of a stop for a `secret` reminder. */
  readonly stop?: Arrival['stop'] | 'reminder' | 'secret';
}

export function refuseTooFar(): never {
  return refuse(`One advance covers at most ${formatNumber(LIMITS.yearsAtOnce)} years. Go in shorter strides.`);
}

export function validateTarget(calendar: Calendar, today: Day, target: Day): void {
  if (target <= today) {
    refuse(
      `Time only moves forward, and today is ${formatDate(calendar, today)}. To take an advance back, use /campaign undo.${bareYearHint(calendar, today)}`,
    );
  }
  if (target > addYears(calendar, today, LIMITS.yearsAtOnce)) refuseTooFar();
  validateYear(writtenYear(calendar, calendar.yearOn(target).year));
}

/** Moves one clock, with its characters and its reminders, until it reaches its target or something stops it. */
function advanceClock(builder: ChangeBuilder, clock: string, target: Day, pace: Pace): Stride {
  const { campaign } = builder;
  const { calendar } = campaign;
  const from = clockOf(campaign, clock).today;
  validateTarget(calendar, from, target);
  const drafts = campaign.characters.filter(({ party }) => party === clock).map((each) => builder.draft(each));
  const reminders = campaign.reminders.filter((reminder) => clockIdOf(campaign, reminder) === clock);
  const stopping = reminders.filter(({ stops }) => stops && pace !== 'nonstop');
  const end = Math.min(target, ...stopping.map((reminder) => nextFiring(calendar, reminder)));

  const arrival = liveThrough(drafts, from, end, pace);
  builder.updateSettings(settingsWithToday(campaign, clock, arrival.day));
  fireReminders(builder, reminders, clock, arrival.day);

  const stoppedBy = stopping.filter((reminder) => nextFiring(calendar, reminder) === end);
  if (arrival.stop || stoppedBy.length === 0) return { clock, from, target, stop: arrival.stop };
  const isSecret = stoppedBy.every((reminder) => isSecretReminder(campaign, reminder));
  return { clock, from, target, stop: isSecret ? 'secret' : 'reminder' };
}

/** Keeps the target of a stride that the table saw stop short, for a Continue button to offer. */
function noteUnreachedTarget(builder: ChangeBuilder, { clock, target, stop }: Stride, pace: Pace): void {
  const { campaign } = builder;
  const isShort = clockOf(campaign, clock).today < target && stop !== 'secret' && pace !== 'running';
  builder.updateSettings({
    unreachedTargets: withEntry(campaign.unreachedTargets, clock, isShort ? target : undefined),
  });
}

/** The characters whose due checks keep a clock from moving. */
export function charactersHoldingUp(campaign: Campaign, clock: string): Character[] {
  return campaign.characters.filter((each) => each.party === clock && stopsClock(each) && isDue(campaign, each));
}

export interface Advance extends Change {
  readonly strides: readonly Stride[];
}

/** Moves each of these clocks towards its target, as one change. */
export function advanceClocks(
  campaign: Campaign,
  targets: readonly Pick<Stride, 'clock' | 'target'>[],
  pace: Pace,
): Advance {
  const builder = new ChangeBuilder(campaign);
  const strides = targets.map(({ clock, target }) => {
    const stride = advanceClock(builder, clock, target, pace);
    noteUnreachedTarget(builder, stride, pace);
    return stride;
  });
  const [only, another] = strides;
  if (!only || another) return { ...builder.finish({ type: 'advanceAll' }, false), strides };
  const { name, today } = clockOf(builder.campaign, only.clock);
  const action = {
    type: 'advance',
    from: only.from,
    to: today,
    party: only.clock === MAIN ? undefined : name,
  } as const;
  return { ...builder.finish(action, false), strides };
}
