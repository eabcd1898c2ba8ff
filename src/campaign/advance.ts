import TinyQueue from 'tinyqueue';
import { addYears } from '../calendar/arithmetic.js';
import type { Calendar, Day } from '../calendar/calendar.js';
import { bareYearHint, formatDate, validateYear, writtenYear } from '../calendar/format.js';
import { formatNumber } from '../format.js';
import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';
import type { Campaign } from './campaign.js';
import type { Change } from './change.js';
import { ChangeBuilder, type Draft } from './change.js';
import type { Character } from './character.js';
import { holdsUpClock, isAgeing } from './character.js';
import { clockOf, MAIN, withEntry, withToday } from './clocks.js';
import { isDue } from './mortality/fate-checks.js';
import { wayOf } from './mortality/index.js';
import { fireReminders, isSecretReminder, nextFiring } from './reminders.js';
import { notableBirthdays, settleAge } from './settle-age.js';

/**
 * How an advance treats a character who holds up the clock. `stopping` stops for their check or after their death.
 * `nonstop` rolls the check, and passes reminders too. `running` is for the clock that runs by itself: it waits for a
 * check, but goes past a death and leaves the seal shut.
 */
export type Pace = 'stopping' | 'nonstop' | 'running';

/** What one clock did. */
export interface Stride {
  readonly clock: string;
  readonly from: Day;
  readonly target: Day;
  /** Why it stopped where it did. The table is not told of a `secret` reminder. */
  readonly stop?: 'check' | 'death' | 'limit' | 'reminder' | 'secret';
}

/** What is still to come for one character. */
interface Schedule {
  readonly draft: Draft;
  /** The place in name order, which settles ties. */
  readonly order: number;
  readonly birthdays: Day[];
  /** The day of the way of dying's next event, and the day of whatever comes first. */
  fated: Day;
  next: Day;
}

const NEVER = Number.POSITIVE_INFINITY;

export function refuseTooFar(): never {
  return refuse(`One advance covers at most ${formatNumber(LIMITS.yearsAtOnce)} years. Go in shorter strides.`);
}

function validateTarget(calendar: Calendar, today: Day, target: Day): void {
  if (target <= today) {
    refuse(
      `Time only moves forward, and today is ${formatDate(calendar, today)}. To take an advance back, use /campaign undo.${bareYearHint(calendar, today)}`,
    );
  }
  if (target > addYears(calendar, today, LIMITS.yearsAtOnce)) refuseTooFar();
  validateYear(writtenYear(calendar, calendar.yearOn(target).year));
}

/**
 * Settles everything for a clock's characters up to a day, in date order. A queue holds each under the day of their
 * next event, so empty years cost nothing. The clock takes everyone who is due on the earliest day, keeps their
 * birthdays, settles their checks or deaths, and queues each again.
 *
 * Example: Ann turns 61 on day 40, and Bob's check is on day 90. An advance to day 365 goes to day 40, where Ann rolls
 * a check for day 900 and leaves the queue, then to day 90, where it stops for Bob. If `nonstop`, it rolls for him.
 */
function live(
  builder: ChangeBuilder,
  clock: string,
  drafts: readonly Draft[],
  target: Day,
  pace: Pace,
): Stride['stop'] {
  const { campaign } = builder;
  const from = clockOf(campaign, clock).today;
  const way = wayOf(campaign.ruleset);
  const queue = new TinyQueue<Schedule>([], (a, b) => a.next - b.next || a.order - b.order);
  const checks = { visible: 0, hidden: 0, unlisted: new Map<Draft, number>() };
  let stop: Stride['stop'];

  const plan = (schedule: Schedule): void => {
    const { character } = schedule.draft;
    schedule.fated = way.nextEvent(campaign, character, from) ?? NEVER;
    schedule.next = Math.min(schedule.birthdays[0] ?? NEVER, schedule.fated);
    if (!character.death && schedule.next <= target) queue.push(schedule);
  };

  const settle = (draft: Draft): void => {
    const { hidden, kind } = draft.character;
    if (holdsUpClock(draft.character) && pace !== 'nonstop' && way.rolledByPlayer) {
      stop = 'check';
      return;
    }
    if (holdsUpClock(draft.character) && pace === 'stopping') stop = 'death';
    const listed = builder.news.length;
    way.settle(draft, { keepSecret: pace === 'running' && !hidden && kind !== 'npc' });
    if (!hidden) checks.visible++;
    else if (!draft.character.death && ++checks.hidden > LIMITS.hiddenChecksListed) {
      builder.news.length = listed;
      checks.unlisted.set(draft, (checks.unlisted.get(draft) ?? 0) + 1);
    }
  };

  drafts.forEach((draft, order) => {
    if (!isAgeing(draft.character)) return;
    const birthdays = notableBirthdays(campaign, draft.character).filter((day) => day > from);
    plan({ draft, order, birthdays, fated: NEVER, next: NEVER });
  });

  for (let first = queue.peek(); first && !stop; first = queue.peek()) {
    const today = Math.max(first.next, from);
    builder.campaign = withToday(campaign, clock, today);
    const todays: Schedule[] = [];
    while ((queue.peek()?.next ?? NEVER) <= today) todays.push(queue.pop() as Schedule);
    for (const { draft, birthdays } of todays) {
      if (birthdays[0] !== today) continue;
      birthdays.shift();
      settleAge(draft, { cause: 'birthday', from: draft.age - 1 });
    }
    for (const schedule of todays) {
      if (schedule.fated <= today) settle(schedule.draft);
      plan(schedule);
    }
    if (checks.visible >= LIMITS.checksPerAdvance && today < target) stop ??= 'limit';
  }
  if (!stop) builder.campaign = withToday(campaign, clock, target);
  for (const [draft, count] of checks.unlisted) draft.record({ type: 'survivedMore', count });
  return stop;
}

/** Moves one clock, with these characters and their reminders. */
export function runClock(
  builder: ChangeBuilder,
  clock: string,
  drafts: readonly Draft[],
  target: Day,
  pace: Pace,
): Stride {
  const { campaign } = builder;
  const { calendar } = campaign;
  const from = clockOf(campaign, clock).today;
  validateTarget(calendar, from, target);

  const members = new Set(drafts.map(({ character }) => character.id));
  const reminders = campaign.reminders.filter(({ party, character }) =>
    character === null ? party === clock : members.has(character),
  );
  const stoppers = reminders.filter(({ stops }) => stops && pace !== 'nonstop');
  const end = Math.min(target, ...stoppers.map((reminder) => nextFiring(calendar, reminder)));

  const stop = live(builder, clock, drafts, end, pace);
  fireReminders(builder, reminders, clock);
  const reached = stoppers.filter((reminder) => nextFiring(calendar, reminder) === end);
  if (stop || reached.length === 0) return { clock, from, target, stop };
  return {
    clock,
    from,
    target,
    stop: reached.every((reminder) => isSecretReminder(campaign, reminder)) ? 'secret' : 'reminder',
  };
}

/** Those whose due checks keep a clock from moving. */
export function waitingOn(campaign: Campaign, clock: string): Character[] {
  return campaign.characters.filter((each) => each.party === clock && holdsUpClock(each) && isDue(campaign, each));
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
    const drafts = campaign.characters.filter(({ party }) => party === clock).map((each) => builder.draft(each));
    const stride = runClock(builder, clock, drafts, target, pace);
    const isShort = clockOf(builder.campaign, clock).today < target && stride.stop !== 'secret' && pace !== 'running';
    builder.campaign = {
      ...builder.campaign,
      bound: withEntry(builder.campaign.bound, clock, isShort ? target : undefined),
    };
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
