import TinyQueue from 'tinyqueue';
import { addYears } from '../calendar/arithmetic.js';
import type { Day } from '../calendar/calendar.js';
import { formatDate, validateYear, writtenYear } from '../calendar/format.js';
import { formatNumber } from '../format.js';
import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';
import { notableBirthdays, settleAge } from './ageing.js';
import type { Campaign } from './campaign.js';
import { type Change, ChangeBuilder, type Draft } from './change.js';
import { holdsUpClock } from './character.js';
import { wayOf } from './mortality/index.js';

export interface Advance extends Change {
  readonly from: Day;
  readonly target: Day;
  /** Why the clock stopped where it did, if a visible character stopped it. */
  readonly stop?: 'check' | 'death' | 'limit';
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

function validateTarget({ calendar, today }: Campaign, target: Day): void {
  if (target <= today) {
    refuse(
      `Time only moves forward, and today is ${formatDate(calendar, today)}. To take an advance back, use /campaign undo.`,
    );
  }
  if (target > addYears(calendar, today, LIMITS.yearsAtOnce)) refuseTooFar();
  validateYear(writtenYear(calendar, calendar.yearOn(target).year));
}

/**
 * Settles everything up to a day, in date order. A queue holds each character under the day of their next event, so
 * empty years cost nothing. The clock takes everyone who is due on the earliest day, keeps their birthdays, settles
 * their checks or deaths, and queues each again.
 *
 * Example: Ann turns 61 on day 40, and Bob's check is on day 90. An advance to day 365 goes to day 40, where Ann rolls
 * a check for day 900 and leaves the queue, then to day 90, where it stops for Bob. If `nonstop`, it rolls for him.
 */
export function advanceClock(campaign: Campaign, target: Day, nonstop: boolean): Advance {
  validateTarget(campaign, target);
  const from = campaign.today;
  const way = wayOf(campaign.ruleset);
  const builder = new ChangeBuilder(campaign);
  const queue = new TinyQueue<Schedule>([], (a, b) => a.next - b.next || a.order - b.order);
  const checks = { visible: 0, hidden: 0, unlisted: new Map<Draft, number>() };
  let stop: Advance['stop'];

  const plan = (schedule: Schedule): void => {
    const { character } = schedule.draft;
    schedule.fated = way.nextEvent(campaign, character, from) ?? NEVER;
    schedule.next = Math.min(schedule.birthdays[0] ?? NEVER, schedule.fated);
    if (!character.death && schedule.next <= target) queue.push(schedule);
  };
  const settle = (draft: Draft): void => {
    const { hidden } = draft.character;
    if (holdsUpClock(draft.character) && !nonstop) {
      stop = way.rolledByPlayer ? 'check' : 'death';
      if (way.rolledByPlayer) return;
    }
    const listed = builder.news.length;
    way.settle(draft);
    if (!hidden) checks.visible++;
    else if (!draft.character.death && ++checks.hidden > LIMITS.hiddenChecksListed) {
      builder.news.length = listed;
      checks.unlisted.set(draft, (checks.unlisted.get(draft) ?? 0) + 1);
    }
  };

  campaign.characters.forEach((character, order) => {
    if (character.death) return;
    const birthdays = notableBirthdays(campaign, character).filter((day) => day > from);
    plan({ draft: builder.draft(character), order, birthdays, fated: NEVER, next: NEVER });
  });
  for (let first = queue.peek(); first && !stop; first = queue.peek()) {
    const today = Math.max(first.next, from);
    builder.campaign = { ...campaign, today };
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
    if (checks.visible >= LIMITS.checksPerAdvance && today < target) stop = 'limit';
  }

  if (!stop) builder.campaign = { ...campaign, today: target };
  for (const [draft, count] of checks.unlisted) draft.record({ type: 'survivedMore', count });
  return { ...builder.finish({ type: 'advance', from, to: builder.campaign.today }, false), from, target, stop };
}
