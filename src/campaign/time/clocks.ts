import type { Day } from '../../calendar/calendar.js';
import { namesOf, refuse, refuseField } from '../../common/index.js';
import { unknownNameHint } from '../../input/name-lookup.js';
import { lookupKey, quoted } from '../../input/normalise.js';
import type { Clock, World } from '../campaign.js';

export const MAIN_CLOCK = 'main';
export const ALL_CLOCKS = 'all';

type Clocks = Pick<World, 'today' | 'parties'>;

export function clocksOf(world: Clocks): Clock[] {
  return [clockOf(world, MAIN_CLOCK), ...world.parties];
}

export function clockOf({ today, parties }: Clocks, id: string): Clock {
  if (id === MAIN_CLOCK) return { id, name: 'Main', today };
  return parties.find((party) => party.id === id) ?? refuse('That party has been removed.');
}

export interface ClockMove {
  readonly id: string;
  readonly from: Day;
  readonly to: Day;
}

export function clockMovesBetween(before: Clocks, after: Clocks): ClockMove[] {
  const dates = new Map(clocksOf(before).map(({ id, today }) => [id, today]));
  return clocksOf(after)
    .map(({ id, today }) => ({ id, from: dates.get(id) ?? today, to: today }))
    .filter(({ from, to }) => from !== to);
}

export function latestDay(world: Clocks): Day {
  return Math.max(...clocksOf(world).map(({ today }) => today));
}

export function findClock(world: Clocks, typed: string, field: string = 'party'): Clock {
  const clocks = clocksOf(world);
  const key = lookupKey(typed).replace(/^(the)?mainclock$/, MAIN_CLOCK);
  const names = namesOf(clocks);
  const hint = (): string =>
    clocks.length > 1
      ? unknownNameHint(typed, names)
      : 'This campaign has none yet. A GM can make one with /party add.';
  return (
    clocks.find(({ name }) => lookupKey(name) === key) ??
    refuseField(field, `There is no party called ${quoted(typed)}. ${hint()}`)
  );
}

/** Returns the settings to change so that one clock shows another date. */
export function settingsWithToday({ parties }: Clocks, id: string, today: Day): Partial<Clocks> {
  if (id === MAIN_CLOCK) return { today };
  return { parties: parties.map((party) => (party.id === id ? { ...party, today } : party)) };
}

/** Copies a record with one entry replaced, or removed if `value` is undefined. */
export function withEntry<Value>(
  record: Readonly<Record<string, Value>>,
  id: string,
  value: Value | undefined,
): Record<string, Value> {
  const { [id]: _old, ...others } = record;
  return value === undefined ? others : { ...others, [id]: value };
}

/** The clock that these characters share, or the main clock if they are on several. */
export function sharedClockOrMain(characters: readonly { readonly party: string }[]): string {
  const [only = MAIN_CLOCK, another] = new Set(characters.map(({ party }) => party));
  return another ? MAIN_CLOCK : only;
}
