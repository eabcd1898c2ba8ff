import TinyQueue from 'tinyqueue';
import type { Day } from '../../calendar/calendar.js';
import { LIMITS } from '../../common/index.js';
import type { Draft } from '../change.js';
import { isAgeing } from '../character.js';
import { applyAgeChange, birthdaysThatChangeRules } from '../characters/age-change.js';
import { HouseSimulation } from '../houses/simulation.js';
import { wayOfDying } from '../mortality/index.js';
import type { StoppingPolicy } from '../mortality/way-of-dying.js';

interface UpcomingEvents {
  readonly draft: Draft;
  /** The character's position in name order, which breaks ties. Those who join a house on the way come last. */
  readonly order: number;
  readonly birthdays: Day[];
  readonly checkOrDeath: Day;
  /** The earliest of `checkOrDeath`, the next birthday, and the character's next event in their house. */
  readonly next: Day;
}

const NEVER = Number.POSITIVE_INFINITY;

/** A queue of characters, ordered by the day of their next event, so that empty years cost nothing. */
class EventQueue {
  private readonly queue = new TinyQueue<UpcomingEvents>([], (a, b) => a.next - b.next || a.order - b.order);
  /** Each character's current schedule. Outdated ones may still be in the queue, and are skipped. */
  private readonly schedules = new Map<Draft, UpcomingEvents>();

  constructor(
    private readonly to: Day,
    private readonly houses?: HouseSimulation,
  ) {}

  plan(draft: Draft, day: Day): UpcomingEvents {
    const houseEvent = this.houses?.review(draft, day) ?? NEVER;
    const { campaign, character } = draft;
    const {
      order = this.schedules.size,
      birthdays = birthdaysThatChangeRules(campaign, character).filter((each) => each > day),
    } = this.schedules.get(draft) ?? {};
    const checkOrDeath = wayOfDying(character).nextEvent(campaign, character, day) ?? NEVER;
    const next = Math.min(birthdays[0] ?? NEVER, checkOrDeath, houseEvent);
    const schedule = { draft, order, birthdays, checkOrDeath, next };
    this.schedules.set(draft, schedule);
    if (!character.death && schedule.next <= this.to) this.queue.push(schedule);
    return schedule;
  }

  get nextDay(): Day {
    return this.queue.peek()?.next ?? NEVER;
  }

  takeDue(day: Day): UpcomingEvents[] {
    const due: UpcomingEvents[] = [];
    while (this.nextDay <= day) due.push(this.queue.pop() as UpcomingEvents);
    return due.filter((schedule) => this.schedules.get(schedule.draft) === schedule);
  }

  get everyone(): Draft[] {
    return [...this.schedules.keys()];
  }
}

/** The day that was reached, and why time stopped if it stopped early. `limit` means too many checks at once. */
export interface DayReached {
  readonly day: Day;
  readonly stop?: 'check' | 'death' | 'limit';
  readonly newcomers: readonly Draft[];
}

/** Carries out checks and deaths. Beyond a limit, it records only how many checks a hidden character survives. */
class CheckAndDeathResolver {
  visible = 0;
  private hiddenSurvived = 0;
  private readonly unlisted = new Map<Draft, number>();

  settle(draft: Draft, stopPolicy: StoppingPolicy): DayReached['stop'] {
    const { builder } = draft;
    const newsBefore = builder.news.length;
    const stop = wayOfDying(draft.character).settle(draft, stopPolicy);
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
 * Takes characters from one day to another, and carries out their events in date order. It does not move a clock.
 * On each day, birthdays come first, then checks and deaths, and then the events of houses.
 *
 * Example: Ann turns 61 on day 40, and Bob's check is on day 90. Living to day 365 first goes to day 40, where Ann's
 * first check is scheduled for day 900. It then goes to day 90, and stops for Bob. With `nonstop`, it rolls for him.
 */
export function liveThrough(drafts: readonly Draft[], from: Day, to: Day, stopPolicy: StoppingPolicy): DayReached {
  const member = drafts.find(({ character }) => character.house);
  const houses = member && new HouseSimulation(member.builder, drafts);
  const queue = new EventQueue(to, houses);
  const ageing = drafts.filter(({ character }) => isAgeing(character));
  for (const draft of ageing) queue.plan(draft, from);

  const resolver = new CheckAndDeathResolver();
  let reached: Omit<DayReached, 'newcomers'> = { day: to };
  while (queue.nextDay <= to && !reached.stop) {
    const day = Math.max(queue.nextDay, from);
    const due = queue.takeDue(day);
    for (const { draft, birthdays } of due) {
      if (birthdays[0] !== day) continue;
      birthdays.shift();
      draft.onDay(day, () => applyAgeChange(draft, { cause: 'birthday', from: draft.age - 1 }));
    }
    for (const { draft } of due.filter(({ checkOrDeath }) => checkOrDeath <= day)) {
      const stop = draft.onDay(day, () => resolver.settle(draft, stopPolicy));
      if (stop) reached = { day, stop };
    }
    const affected = due.map(({ draft }) => draft);
    affected.push(...(houses?.settle(affected, day) ?? []).filter(({ character }) => isAgeing(character)));
    for (const draft of new Set(affected)) {
      const isStuck = queue.plan(draft, day).next <= day && !draft.character.death && !reached.stop;
      if (isStuck) throw new RangeError('A character had an event settled, and its next is no later');
    }
    if (!reached.stop && resolver.visible >= LIMITS.checksPerAdvance && day < to) reached = { day, stop: 'limit' };
  }
  resolver.recordUnlisted(reached.day);
  return { ...reached, newcomers: queue.everyone.slice(ageing.length) };
}
