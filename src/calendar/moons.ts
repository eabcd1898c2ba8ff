import type { Calendar, Day } from './calendar.js';
import type { Moon } from './definition.js';

/** Subtracting this stops floating-point error, as in 100 × 29.53, from rounding up to the next day. */
const ROUNDING_ERROR = 1e-7;

/** The days on which one phase of a moon falls: ceil(start + k × cycle), for each whole k. */
export interface MoonPhaseCycle {
  readonly start: number;
  readonly cycle: number;
}

const QUARTERS = { new: 0, 'first quarter': 0.25, full: 0.5, 'last quarter': 0.75 } as const;
type Quarter = keyof typeof QUARTERS;

const PHASE_AFTER_QUARTER = {
  new: 'waxing crescent',
  'first quarter': 'waxing gibbous',
  full: 'waning gibbous',
  'last quarter': 'waning crescent',
} as const;
type Phase = Quarter | (typeof PHASE_AFTER_QUARTER)[Quarter];

export function moonsOf({ definition }: Calendar): readonly Moon[] {
  return definition.moons ?? [];
}

export function phaseCycleOf({ newMoon, cycle }: Moon, quarter: Quarter): MoonPhaseCycle {
  return { start: newMoon + QUARTERS[quarter] * cycle, cycle };
}

export function dayOfPhase({ start, cycle }: MoonPhaseCycle, number: number): Day {
  return Math.ceil(start + number * cycle - ROUNDING_ERROR);
}

/** Returns the lowest k for which the phase falls after `day`, where k is as in `MoonPhaseCycle`. */
export function nextCycleNumber(phaseCycle: MoonPhaseCycle, day: Day): number {
  let number = Math.floor((day - phaseCycle.start) / phaseCycle.cycle);
  while (dayOfPhase(phaseCycle, number) <= day) number++;
  return number;
}

export function nextQuarter(moon: Moon, quarter: Quarter, after: Day): Day {
  const phaseCycle = phaseCycleOf(moon, quarter);
  return dayOfPhase(phaseCycle, nextCycleNumber(phaseCycle, after));
}

/** Returns a moon's phase. Each of the `QUARTERS` lasts one day, and if two share a day, full or new is preferred. */
export function phaseOn(moon: Moon, day: Day): Phase {
  const latest = (['full', 'new', 'first quarter', 'last quarter'] as const).map((quarter) => {
    const phaseCycle = phaseCycleOf(moon, quarter);
    const number = nextCycleNumber(phaseCycle, day) - 1;
    return { quarter, on: dayOfPhase(phaseCycle, number), moment: phaseCycle.start + number * moon.cycle };
  });
  const last = latest.reduce((a, b) => (a.moment > b.moment ? a : b));
  return latest.find(({ on }) => on === day)?.quarter ?? PHASE_AFTER_QUARTER[last.quarter];
}
