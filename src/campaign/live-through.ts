import TinyQueue from 'tinyqueue';
import type { Day } from '../calendar/calendar.js';
import { LIMITS } from '../limits.js';
import type { Draft } from './change.js';
import { isAgeing } from './character.js';
import { wayOf } from './mortality/index.js';
import { notableBirthdays, settleAge } from './settle-age.js';
/**
 * How passing time treats a character who holds up the clock.
 *
 * - `stopping` stops for their check, or after their death.
 * - `catchingUp` stops for their check, and goes past a death.
 * - `running` does the same, but leaves the seal shut, since no GM was there to ask.
 * - `nonstop` rolls the check, and stops for nothing.
 */
export type Pace = 'stopping' | 'catchingUp' | 'running' | 'nonstop';

/** Where living through some days ended, and why, if it was stopped. `limit` is too many checks for one change. */
export interface Arrival {
  readonly day: Day;
  readonly stop?: 'check' | 'death' | 'limit';
}

/** What is still to come for one character. */
interface Schedule {
  readonly draft: Draft;
  /** The place in name order, which settles ties. */
  readonly order: number;
  readonly birthdays: Day[];
  /** The day of the next check or fated death. */
  mortalEvent: Day;
  /** The earlier of that and the next birthday. */
  next: Day;
}

const NEVER = Number.POSITIVE_INFINITY;

/** Counts the checks and deaths that are settled. Hidden characters cannot stop a clock, so their news is cut short instead. */
class SettledEvents {
  visible = 0;
  private hiddenSurvived = 0;
  private readonly unlisted = new Map<Draft, number>();

  settle(draft: Draft, pace: Pace): Arrival['stop'] {
    const { builder } = draft;
    const newsBefore = builder.news.length;
    const stop = wayOf(draft.character).settle(draft, pace);
    if (!draft.character.hidden) this.visible++;
    else if (!draft.character.death && ++this.hiddenSurvived > LIMITS.hiddenChecksListed) {
      builder.dropNewsAfter(newsBefore);
      this.unlisted.set(draft, (this.unlisted.get(draft) ?? 0) + 1);
    }
    return stop;
  }

  recordUnlisted(day: Day): void {
    for (const [draft, count] of this.unlisted) draft.onDay(day, () => draft.record({ type: 'survivedMore', count }));
  }
}

/**
 * These characters live from one day to another, with everything on the way settled in date order. It moves no clock.
 * A queue holds each character under the day of their next event, so empty years cost nothing. Everyone who is due on
 * the earliest day has their birthday, then their check or death, and is queued again.
 *
 * Example: Ann turns 61 on day 40, and Bob's check is on day 90. Living to day 365 goes to day 40, where Ann rolls a
 * check for day 900 and leaves the queue, then to day 90, where it stops for Bob. If `nonstop`, it rolls for him.
 */
export function liveThrough(drafts: readonly Draft[], from: Day, to: Day, pace: Pace): Arrival {
  const queue = new TinyQueue<Schedule>([], (a, b) => a.next - b.next || a.order - b.order);
  const enqueue = (schedule: Schedule): void => {
    const { campaign, character } = schedule.draft;
    schedule.mortalEvent = wayOf(character).nextEvent(campaign, character, from) ?? NEVER;
    schedule.next = Math.min(schedule.birthdays[0] ?? NEVER, schedule.mortalEvent);
    if (!character.death && schedule.next <= to) queue.push(schedule);
  };
  for (const [order, draft] of drafts.entries()) {
    if (!isAgeing(draft.character)) continue;
    const birthdays = notableBirthdays(draft.campaign, draft.character).filter((day) => day > from);
    enqueue({ draft, order, birthdays, mortalEvent: NEVER, next: NEVER });
  }

  const settled = new SettledEvents();
  let arrival: Arrival = { day: to };
  for (let first = queue.peek(); first && !arrival.stop; first = queue.peek()) {
    const day = Math.max(first.next, from);
    const due: Schedule[] = [];
    while ((queue.peek()?.next ?? NEVER) <= day) due.push(queue.pop() as Schedule);

    for (const { draft, birthdays } of due) {
      if (birthdays[0] !== day) continue;
      birthdays.shift();
      draft.onDay(day, () => settleAge(draft, { cause: 'birthday', from: draft.age - 1 }));
    }
    for (const schedule of due) {
      const { draft, mortalEvent } = schedule;
      const stop = mortalEvent <= day ? draft.onDay(day, () => settled.settle(draft, pace)) : undefined;
      if (stop) arrival = { day, stop };
      enqueue(schedule);
      const isStuck = mortalEvent <= day && schedule.mortalEvent <= day && !stop;
      if (isStuck) throw new RangeError('A way of dying settled an event, and its next is no later');
    }
    if (!arrival.stop && settled.visible >= LIMITS.checksPerAdvance && day < to) arrival = { day, stop: 'limit' };
  }
  settled.recordUnlisted(arrival.day);
  return arrival;
}
