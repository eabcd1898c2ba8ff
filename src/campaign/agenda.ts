import TinyQueue from 'tinyqueue';
import type { Day } from '../calendar/calendar.js';
import type { Draft } from './change.js';
import type { HouseSimulation } from './houses/living-houses.js';
import { wayOfDying } from './mortality/index.js';
import { notableBirthdays } from './settle-age.js';

/** The events that are still to come for one character. */
interface Schedule {
  readonly draft: Draft;
  /** The character's position in name order, which breaks ties. Those who join a house on the way come last. */
  readonly order: number;
  readonly birthdays: Day[];
  /** The day of the next check or fated death. */
  readonly checkOrDeath: Day;
  /** The earliest of `mortalEvent`, the next birthday, and the character's next event in their house. */
  readonly next: Day;
}

const NEVER = Number.POSITIVE_INFINITY;

/** A queue of characters, ordered by the day of their next event, so that empty years cost nothing. */
export class Agenda {
  private readonly queue = new TinyQueue<Schedule>([], (a, b) => a.next - b.next || a.order - b.order);
  /** Each character's current schedule. Outdated ones may still be in the queue, and are skipped. */
  private readonly schedules = new Map<Draft, Schedule>();

  constructor(
    private readonly to: Day,
    private readonly houses?: HouseSimulation,
  ) {}

  plan(draft: Draft, day: Day): Schedule {
    const houseEvent = this.houses?.review(draft, day) ?? NEVER;
    const { campaign, character } = draft;
    const {
      order = this.schedules.size,
      birthdays = notableBirthdays(campaign, character).filter((each) => each > day),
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

  takeDue(day: Day): Schedule[] {
    const due: Schedule[] = [];
    while (this.nextDay <= day) due.push(this.queue.pop() as Schedule);
    return due.filter((schedule) => this.schedules.get(schedule.draft) === schedule);
  }

  get everyone(): Draft[] {
    return [...this.schedules.keys()];
  }
}
